/* Comparing a recorded value with the expected one, and saying so when they differ. */
#include "commands/audit/checks.h"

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

finding finding_at(const scrutiny *s, rule rule)
{
    return (finding){.rule = rule,
                     .line = s->line,
                     .timed = true,
                     .time_ms = s->step->inputs.now_ms,
                     .observer = s->step->observer_name};
}

static bool wrong(scrutiny *s, rule rule, const char *key, const char *found, const char *expected)
{
    finding violation = finding_at(s, rule);
    violation.key = key;
    violation.found = found;
    violation.expected = expected;
    findings_add_wrong(s->findings, violation);
    return false;
}

bool check_word(scrutiny *s, rule rule, const char *key, const char *found, const char *expected)
{
    return same_text(found, expected) || wrong(s, rule, key, found, expected);
}

static spelled as_integer(int64_t value)
{
    spelled result;
    snprintf(result.text, sizeof result.text, "%" PRId64, value);
    return result;
}

bool check_integer(scrutiny *s, rule rule, const char *key, int64_t found, int64_t expected)
{
    return found == expected ||
           wrong(s, rule, key, as_integer(found).text, as_integer(expected).text);
}

bool check_score(scrutiny *s, rule rule, const char *key, float found, float expected)
{
    return found == expected || wrong(s, rule, key, as_float(found).text, as_float(expected).text);
}

static const char *spell_who(text *out, contender who, bool with_id)
{
    text_put(out, who.id && who.name ? who.name : "nobody");
    if (with_id)
        text_print(out, " (id %" PRIu64 ")", who.id);
    return text_string(out);
}

bool check_who(scrutiny *s, rule rule, const char *key, contender found, contender expected)
{
    bool namesakes = same_text(found.name, expected.name);
    if (namesakes && same_one(found.name, found.id, expected.name, expected.id))
        return true;
    text first = {0}, second = {0};
    wrong(s, rule, key, spell_who(&first, found, namesakes),
          spell_who(&second, expected, namesakes));
    text_free(&first);
    text_free(&second);
    return false;
}
