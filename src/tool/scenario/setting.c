#include "tool/scenario/scenario.h"

#include <string.h>

static bool parse_context_setting(const char *name, arena *arena, setting *parsed)
{
    static const char start[] = "contexts.", middle[] = ".affinity.";
    if (!starts_with(name, start))
        return false;
    name += strlen(start);
    const char *end = strstr(name, middle);
    if (end)
        parsed->tag = end + strlen(middle);
    else if (!(end = strrchr(name, '.')) || !same_word(end + 1, "fallback_affinity"))
        return false;
    parsed->context = arena_text(arena, name, (size_t)(end - name));
    return true;
}

static const char *profile_field_word(int index)
{
    return index < IE_FIELD_COUNT ? ie_fields[index].name : NULL;
}

bool setting_parse(const char *name, arena *arena, setting *parsed, text *problem)
{
    guess guess = {0};
    *parsed = (setting){0};
    for (const char *rest = name; rest;) {
        guess = (struct guess){.typed = rest};
        int field = find_word(profile_field_word, &guess);
        if (field >= 0 || parse_context_setting(rest, arena, parsed)) {
            parsed->field = field >= 0 ? &ie_fields[field] : NULL;
            parsed->profile =
                rest > name ? arena_text(arena, name, (size_t)(rest - name - 1)) : NULL;
            return true;
        }
        rest = strchr(rest, '.');
        rest = rest ? rest + 1 : NULL;
    }
    text_print(problem, "unknown setting \"%s\"", name);
    guess_tell(&guess, problem);
    if (!guess.best)
        text_put(problem, "; expected a profile field such as release, "
                          "contexts.NAME.affinity.TAG or contexts.NAME.fallback_affinity");
    text_put(problem, "\n");
    return false;
}

bool setting_parse_value(const setting *setting, const char *written, double *value, text *problem)
{
    static const ie_field affinity = {.name = "an affinity",
                                      .flags = IE_FIELD_UNIT,
                                      .problem = "an affinity must be from 0 to 1"};
    const ie_field *field = setting->field ? setting->field : &affinity;
    bool is_duration = field->flags & IE_FIELD_DURATION;
    int64_t ms = 0;
    if (is_duration ? !parse_time(written, &ms) : !parse_number(written, value))
        return complain(problem, "found \"%s\" for %s, expected %s", written, field->name,
                        is_duration ? TIME_FORMS : "a number such as 0.5");
    if (is_duration)
        *value = (double)ms;
    return ie_field_allows(field, to_float(*value)) ||
           complain(problem, "%s, not %s", field->problem, written);
}

bool setting_apply(const setting *setting, double value, draft *draft, tag_table *tags)
{
    if (setting->field) {
        ie_field_set(setting->field, &draft->fields, value);
        return true;
    }
    for (size_t i = 0; i < draft->contexts.count; i++) {
        unsigned bit;
        if (!same_text(draft->context_names.items[i], setting->context))
            continue;
        if (setting->tag)
            return tag_bit(tags, setting->tag, &bit) &&
                   ie_context_set_affinity(&draft->contexts.items[i], bit, (float)value) == IE_OK;
        draft->contexts.items[i].fallback_affinity = (float)value;
        return true;
    }
    return false;
}
