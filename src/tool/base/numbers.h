/* Numbers and times, to and from text. */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returned by value, so that it can be an argument: printf("%s", as_float(x).text). */
typedef struct spelled {
    char text[48];
} spelled;

/* As traces write them: the shortest text that reads back the same. */
spelled as_float(float value);
spelled as_double(double value);
/* Exact seconds with one to three decimals and no unit: 8.4, 17.0, 0.033. */
spelled as_seconds(int64_t ms);
/* Rounded to at most that many decimals, with no zeros at the end and no -0. */
spelled as_rounded(double value, int decimals);

/* The decimals, at least two, that tell the two numbers apart. */
int decimals_between(double a, double b);

/* "s" unless the count is 1. */
const char *plural(uint64_t count);

/* A decimal number at the start of the text, correctly rounded. Returns its end, or NULL. */
const char *scan_number(const char *text, double *value);
/* Likewise digits alone; NULL if they overflow. */
const char *scan_unsigned(const char *text, uint64_t *value);
/* A whole number with no sign, also as 1.0 or 1e3 while a double would hold it exactly. */
const char *scan_whole(const char *text, uint64_t *value);
/* Infinity or NaN, as C, Python, JavaScript, .NET, Lua or Godot prints it. */
const char *scan_non_finite(const char *text, double *value);

/* These take the whole text, with any spaces around it. */
bool parse_number(const char *text, double *value);
bool parse_unsigned(const char *text, uint64_t *value);
/* "8.4", "250ms", "8.4s", "12:40.5" or "1:02:03", to the nearest ms, with halves away from 0. */
bool parse_time(const char *text, int64_t *ms);

/* Some 30,000 years. Sums of such times cannot overflow, and a double holds them exactly. */
#define LONGEST_TIME_MS INT64_C(1000000000000000)
#define TIME_FORMS "seconds, or a time such as \"250ms\", \"8.4s\" or \"12:40.5\""

#endif
