#!/bin/sh
# usage: deps.sh install        installs what `make cross` needs, on x86-64 Debian 12
#        deps.sh cjson FOLDER   puts cJSON.c and cJSON.h there, from the system's own apt sources
set -eu

install() {
    set -- gcc libc6-dev make pkg-config libcjson-dev libcmocka-dev clang lld llvm musl-tools \
        gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
        gcc-s390x-linux-gnu libc6-dev-s390x-cross qemu-user gcc-mingw-w64-x86-64-win32 wine wine64 \
        wasi-libc libclang-rt-14-dev-wasm32
    command -v node >/dev/null || set -- "$@" nodejs
    sh tests/packages.sh apt "$@"
}

# It keeps its own source list and indexes, so it needs no root and changes nothing in the system.
fetch_cjson() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir -p "$scratch/lists/partial" "$scratch/cache" "$1"
    # shellcheck disable=SC2016 # apt's own variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Origin: Debian' 'Component: main' | sort -u >"$scratch/sources.list"
    if [ ! -s "$scratch/sources.list" ]; then
        echo "Found no Debian sources. Run \"make cross-deps\", or set CJSON_SOURCE to a folder" \
            "named cjson that holds cJSON.c and cJSON.h." >&2
        exit 1
    fi
    for action in update 'source --download-only cjson'; do
        # shellcheck disable=SC2086 # a list of words
        (cd "$scratch" && apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" \
            -o Dir::Etc::SourceParts=/dev/null -o Dir::State::Lists="$scratch/lists" \
            -o Dir::Cache="$scratch/cache" -o APT::Sandbox::User="$(id -un)" $action >/dev/null)
    done
    tar -xf "$scratch"/cjson_*.orig.tar.* -C "$scratch"
    cp "$scratch"/*/cJSON.h "$scratch"/*/cJSON.c "$1"
}

case $1 in
install) install ;;
cjson) fetch_cjson "$2" ;;
esac
