/* Comparing a recorded value with the expected one, and saying so when they differ. */
#include "commands/audit/auditor.h"

#include <inttypes.h>
#include <math.h>

bool within_tolerance(double found, double expected)
{
    double error = fabs(found - expected);
    if (found == expected || error <= 1e-12 || (isnan(found) && isnan(expected)))
        return true;
    int exponent;
    frexp(expected, &exponent);
    return isfinite(expected) && expected != 0 && error <= ldexp(2, exponent - 24);
}

bool nearly_equal(double found, double expected)
{
    return found == expected || (isnan(found) && isnan(expected)) ||
           (isfinite(expected) && fabs(found - expected) <= 1e-12 + 1e-9 * fabs(expected));
}

static bool wrong(audit *audit, rule rule, const char *key, const char *found, const char *expected)
{
    finding violation = violation_here(audit, rule);
    const char *subject = violation.subject = same_text(key, "point") ? NULL : violation.subject;
    violation.key = key;
    violation.found = found ? found : "none";
    violation.expected = expected ? expected : "none";
    add_finding(audit, violation, "%s%s%s is %s, and should be %s", key, subject ? " of " : "",
                subject ? subject : "", violation.found, violation.expected);
    return false;
}

bool check_word(audit *audit, rule rule, const char *key, const char *found, const char *expected)
{
    return same_text(found, expected) || wrong(audit, rule, key, found, expected);
}

static spelled as_integer(int64_t value)
{
    spelled result;
    snprintf(result.text, sizeof result.text, "%" PRId64, value);
    return result;
}

bool check_integer(audit *audit, rule rule, const char *key, int64_t found, int64_t expected)
{
    return found == expected ||
           wrong(audit, rule, key, as_integer(found).text, as_integer(expected).text);
}

bool check_score(audit *audit, rule rule, const char *key, float found, float expected)
{
    return found == expected ||
           wrong(audit, rule, key, as_float(found).text, as_float(expected).text);
}

bool check_map_number(audit *audit, rule rule, const char *key, double found, double expected)
{
    /* Rounded, since libm's last bits differ from one machine to the next. */
    return nearly_equal(found, expected) ||
           check_word(
               audit, rule, key, as_double(found).text,
               (fabs(expected) < 1e15 ? as_rounded(expected, 12) : as_double(expected)).text);
}

static const char *spell_who(text *out, contender who, bool with_id)
{
    text_put(out, who.id && who.name ? who.name : "nobody");
    if (with_id)
        text_print(out, " (id %" PRIu64 ")", who.id);
    return text_string(out);
}

bool check_who(audit *audit, rule rule, const char *key, contender found, contender expected)
{
    bool namesakes = same_text(found.name, expected.name);
    if (namesakes && same_one(found.name, found.id, expected.name, expected.id))
        return true;
    text first = {0}, second = {0};
    wrong(audit, rule, key, spell_who(&first, found, namesakes),
          spell_who(&second, expected, namesakes));
    text_free(&first);
    text_free(&second);
    return false;
}
