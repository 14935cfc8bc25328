#!/bin/sh
# usage: packages.sh install       installs whatever the build and `make test` lack
#        packages.sh apt NAME...   installs those of these Debian packages that are missing
#        packages.sh need MODULE   fails, naming the package, if that pkg-config module is missing
set -eu
: "${PKG_CONFIG:=pkg-config}"

has() { command -v "$1" >/dev/null 2>&1; }

manager=
for name in brew dnf apt-get; do
    if has $name; then manager=$name; fi
done

package_for() {
    case $1:$manager in
    pkg-config:dnf) echo pkgconf-pkg-config ;;
    pkg-config:*) echo pkg-config ;;
    libcjson:dnf) echo cjson-devel ;;
    libcjson:brew) echo cjson ;;
    libcjson:*) echo libcjson-dev ;;
    cmocka:dnf) echo libcmocka-devel ;;
    cmocka:brew) echo cmocka ;;
    cmocka:*) echo libcmocka-dev ;;
    esac
}

missing() {
    has "$PKG_CONFIG" || package_for pkg-config
    for module; do
        "$PKG_CONFIG" --exists "$module" 2>/dev/null || package_for "$module"
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install() {
    [ $# -gt 0 ] || return 0
    case $manager in
    apt-get)
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -o DPkg::Lock::Timeout=600 install -qq -y --no-install-recommends "$@"
        ;;
    dnf) as_root dnf install -y "$@" ;;
    brew) brew install "$@" ;;
    *)
        echo "Found none of apt, dnf and Homebrew. Install these yourself: $*" >&2
        exit 1
        ;;
    esac
}

not_installed() {
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
    done
}

action=$1
shift
# shellcheck disable=SC2046 # a word a package
case $action in
install) install $(missing libcjson cmocka) ;;
apt) install $(not_installed "$@") ;;
need)
    packages=$(missing "$1" | tr '\n' ' ')
    if [ -n "$packages" ]; then
        echo "Missing: ${packages% }. Run \"make deps\" to install it." >&2
        exit 1
    fi
    ;;
esac
