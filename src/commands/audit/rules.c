#include "commands/audit/audit.h"

#include <stddef.h>

#define AS_VIOLATION(constant, name, meaning) {name, meaning, false, false},
#define AS_WARNING(constant, name, meaning, strict) {name, meaning, true, strict},
static const struct {
    const char *name, *meaning;
    bool is_warning, is_strict;
} rules[] = {VIOLATIONS(AS_VIOLATION) WARNINGS(AS_WARNING)};

const char *rule_name(int rule)
{
    return rule < RULE_TOTAL ? rules[rule].name : NULL;
}

const char *rule_meaning(rule rule)
{
    return rules[rule].meaning;
}

bool rule_is_warning(rule rule)
{
    return rules[rule].is_warning;
}

bool rule_is_strict(rule rule)
{
    return rules[rule].is_strict;
}
