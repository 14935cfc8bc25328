/* Numbers as text: the same on every platform and in every locale. */
#ifndef IE_COMMON_DECIMAL_H
#define IE_COMMON_DECIMAL_H

#include <stdint.h>

enum { IE_NUMBER_ROOM = 32 };

/* Each needs IE_NUMBER_ROOM bytes, writes no terminator and returns the end. */
char *ie_format_unsigned(char *out, uint64_t value);
char *ie_format_signed(char *out, int64_t value);

/*
 * The shortest decimal that reads back as the same number, laid out as ECMAScript does: so also
 * NaN, Infinity and -Infinity, and 0 for -0. A float's text also survives being read as a double.
 */
char *ie_format_double(char *out, double value);
char *ie_format_float(char *out, float value);

#endif
