/*
 * Refuses the compiler flags that would change results and that announce themselves.
 * ie_self_check() catches the rest. interest-platforms(7) lists both.
 */
#ifndef IE_COMMON_FLAGS_H
#define IE_COMMON_FLAGS_H

#include <float.h>

#if defined(__FAST_MATH__)
#error "-ffast-math and -Ofast change libinterest's results: add -fno-fast-math for its files"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "-ffinite-math-only hides bad input from libinterest: add -fno-finite-math-only"
#elif defined(__ASSOCIATIVE_MATH__)
#error "-fassociative-math and -funsafe-math-optimizations change libinterest's results"
#elif defined(__RECIPROCAL_MATH__)
#error "-freciprocal-math changes libinterest's results: add -fno-reciprocal-math"
#elif defined(__NO_SIGNED_ZEROS__)
#error "-fno-signed-zeros changes libinterest's results: add -fsigned-zeros"
#elif defined(_M_IX86_FP) && _M_IX86_FP < 2
#error "x87 arithmetic (/arch:IA32, /arch:SSE) changes libinterest's results: use /arch:SSE2"
#elif FLT_EVAL_METHOD == 2 || ((defined(__i386__) || defined(__x86_64__)) && \
                               (!defined(__SSE2_MATH__) || FLT_EVAL_METHOD < 0))
#error "x87 arithmetic (-mfpmath=387) changes libinterest's results: add -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof(0.1) == 8, "-fsingle-precision-constant changes libinterest's results");

/* MSVC has no asm barrier, but obeys these, even under /fp:fast. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

#endif
