#include "lib/borrowed.h"
#include "tool/base/base.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

spelled as_count(uint64_t value)
{
    spelled result;
    snprintf(result.text, sizeof result.text, "%" PRIu64, value);
    return result;
}

spelled as_float(float value)
{
    spelled result;
    *ie_format_float(result.text, value) = '\0';
    return result;
}

spelled as_double(double value)
{
    spelled result;
    *ie_format_double(result.text, value) = '\0';
    return result;
}

spelled as_seconds(int64_t ms)
{
    spelled result;
    uint64_t size = ms < 0 ? 0 - (uint64_t)ms : (uint64_t)ms;
    int length = snprintf(result.text, sizeof result.text, "%s%" PRIu64 ".%03u", ms < 0 ? "-" : "",
                          size / 1000, (unsigned)(size % 1000));
    result.text[length - (size % 100 == 0) - (size % 10 == 0)] = '\0';
    return result;
}

spelled as_rounded(double value, int decimals)
{
    double scale = 1;
    while (decimals-- > 0)
        scale *= 10;
    return as_double(fabs(value * scale) < 1e15 ? round(value * scale) / scale : value);
}

int decimals_between(double a, double b)
{
    int decimals = 2;
    double scale = 100;
    for (; a != b && decimals < 9 && round(a * scale) == round(b * scale); decimals++)
        scale *= 10;
    return decimals;
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

const char *scan_unsigned(const char *text, uint64_t *value)
{
    if (!is_digit(*text))
        return NULL;
    for (*value = 0; is_digit(*text); text++) {
        unsigned digit = (unsigned)(*text - '0');
        if (*value > (UINT64_MAX - digit) / 10)
            return NULL;
        *value = *value * 10 + digit;
    }
    return text;
}

/* digits * 10^exponent. Digits past the nineteenth are dropped. */
typedef struct decimal {
    uint64_t digits;
    int exponent;
    bool negative, inexact;
} decimal;

static const char *scan_exponent(const char *text, int *exponent)
{
    if (*text != 'e' && *text != 'E')
        return text;
    bool negative = text[1] == '-';
    const char *at = text + 1 + (negative || text[1] == '+');
    if (!is_digit(*at))
        return text;
    int written = 0;
    for (; is_digit(*at); at++)
        written = written < 100000 ? written * 10 + (*at - '0') : written;
    *exponent += negative ? -written : written;
    return at;
}

static inline const char *scan_decimal(const char *text, decimal *number)
{
    const uint64_t full = UINT64_C(1000000000000000000);
    decimal read = {.negative = *text == '-'};
    text += *text == '-' || *text == '+';
    if (!is_digit(text[*text == '.']))
        return NULL;
    for (; is_digit(*text); text++) {
        if (read.digits < full)
            read.digits = read.digits * 10 + (unsigned)(*text - '0');
        else
            read.exponent++;
    }
    for (text += *text == '.'; is_digit(*text); text++) {
        if (read.digits < full) {
            read.digits = read.digits * 10 + (unsigned)(*text - '0');
            read.exponent--;
        } else {
            read.inexact |= *text != '0';
        }
    }
    text = scan_exponent(text, &read.exponent);
    *number = read;
    return text;
}

const char *scan_number(const char *text, double *value)
{
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    decimal number;
    const char *end = scan_decimal(text, &number);
    if (!end)
        return NULL;
    /* Where both parts are exact doubles, one operation rounds correctly. */
    if (number.digits <= UINT64_C(1) << 53 && abs(number.exponent) <= 22) {
        double digits = number.negative ? -(double)number.digits : (double)number.digits;
        *value =
            number.exponent < 0 ? digits / tens[-number.exponent] : digits * tens[number.exponent];
    } else {
        *value = strtod(text, NULL); /* the command never leaves the C locale */
    }
    return end;
}

const char *scan_whole(const char *text, uint64_t *value)
{
    const uint64_t largest = UINT64_C(1) << 53;
    const char *end = scan_unsigned(text, value);
    if (!end || (*end != '.' && *end != 'e' && *end != 'E'))
        return end;
    decimal number = {0};
    end = scan_decimal(text, &number);
    for (; number.exponent < 0 && number.digits % 10 == 0; number.exponent++)
        number.digits /= 10;
    for (; number.exponent > 0 && number.digits <= largest; number.exponent--)
        number.digits *= 10;
    *value = number.digits;
    return number.exponent == 0 && number.digits <= largest && !number.inexact ? end : NULL;
}

/* What follows the word, in any letter case; NULL if the text does not begin with it. */
static const char *past_word(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if (tolower((unsigned char)*text) != (unsigned char)*word)
            return NULL;
    }
    return text;
}

const char *scan_non_finite(const char *text, double *value)
{
    static const struct {
        const char *word;
        double value;
    } spellings[] = {{"infinity", INFINITY},
                     {"inf_neg", -INFINITY},
                     {"inf", INFINITY},
                     {"1.#inf", INFINITY},
                     {"\xe2\x88\x9e", INFINITY},
                     {"nan(ind)", NAN},
                     {"nan(snan)", NAN},
                     {"nan", NAN},
                     {"1.#ind", NAN},
                     {"1.#qnan", NAN}};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        const char *end = past_word(text + (*text == '-' || *text == '+'), spellings[i].word);
        if (!end)
            continue;
        end += strspn(end, "0"); /* as in 1.#INF00 */
        *value = spellings[i].value;
        if (*text == '-' && !isnan(*value))
            *value = -*value;
        return isalnum((unsigned char)*end) ? NULL : end;
    }
    return NULL;
}

static bool is_all(const char *end)
{
    return end && !*skip_spaces(end);
}

bool parse_number(const char *text, double *value)
{
    return is_all(scan_number(skip_spaces(text), value)) && isfinite(*value);
}

bool parse_unsigned(const char *text, uint64_t *value)
{
    return is_all(scan_unsigned(skip_spaces(text), value));
}

/* Rounds in decimal, since 1.0005 * 1000 as a double falls short of the half. */
static uint64_t round_to_whole(uint64_t digits, int exponent)
{
    for (; exponent > 0 && digits && digits <= LONGEST_TIME_MS; exponent--)
        digits *= 10;
    for (; exponent < -1 && digits; exponent++)
        digits /= 10;
    return exponent < 0 ? digits / 10 + (digits % 10 >= 5) : digits;
}

/* Passes any hours and minutes, each with its colon. NULL if they are malformed. */
static const char *scan_minutes(const char *text, uint64_t *minutes)
{
    *minutes = 0;
    for (int colons = 0; colons < 2 && strchr(text, ':'); colons++, text++) {
        uint64_t part;
        text = scan_unsigned(text, &part);
        if (!text || *text != ':' || part > (colons ? 59 : LONGEST_TIME_MS / 3600000))
            return NULL;
        *minutes = *minutes * 60 + part;
    }
    return text;
}

static bool is_unit(const char *text, const char *unit)
{
    return is_all(past_word(skip_spaces(text), unit));
}

bool parse_time(const char *text, int64_t *ms)
{
    text = skip_spaces(text);
    bool negative = *text == '-';
    text += negative || *text == '+';
    uint64_t minutes;
    decimal number;
    const char *digits = scan_minutes(text, &minutes);
    const char *unit =
        !digits || *digits == '-' || *digits == '+' ? NULL : scan_decimal(digits, &number);
    if (!unit)
        return false;
    bool has_colon = digits > text;
    bool in_ms = !has_colon && is_unit(unit, "ms");
    if (!in_ms && !is_unit(unit, "s") && !is_all(unit))
        return false;
    uint64_t size = round_to_whole(number.digits, number.exponent + (in_ms ? 0 : 3));
    if (size > (has_colon ? 60000 : LONGEST_TIME_MS))
        return false;
    size += minutes * 60000;
    *ms = negative ? -(int64_t)size : (int64_t)size;
    return size <= LONGEST_TIME_MS;
}
