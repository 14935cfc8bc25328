/* From a name or a glob to what it stands for. */
#include "tool/scenario/resolve.h"

#include <stdlib.h>

static void report_unknown(scenario *scenario, const names *known, const char *what, value name)
{
    if (has_too_many_mistakes(&scenario->document))
        return;
    guess guess = {.typed = name.text};
    EACH (const char *const, other, *known) {
        if (**other) /* in the map's lists, an empty name holds the place of number 0 */
            guess_offer(&guess, *other);
    }
    unknown(&scenario->document, name.node, what, &guess);
}

size_t look_up(scenario *scenario, const names *known, const char *what, value name)
{
    if (!name.node || !name.text)
        return NOT_FOUND;
    size_t number = names_find(known, name.text);
    if (number == NOT_FOUND)
        report_unknown(scenario, known, what, name);
    return number;
}

uint64_t point_id(scenario *scenario, value name)
{
    size_t number = look_up(scenario, &scenario->map.point_names, "point", name);
    return number == NOT_FOUND ? 0 : number;
}

void check_pattern(scenario *scenario, const names *known, const char *what, value pattern)
{
    if (!pattern.node || !pattern.text || names_find(known, pattern.text) != NOT_FOUND)
        return;
    EACH (const char *const, name, *known) {
        if (**name && glob_matches(pattern.text, *name))
            return;
    }
    report_unknown(scenario, known, what, pattern);
}

static group find_members(scenario *scenario, const char *pattern)
{
    const names *known = &scenario->observer_names;
    ARRAY(size_t) members = {0};
    size_t named = pattern ? names_find(known, pattern) : NOT_FOUND;
    if (named != NOT_FOUND)
        APPEND(members) = named;
    for (size_t i = 0; named == NOT_FOUND && i < known->count; i++) {
        if (!pattern || glob_matches(pattern, known->items[i]))
            APPEND(members) = i;
    }
    group found = {arena_copy(&scenario->arena, members.items, members.count, sizeof(size_t)),
                   members.count};
    free(members.items);
    return found;
}

group observers_matching(scenario *scenario, value pattern)
{
    size_t number = names_add(&scenario->patterns, pattern.node ? pattern.text : "");
    if (number == scenario->groups.count) {
        group made = find_members(scenario, pattern.text);
        APPEND(scenario->groups) = made;
    }
    group found = scenario->groups.items[number];
    if (pattern.node && found.count == 0 && is_glob(pattern.text))
        mistake(&scenario->document, pattern.node, "\"%s\" matches no observer", pattern.text);
    else if (found.count == 0)
        look_up(scenario, &scenario->observer_names, "observer", pattern);
    return found;
}

static int by_index(const void *a, const void *b)
{
    return ORDER(*(const size_t *)a, *(const size_t *)b);
}

bool group_has(group group, size_t observer)
{
    return group.count && bsearch(&observer, group.members, group.count, sizeof observer, by_index);
}
