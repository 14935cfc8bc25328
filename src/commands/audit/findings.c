/* The table of rules, and the lists that checks and warnings report to. */
#include "commands/audit/auditor.h"

enum { MOST_LISTED_OF_A_RULE = 20 };

#define AS_VIOLATION(constant, name, meaning) {name, meaning, false, false},
#define AS_WARNING(constant, name, meaning, strict) {name, meaning, true, strict},
const rule_row audit_rules[] = {VIOLATIONS(AS_VIOLATION) WARNINGS(AS_WARNING)};

const char *rule_name(int rule)
{
    return rule < RULE_TOTAL ? audit_rules[rule].name : NULL;
}

bool rule_is_warning(rule rule)
{
    return audit_rules[rule].is_warning;
}

finding warning_at(finding place, rule rule, const char *subject, cure cure)
{
    place.rule = rule;
    place.subject = subject;
    place.setting = cure.setting;
    place.advice = cure.advice;
    return place;
}

/* Counts the warning in with its group. False if it is the first. */
static bool join_group(audit *audit, const finding *found)
{
    text key = {0};
    text_print(&key, "%d\n%s\n%s\n", found->rule, found->subject ? found->subject : "",
               found->setting);
    size_t group = names_add(&audit->groups, text_string(&key));
    size_t known = audit->group_observers.count;
    text_put(&key, found->observer ? found->observer : "");
    bool new_observer = names_add(&audit->group_observers, text_string(&key)) == known;
    text_free(&key);
    if (group == audit->findings.warnings.count)
        return false;
    audit->findings.warnings.items[group].times++;
    audit->findings.warnings.items[group].observers += new_observer && found->observer;
    return true;
}

void add_finding(audit *audit, finding found, const char *format, ...)
{
    bool warning = rule_is_warning(found.rule);
    if (audit->muted || (warning && audit->rolled_back) || audit->options.ignored[found.rule])
        return;
    uint64_t total = ++audit->findings.totals[found.rule];
    if (!audit->options.keep_all &&
        (warning ? join_group(audit, &found) : total > MOST_LISTED_OF_A_RULE))
        return;
    text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&message, format, arguments);
    va_end(arguments);
    found.message = text_string(&message);
    found.times = 1;
    found.observers = found.observer != NULL;
    found.serial = audit->findings.warnings.count;
    const char **texts[] = {&found.observer, &found.subject, &found.key,    &found.found,
                            &found.expected, &found.setting, &found.advice, &found.message};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = names_keep(&audit->texts, *texts[i]);
    text_free(&message);
    if (warning)
        APPEND(audit->findings.warnings) = found;
    else
        APPEND(audit->findings.violations) = found;
}

uint64_t findings_total(const findings *all, bool warnings)
{
    uint64_t total = 0;
    for (int i = 0; i < RULE_TOTAL; i++)
        total += audit_rules[i].is_warning == warnings ? all->totals[i] : 0;
    return total;
}

static int by_time(const void *first, const void *second)
{
    const finding *a = first, *b = second;
    int order = ORDER(a->part, b->part);
    order = order ? order : ORDER(a->time_ms, b->time_ms);
    order = order ? order : ORDER(a->rule, b->rule);
    return order ? order : ORDER(a->serial, b->serial);
}

void sort_warnings(findings *all)
{
    sort(all->warnings.items, all->warnings.count, sizeof(finding), by_time);
}
