#!/bin/sh
# Installs what `make hosts-test` and `make lint-hosts` need, on x86-64 Debian 12.
set -eu
[ "$(id -u)" = 0 ] || exec sudo sh "$0"

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq -y --no-upgrade \
    --no-install-recommends gcc g++ libc6-dev make git pkg-config libcjson-dev libcmocka-dev cmake \
    clang clang-tidy shellcheck g++-mingw-w64-x86-64-win32 wine wine64 love luajit lua-check zsh
