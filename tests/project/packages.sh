#!/bin/sh
. tests/support/cli.sh

# Stands in for a machine whose only package manager is the one named, and which has no libraries.
bare_machine() {
    mkdir bin
    for tool in sh tr; do ln -s "$(command -v $tool)" bin/; done
    printf '#!/bin/sh\necho 0\n' >bin/id
    printf '#!/bin/sh\nshift; exec "$@"\n' >bin/env
    printf '#!/bin/sh\necho "%s $*"\n' "$1" >"bin/$1"
    chmod +x bin/id bin/env "bin/$1"
}

packages() {
    env -u PKG_CONFIG PATH="$PWD/bin" sh "$ROOT/tests/packages.sh" "$@"
}

test_deps_asks_apt_for_its_names() {
    bare_machine apt-get
    exits 0 packages install
    has out 'apt-get update' ' pkg-config libcjson-dev libcmocka-dev'
}

test_deps_asks_dnf_for_its_names() {
    bare_machine dnf
    exits 0 packages install
    equal "$(cat out)" 'dnf install -y pkgconf-pkg-config cjson-devel libcmocka-devel'
}

test_deps_asks_homebrew_for_its_names() {
    bare_machine brew
    exits 0 packages install
    equal "$(cat out)" 'brew install pkg-config cjson cmocka'
}

test_a_plain_build_names_what_is_missing_and_installs_nothing() {
    bare_machine apt-get
    exits 1 packages need libcjson
    has err 'Missing: pkg-config libcjson-dev.' 'make deps'
    equal "$(cat out)" ''
}

run_tests
