/* Looks for arithmetic that would give other bits, in how this was compiled and in how it runs. */
#include "lib/common/exact.h"

#include <string.h>

/* A value that the compiler cannot work with in advance. */
static double unforeseen(double x)
{
    volatile double hidden = x;
    return hidden;
}

/* Tells -0 from 0, and works where comparing numbers is itself at fault. */
static bool has_bits(double x, uint64_t wanted)
{
    double settled = unforeseen(x);
    uint64_t bits;
    memcpy(&bits, &settled, sizeof bits);
    return bits == wanted;
}

static double number_with_bits(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return unforeseen(x);
}

static const char *mode_problem(void)
{
    double one = unforeseen(1);
    if (!has_bits(one + unforeseen(0x1p-54), 0x3ff0000000000000) ||
        !has_bits(one + unforeseen(0x3p-54), 0x3ff0000000000001))
        return "this thread's rounding mode is not round-to-nearest";
    /* The first flushes results, and the second inputs. */
    if (!has_bits(unforeseen(DBL_MIN) * unforeseen(0.5), 0x0008000000000000) ||
        !has_bits(number_with_bits(1) * unforeseen(0x1p52), 0x0010000000000000))
        return "this thread flushes tiny numbers to zero, as linking with -ffast-math makes it";
    return NULL;
}

static bool reorders_sums(void)
{
    double big = unforeseen(0x1p60);
    return !has_bits((unforeseen(1) + big) - big, 0);
}

static bool multiplies_by_reciprocals(void)
{
    return !has_bits(unforeseen(5) / 3, 0x3ffaaaaaaaaaaaab);
}

static bool ignores_the_sign_of_zero(void)
{
    return !has_bits(number_with_bits(UINT64_C(1) << 63) + 0.0, 0);
}

static bool ignores_nan(void)
{
    double nan = number_with_bits(0x7ff8000000000000);
    double copy = nan;
    return nan == copy || ie_is_finite(nan) || ie_is_unit(nan);
}

static bool ignores_infinity(void)
{
    double infinity = number_with_bits(0x7ff0000000000000);
    return fabs(infinity) != HUGE_VAL || ie_is_finite(infinity);
}

static bool fuses(void)
{
    double near_1 = unforeseen(1 + 0x1p-30);
    return !has_bits(ie_mul(near_1, near_1) - unforeseen(1 + 0x1p-29), 0);
}

/* The library's own maths is compiled apart from this file, perhaps with other flags. */
static bool own_maths_differs(void)
{
    uint64_t hash = 0;
    for (int i = 1; i <= 64; i++) {
        double power = ie_pow(i / 64.0, 1.75);
        uint64_t bits;
        memcpy(&bits, &power, sizeof bits);
        hash = hash * 31 + bits;
    }
    return hash != UINT64_C(0x11b066811d8ce635);
}

const char *ie_arithmetic_problem(void)
{
    static const struct {
        bool (*is_found)(void);
        const char *words;
    } faults[] = {
        {reorders_sums,
         "libinterest was built with -fassociative-math or -funsafe-math-optimizations"},
        {multiplies_by_reciprocals, "libinterest was built with -freciprocal-math"},
        {ignores_the_sign_of_zero, "libinterest was built with -fno-signed-zeros"},
        {ignores_nan, "libinterest was built with -fno-honor-nans"},
        {ignores_infinity, "libinterest was built with -fno-honor-infinities"},
        {fuses, "libinterest was built to fuse multiplication and addition"},
        {own_maths_differs, "libinterest was built with flags that change its arithmetic"},
    };
    const char *problem = mode_problem();
    for (size_t i = 0; i < sizeof faults / sizeof *faults && !problem; i++)
        problem = faults[i].is_found() ? faults[i].words : NULL;
    return problem;
}

ie_status ie_self_check(void)
{
    return ie_arithmetic_problem() ? IE_INEXACT_ARITHMETIC : IE_OK;
}
