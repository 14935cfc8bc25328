#include "commands/audit/audit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED_OF_A_RULE = 20 };

static const char *or_empty(const char *string)
{
    return string ? string : "";
}

/* Counts the warning in with its group. False if it is the first. */
static bool join_group(findings *all, const finding *found)
{
    text *key = &all->scratch;
    key->size = 0;
    text_print(key, "%d\n%s\n%s\n", found->rule, or_empty(found->subject),
               or_empty(found->setting));
    size_t group = names_add(&all->groups, text_string(key));
    size_t members = all->members.count;
    text_put(key, or_empty(found->observer));
    bool new_observer = names_add(&all->members, text_string(key)) == members;
    if (group == all->warnings.count)
        return false;
    all->warnings.items[group].times++;
    all->warnings.items[group].observers += new_observer && found->observer;
    return true;
}

static void keep_texts(findings *all, finding *found)
{
    const char **texts[] = {&found->observer, &found->subject, &found->key,    &found->found,
                            &found->expected, &found->setting, &found->advice, &found->message};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (*texts[i])
            *texts[i] = arena_text(&all->arena, *texts[i], strlen(*texts[i]));
    }
}

void findings_add(findings *all, finding found, const char *format, ...)
{
    bool warning = rule_is_warning(found.rule);
    if (all->muted || all->ignored[found.rule])
        return;
    uint64_t total = ++all->totals[found.rule];
    if (!all->keep_all && (warning ? join_group(all, &found) : total > MOST_LISTED_OF_A_RULE))
        return;
    va_list arguments;
    va_start(arguments, format);
    all->scratch.size = 0;
    text_print_list(&all->scratch, format, arguments);
    va_end(arguments);
    found.message = text_string(&all->scratch);
    found.times = 1;
    found.observers = found.observer != NULL;
    keep_texts(all, &found);
    if (warning)
        APPEND(all->warnings) = found;
    else
        APPEND(all->violations) = found;
}

void findings_add_wrong(findings *all, finding found)
{
    findings_add(all, found, "%s%s%s is %s, and should be %s", found.key,
                 found.subject ? " of " : "", or_empty(found.subject), found.found, found.expected);
}

uint64_t findings_total(const findings *all, bool warnings)
{
    uint64_t total = 0;
    for (int i = 0; i < RULE_TOTAL; i++)
        total += rule_is_warning((rule)i) == warnings ? all->totals[i] : 0;
    return total;
}

static int by_time(const void *first, const void *second)
{
    const finding *a = first, *b = second;
    int order = a->timed != b->timed ? ORDER(b->timed, a->timed) : ORDER(a->time_ms, b->time_ms);
    order = order ? order : ORDER(a->rule, b->rule);
    return order ? order : ORDER(a->serial, b->serial);
}

void findings_settle(findings *all)
{
    for (size_t i = 0; i < all->warnings.count; i++)
        all->warnings.items[i].serial = i;
    sort(all->warnings.items, all->warnings.count, sizeof(finding), by_time);
}

void findings_free(findings *all)
{
    free(all->violations.items);
    free(all->warnings.items);
    names_free(&all->groups);
    names_free(&all->members);
    text_free(&all->scratch);
    arena_free(&all->arena);
}
