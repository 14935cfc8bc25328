#!/bin/sh
# usage: embed.sh NAME FILE...
# As bytes, since a compiler need not take a string of more than 4,095 characters.
# Prints the files, joined, as a terminated C array. JavaScript modules become one script, by
# losing their imports and exports, so each must come after those whose constants it reads at once.
set -eu
name=$1
shift

joined=$(awk '
    FILENAME !~ /\.js$/ { print; next }
    /^import / { importing = 1 }
    importing { importing = !/;$/; next }
    { sub(/^export /, ""); print }' "$@")

echo "static const unsigned char ${name}[] = {"
printf '%s\n' "$joined" | od -An -v -tx1 | sed 's/[[:xdigit:]][[:xdigit:]]/0x&,/g'
echo "0};"
