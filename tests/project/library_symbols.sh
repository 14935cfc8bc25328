#!/bin/sh
# The library needs no allocator, clock, stdio or libm beyond sqrt, and has no writable global.
. tests/support/cli.sh

# What it may call, and what compilers and their checkers add to any code.
ALLOWED='mem(cpy|move|set|cmp|chr)|bcmp|bzero|str(len|chr|n?cmp)|sqrtf?'
ADDED='_*(asan|ubsan|sanitizer|odr_asan|gcov|llvm|stack_chk|mem[a-z]*_chk|GLOBAL_OFFSET|unnamed).*'
ADDED="$ADDED|__bzero|memset_pattern[0-9]*|_*chkstk_darwin"

# Each prints a line a symbol: its name; undefined, writable or fixed; and global or local.
elf_symbols() {
    nm -f sysv "$1" | tr -d ' ' | awk -F'|' 'NF >= 7 {
        kind = $3 == "U" ? "undefined" : $3 ~ /[BbCDdGgSs]/ && $7 !~ /^\.data\.rel\.ro/ ? "writable" : "fixed"
        print $1, kind, ($3 ~ /[A-Z]/ ? "global" : "local") }'
}

# Mach-O puts "_" before each of C's names; the others are the assembler's labels.
mach_o_symbols() {
    nm -m "$1" | awk '/external/ && sub(/^_/, "", $NF) {
        kind = /\(undefined\)/ ? "undefined" : /\(common\)|\(__DATA,/ && !/,__const\)/ ? "writable" : "fixed"
        print $NF, kind, (/non-external/ ? "local" : "global") }'
}

# offences FILE: one line for each symbol that breaks the rules
offences() {
    if [ "$(uname -s)" = Darwin ]; then mach_o_symbols "$1"; else elf_symbols "$1"; fi |
        awk -v allowed="^($ALLOWED|ie_.*)\$" -v added="^($ADDED)\$" '
            $1 ~ added { next }
            $2 == "undefined" && $1 !~ allowed { print "calls " $1 }
            $2 == "writable" { print "writes " $1 }
            $2 != "undefined" && $3 == "global" && $1 !~ /^ie_/ { print "exports " $1 }
            END { if (!NR) print "no symbols" }'
}

test_the_library_keeps_to_itself() {
    equal "$(offences "$BUILD/libinterest.a")" ""
}

test_each_kind_of_offence_is_caught() {
    cat >bad.c <<'END'
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static int calls;
const char *const ie_words[] = {"read", "only"};
int ie_limit = 1;
void *stray(double x) { return malloc(fflush(0) + clock() + pow(x, x) + ++calls); }
END
    # shellcheck disable=SC2086 # each is a list of words
    $CC $CFLAGS -w -c bad.c
    offences bad.o >found
    has found "calls malloc" "calls fflush" "calls clock" "calls pow" "writes calls" \
        "writes ie_limit" "exports stray"
    lacks found ie_words
}

run_tests
