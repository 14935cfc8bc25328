/* The numbers in a trace: written as briefly as can be, and read back exactly. */
#include "support/random.h"
#include "support/unit.h"
#include "tool/base/base.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(doubles_are_laid_out_as_ecmascript_does)
{
    static const struct {
        double value;
        const char *text;
    } known[] = {{0, "0"},
                 {-0.0, "0"},
                 {1, "1"},
                 {-1.5, "-1.5"},
                 {100, "100"},
                 {0.1, "0.1"},
                 {0.30000000000000004, "0.30000000000000004"},
                 {1e20, "100000000000000000000"},
                 {1e21, "1e+21"},
                 {1e23, "1e+23"},
                 {1e-6, "0.000001"},
                 {1e-7, "1e-7"},
                 {-1.25e-7, "-1.25e-7"},
                 {123456789012345680000.0, "123456789012345680000"},
                 {9007199254740992.0, "9007199254740992"},
                 {DBL_MAX, "1.7976931348623157e+308"},
                 {DBL_MIN, "2.2250738585072014e-308"},
                 {DBL_TRUE_MIN, "5e-324"},
                 {NAN, "NaN"},
                 {-NAN, "NaN"},
                 {INFINITY, "Infinity"},
                 {-INFINITY, "-Infinity"}};
    for (size_t i = 0; i < LENGTH_OF(known); i++)
        assert_string_equal(as_double(known[i].value).text, known[i].text);
}

TEST(floats_have_only_the_digits_that_a_float_needs)
{
    assert_string_equal(as_float(0.1f).text, "0.1");
    assert_string_equal(as_float(1.0f / 3).text, "0.33333334");
    assert_string_equal(as_float(16777216).text, "16777216");
    assert_string_equal(as_float(FLT_MAX).text, "3.4028235e+38");
    assert_string_equal(as_float(FLT_TRUE_MIN).text, "1e-45");
    assert_true((float)strtod(as_float(7.038531e-26f).text, NULL) == 7.038531e-26f);
}

static int significant_digits(const char *text)
{
    int count = 0, zeros = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text > '0') {
            count += (count ? zeros : 0) + 1;
            zeros = 0;
        }
        zeros += *text == '0';
    }
    return count;
}

static double read_as(const char *text, bool narrow)
{
    return narrow ? (float)strtod(text, NULL) : strtod(text, NULL);
}

static void assert_shortest(double value, bool narrow)
{
    if (!isfinite(value) || value == 0)
        return;
    spelled written = narrow ? as_float((float)value) : as_double(value);
    int digits = significant_digits(written.text);
    char other[40];
    double scanned;
    assert_exactly(read_as(written.text, narrow), value);
    assert_int_equal(*scan_number(written.text, &scanned), '\0');
    assert_exactly(scanned, strtod(written.text, NULL));
    snprintf(other, sizeof other, "%.*e", digits - 2, value);
    if (digits > 1 && read_as(other, narrow) == value)
        fail_msg("%s is shorter than %s", other, written.text);
    snprintf(other, sizeof other, "%.*e", digits - 1, value);
    if (read_as(other, narrow) == value)
        assert_true(strtold(other, NULL) == strtold(written.text, NULL));
}

TEST(any_number_is_the_shortest_and_nearest_text_that_reads_back)
{
    uint64_t seed = 1;
    for (int i = 0; i < 6000; i++) {
        uint64_t bits = random_bits(&seed);
        double wide, usual = random_between(&seed, -1, 1) * pow(10, i % 12 - 8);
        float narrow;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &bits, sizeof narrow);
        assert_shortest(wide, false);
        assert_shortest(narrow, true);
        assert_shortest(usual, false);
        assert_shortest((float)usual, true);
    }
}

TEST(so_is_every_power_of_two_and_its_neighbours)
{
    for (int exponent = -1074; exponent < 1024; exponent++) {
        double power = ldexp(1, exponent);
        assert_shortest(power, false);
        assert_shortest(nextafter(power, 0), false);
        assert_shortest(nextafter(power, INFINITY), false);
        if (exponent >= -149 && exponent < 128) {
            assert_shortest(power, true);
            assert_shortest(nextafterf((float)power, 0), true);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_are_laid_out_as_ecmascript_does),
        cmocka_unit_test(floats_have_only_the_digits_that_a_float_needs),
        cmocka_unit_test(any_number_is_the_shortest_and_nearest_text_that_reads_back),
        cmocka_unit_test(so_is_every_power_of_two_and_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
