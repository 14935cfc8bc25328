#include "support/unit.h"
#include "tool/base/base.h"
#include "tool/scenario/scenario.h"

TEST(a_time_is_seconds_or_a_string_with_a_unit_or_colons)
{
    static const struct {
        const char *written;
        int64_t ms;
    } cases[] = {{"8.4", 8400},       {"250ms", 250},       {"250 MS", 250},   {"8.4s", 8400},
                 {"12:40.5", 760500}, {"1:02:03", 3723000}, {"-1:00", -60000}, {"+5", 5000},
                 {"1e3", 1000000},    {"90:00", 5400000},   {" .5 ", 500}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        int64_t ms;
        assert_true(parse_time(cases[i].written, &ms));
        assert_int_equal(ms, cases[i].ms);
    }
}

TEST(half_a_millisecond_rounds_away_from_zero_in_decimal)
{
    static const struct {
        const char *written;
        int64_t ms;
    } cases[] = {{"0.0005", 1},     {"-0.0005", -1}, {"1.0005", 1001},
                 {"0.00049999", 0}, {"2.5ms", 3},    {"1e-30", 0}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        int64_t ms;
        assert_true(parse_time(cases[i].written, &ms));
        assert_int_equal(ms, cases[i].ms);
    }
}

TEST(what_is_not_a_time_is_refused)
{
    static const char *const cases[] = {"",
                                        "s",
                                        "8,4",
                                        "5m",
                                        "1:75",
                                        "1:60:00",
                                        "1:2:3:4",
                                        "1:-5",
                                        "--1",
                                        "1e300",
                                        "NaN",
                                        "1:05ms",
                                        "99999999999999999999:00"};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        int64_t ms;
        assert_false(parse_time(cases[i], &ms));
    }
}

TEST(seconds_are_spelled_exactly)
{
    assert_string_equal(as_seconds(17000).text, "17.0");
    assert_string_equal(as_seconds(8450).text, "8.45");
    assert_string_equal(as_seconds(-33).text, "-0.033");
    assert_string_equal(as_seconds(INT64_MIN).text, "-9223372036854775.808");
}

TEST(steps_at_uneven_rates_never_drift)
{
    static const int64_t at_30_hz[] = {500, 533, 567, 600};
    int64_t ms;
    for (uint64_t k = 0; k < LENGTH_OF(at_30_hz); k++) {
        assert_true(cadence_time((cadence){500, 600, 30}, k, &ms));
        assert_int_equal(ms, at_30_hz[k]);
    }
    assert_false(cadence_time((cadence){500, 600, 30}, 4, &ms));
    assert_true(cadence_time((cadence){0, 86400000, 144}, UINT64_C(144) * 86400, &ms));
    assert_int_equal(ms, 86400000);
}

TEST(the_last_step_by_a_time_is_the_one_that_counting_finds)
{
    static const double rates[] = {0.7, 10, 30, 144, 999, 1000};
    for (size_t i = 0; i < LENGTH_OF(rates); i++) {
        cadence cadence = {-100, 3000, rates[i]};
        int64_t expected = 0, next, found;
        uint64_t k = 0;
        assert_false(last_step_by(cadence, NULL, -101, &found));
        for (int64_t time_ms = -100; time_ms < 3100; time_ms++) {
            for (; cadence_time(cadence, k, &next) && next <= time_ms; k++)
                expected = next;
            assert_true(last_step_by(cadence, NULL, time_ms, &found));
            assert_int_equal(found, expected);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_is_seconds_or_a_string_with_a_unit_or_colons),
        cmocka_unit_test(half_a_millisecond_rounds_away_from_zero_in_decimal),
        cmocka_unit_test(what_is_not_a_time_is_refused),
        cmocka_unit_test(seconds_are_spelled_exactly),
        cmocka_unit_test(steps_at_uneven_rates_never_drift),
        cmocka_unit_test(the_last_step_by_a_time_is_the_one_that_counting_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
