#!/bin/sh
# Installs what `make browser-test` and `make lint-web` need, on Debian 12.
set -eu

set --
command -v chromium >/dev/null || set -- "$@" chromium
command -v node >/dev/null || set -- "$@" nodejs
command -v npm >/dev/null || set -- "$@" npm
[ -d /usr/share/fonts/truetype/liberation ] || set -- "$@" fonts-liberation

if [ $# -gt 0 ]; then
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=600 install -qq -y --no-install-recommends "$@"
fi
cd "$(dirname "$0")"
npm ci --no-audit --no-fund --loglevel=error
