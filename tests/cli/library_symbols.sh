#!/bin/sh
# The library needs no allocator, clock, stdio or libm beyond sqrt, and has no writable global.
. tests/support/cli.sh

# What it may call, and what compilers and their checkers add to any code.
ALLOWED='mem(cpy|move|set|cmp|chr)|bcmp|bzero|str(len|chr|n?cmp)|sqrtf?'
ADDED='_*(asan|ubsan|sanitizer|odr_asan|gcov|llvm|stack_chk|mem[a-z]*_chk|GLOBAL_OFFSET|unnamed).*'

# offences FILE: one line for each symbol that breaks the rules
offences() {
    nm -f sysv "$1" | tr -d ' ' | awk -F'|' -v allowed="^($ALLOWED|ie_.*)\$" -v added="^($ADDED)\$" '
        NF < 7 { next }
        { symbols++ }
        $1 ~ added { next }
        $3 == "U" && $1 !~ allowed { print "calls " $1 }
        $3 ~ /[BbCDdGgSs]/ && $7 !~ /^\.data\.rel\.ro/ { print "writes " $1 }
        $3 ~ /[A-TV-Z]/ && $1 !~ /^ie_/ { print "exports " $1 }
        END { if (!symbols) print "no symbols" }'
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
