/* From a name or a glob to what it stands for. */
#include "tool/scenario/private.h"

#include <stdlib.h>

size_t candidate_number(scenario *scenario, value name)
{
    return look_up_name(&scenario->document, &scenario->candidate_names, "candidate", name);
}

uint32_t state_number(scenario *scenario, value name)
{
    const tuning *tuning = &scenario->tuning;
    size_t number = name.node ? names_find(&tuning->state_names, name.text) : 0;
    if (!name.node || state_of(tuning, number))
        return (uint32_t)number;
    guess guess = {.typed = name.text};
    for (size_t i = 1; state_of(tuning, i); i++)
        guess_offer(&guess, tuning->state_names.items[i]);
    unknown(&scenario->document, name.node, "state", &guess);
    return 0;
}

uint64_t map_tags_in(scenario *scenario, const value *list)
{
    return tags_in(&scenario->tuning.map_tags, &scenario->arena, &scenario->document, list);
}

const cJSON *first_key_from(const form *form, const cJSON *object, const char *except)
{
    arena arena = {0};
    loading forms = {.arena = &arena};
    key_list keys = keys_of(&forms, form);
    const cJSON *child = object->child;
    while (child &&
           (cJSON_IsNull(child) || !key_for(keys, child) || same_word(child->string, except)))
        child = child->next;
    loading_free(&forms);
    arena_free(&arena);
    return child;
}

uint64_t point_id(scenario *scenario, value name)
{
    size_t number = look_up_name(&scenario->document, &scenario->map.point_names, "point", name);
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
    look_up_name(&scenario->document, known, what, pattern);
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
        look_up_name(&scenario->document, &scenario->observer_names, "observer", pattern);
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
