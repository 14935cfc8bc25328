/* CMocka, and the few additions that every unit test uses. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* CMocka 2 defines stop, and deprecates assert_in_range for a name that 1.1 lacks. */
#undef stop
#undef assert_in_range
#define assert_in_range(found, least, most)                                               \
    assert_in_range_at((uintmax_t)(found), (uintmax_t)(least), (uintmax_t)(most), #found, \
                       __FILE__, __LINE__)

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

/* CMocka's own assert_float_equal rounds to float first. */
#define assert_near(found, expected, tolerance) \
    assert_near_at(found, expected, tolerance, #found, __FILE__, __LINE__)
#define assert_exactly(found, expected) assert_near(found, expected, 0)

static inline void assert_near_at(double found, double expected, double tolerance, const char *what,
                                  const char *file, int line)
{
    if (found == expected || fabs(found - expected) <= tolerance)
        return;
    print_error("%s is %.17g, not %.17g\n", what, found, expected);
    _fail(file, line);
}

static inline void assert_in_range_at(uintmax_t found, uintmax_t least, uintmax_t most,
                                      const char *what, const char *file, int line)
{
    if (found >= least && found <= most)
        return;
    print_error("%s is %ju, not from %ju to %ju\n", what, found, least, most);
    _fail(file, line);
}

#endif
