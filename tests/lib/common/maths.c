/* The project's own exp2 and pow: close to libm's, and never to change by a bit. */
#include "lib/common/exact.h"
#include "support/random.h"
#include "support/unit.h"

#include <fenv.h>
#include <string.h>

enum { SAMPLES = 100000 };

static void assert_close_to_libm(double own, double libm)
{
    if (libm > 1e-30)
        assert_near(own / libm, 1, 1e-13);
    else
        assert_near(own, 0, 2e-30);
}

TEST(exp2_and_pow_are_within_1e_13_of_libm)
{
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        double x = random_between(&seed, -110, 110);
        assert_close_to_libm(ie_exp2(x), exp2(x));
        double base = random_between(&seed, 0, 1);
        double exponent = random_between(&seed, 0, i % 2 ? 4 : 200);
        assert_close_to_libm(ie_pow(base, exponent), pow(base, exponent));
        double near_1 = 1 - ldexp(base, -(i % 50));
        double huge = ldexp(exponent, i % 50);
        assert_close_to_libm(ie_pow(near_1, huge), pow(near_1, huge));
    }
}

TEST(whole_powers_of_two_are_exact)
{
    for (int n = -1074; n <= 1023; n++) {
        assert_exactly(ie_exp2(n), ldexp(1, n));
        assert_exactly(ie_pow(2, n), ldexp(1, n));
    }
    assert_exactly(ie_pow(0x1p-1070, 0.5), 0x1p-535);
}

TEST(the_exponents_0_1_and_2_are_exact)
{
    assert_exactly(ie_pow(0, 0), 1);
    assert_exactly(ie_pow(0.3, 1), 0.3);
    assert_exactly(ie_pow(0.3, 2), 0.3 * 0.3);
}

TEST(the_extremes_give_0_or_infinity)
{
    assert_exactly(ie_exp2(-DBL_MAX), 0);
    assert_exactly(ie_exp2(DBL_MAX), INFINITY);
    assert_true(isnan(ie_exp2(NAN)));
    assert_exactly(ie_pow(0, 1.5), 0);
    assert_exactly(ie_pow(0, -1), INFINITY);
    assert_exactly(ie_pow(0.5, FLT_MAX), 0);
    assert_exactly(ie_pow(1, FLT_MAX), 1);
}

TEST(the_bits_are_the_ones_in_users_golden_files)
{
    uint64_t seed = 2;
    uint64_t hash = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double x = random_between(&seed, 0, 1);
        double results[2] = {ie_exp2(-256 * x), ie_pow(x, random_between(&seed, 0, 16))};
        uint64_t bits[2];
        memcpy(bits, results, sizeof bits);
        hash = ie_mix(ie_mix(hash ^ bits[0]) ^ bits[1]);
    }
    assert_int_equal(hash, 0x2c9cc3116a5229f3);
}

static void assert_self_check_finds(const char *words)
{
    ie_status status = ie_self_check();
    const char *problem = ie_arithmetic_problem();
    fesetenv(FE_DFL_ENV);
    assert_int_equal(status, IE_INEXACT_ARITHMETIC);
    assert_non_null(strstr(problem, words));
    assert_int_equal(ie_self_check(), IE_OK);
}

TEST(the_self_check_catches_each_other_rounding_mode)
{
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < LENGTH_OF(modes); i++) {
        fesetround(modes[i]);
        assert_self_check_finds("rounding mode");
    }
}

TEST(the_self_check_catches_flushing_to_zero)
{
#if defined(__SSE2__)
    enum { FLUSH_RESULTS = 0x8000, FLUSH_INPUTS = 0x40 };
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | FLUSH_RESULTS);
    assert_self_check_finds("to zero");
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | FLUSH_INPUTS);
    assert_self_check_finds("to zero");
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
    assert_self_check_finds("to zero");
#else
    skip();
#endif
}

TEST(the_random_numbers_are_splitmix64s)
{
    uint64_t seed = 0;
    assert_int_equal(ie_random_next(&seed), 0xe220a8397b1dcdaf);
    assert_int_equal(ie_random_next(&seed), 0x6e789e6aa1b965f4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exp2_and_pow_are_within_1e_13_of_libm),
        cmocka_unit_test(whole_powers_of_two_are_exact),
        cmocka_unit_test(the_exponents_0_1_and_2_are_exact),
        cmocka_unit_test(the_extremes_give_0_or_infinity),
        cmocka_unit_test(the_bits_are_the_ones_in_users_golden_files),
        cmocka_unit_test(the_self_check_catches_each_other_rounding_mode),
        cmocka_unit_test(the_self_check_catches_flushing_to_zero),
        cmocka_unit_test(the_random_numbers_are_splitmix64s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
