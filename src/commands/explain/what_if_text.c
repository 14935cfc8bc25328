#include "commands/explain/what_if_text.h"
#include "tool/words/words.h"

#include <math.h>

static const struct {
    const char *key, *words;
} levers[LEVER_KINDS] = {
    [LEVER_ATTRACTION] = {"attraction", "attraction"},
    [LEVER_SALIENCE] = {"salience", "salience"},
    [LEVER_PERCEPTION] = {"perception", "perception"},
    [LEVER_EVENT_STRENGTH] = {"event_strength", "its event's strength"},
    [LEVER_NEW_EVENT] = {"new_event", "an event now, of strength"},
    [LEVER_PRIORITY] = {"priority", "priority"},
    [LEVER_DISTANCE] = {"distance", "distance"},
    [LEVER_MAX_DISTANCE] = {"max_distance", "max_distance"},
    [LEVER_ENABLED] = {"enabled", "being enabled"},
    [LEVER_ADMITTED] = {"admitted", "a context that admits its tags"},
    [LEVER_FACING] = {"facing", "the observer facing it"},
};

static bool is_a_setting(lever lever)
{
    return lever.kind <= LEVER_FALLBACK;
}

static void put_lever_name(text *out, const step *step, lever lever, const tag_table *tags)
{
    if (lever.kind == LEVER_FIELD)
        text_put(out, lever.field->name);
    else if (lever.kind == LEVER_AFFINITY)
        text_print(out, "contexts.%s.affinity.%s", step->context, tags->names[lever.tag]);
    else if (lever.kind == LEVER_FALLBACK)
        text_print(out, "contexts.%s.fallback_affinity", step->context);
    else
        text_put(out, levers[lever.kind].key);
}

static spelled as_number(lever lever, double value)
{
    if (lever.field ? (lever.field->flags & IE_FIELD_UNIT) != 0 : lever.kind < LEVER_PRIORITY)
        return as_score((float)value);
    return lever.field ? as_field_value(lever.field, value) : as_rounded(value, 3);
}

static const char *unit_of(lever lever)
{
    return lever.field && (lever.field->flags & IE_FIELD_DURATION) ? " s" : "";
}

static void say_what_if(text *out, const step *step, const what_if *change, const tag_table *tags)
{
    lever lever = change->lever;
    if (is_a_setting(lever))
        put_lever_name(out, step, lever, tags);
    else
        text_put(out, levers[lever.kind].words);
    if (lever.companion)
        text_print(out, " and %s", lever.companion->name);
    bool rises = change->value < change->last, is_one = change->value == change->last;
    if (change->reach == REACH_BETWEEN && !is_one) {
        text_print(out, " from %s to %s%s",
                   as_number(lever, rises ? change->value : change->last).text,
                   as_number(lever, rises ? change->last : change->value).text, unit_of(lever));
    } else if (change->reach) {
        const char *onward = change->reach == REACH_LOWER ? " or lower" : " or higher";
        text_print(out, " %s%s%s%s", is_a_setting(lever) ? "at " : "",
                   as_number(lever, change->value).text, unit_of(lever), is_one ? "" : onward);
    }
}

static void put_line(text *out, const step *step, const what_ifs *found, const what_if *change,
                     const tag_table *tags)
{
    enum { WIDTH = 52 };
    lever lever = change->lever;
    text words = {0};
    say_what_if(&words, step, change, tags);
    bool has_value = change->reach && lever.kind != LEVER_NEW_EVENT;
    text_put(out, "  ");
    text_pad(out, text_string(&words), has_value || found->was_selected ? WIDTH : 0);
    text_style(out, DIM);
    double was = is_a_setting(lever) ? change->was : floor(change->was * 1000 + 0.5) / 1000;
    if (has_value)
        text_print(out, "  now %s%s", as_number(lever, was).text, unit_of(lever));
    if (found->was_selected)
        text_print(out, "%s then %s", has_value ? ";" : " ", or_nobody(change->selects));
    text_style(out, PLAIN);
    text_put(out, "\n");
    text_free(&words);
}

void show_what_ifs(text *out, const step *step, const char *candidate, const what_ifs *found,
                   const tag_table *tags)
{
    text words = {0};
    if (found->breaks_the_rules)
        text_put(&words, "The recorded decision is not the one that the rules give, so no change "
                         "was tried. `interest audit` says more.");
    else
        text_print(&words, "%s would have %s %s the target at this step%s",
                   found->list.count ? "Any one of these" : "No single change",
                   found->was_selected ? "cost" : "made", candidate, found->list.count ? ":" : ".");
    put_paragraph(out, "", &words);
    EACH (const what_if, change, found->list)
        put_line(out, step, found, change, tags);
}

void put_what_ifs_json(text *out, const step *step, const what_ifs *found, const tag_table *tags)
{
    static const char *const reaches[] = {NULL, "lower", "higher", "between"};
    text_put(out, "[");
    EACH (const what_if, change, found->list) {
        lever lever = change->lever;
        text words = {0};
        put_text_member(out, change == found->list.items ? "\n    {" : ",\n    {", "of",
                        is_a_setting(lever) ? "profile" : "inputs");
        put_lever_name(&words, step, lever, tags);
        put_words_member(out, "name", &words);
        put_name_member(out, "with", lever.companion ? lever.companion->name : NULL);
        put_name_member(out, "reach", reaches[change->reach]);
        if (change->reach)
            text_print(out, ", \"value\": %s, \"last\": %s", as_number(lever, change->value).text,
                       as_number(lever, change->last).text);
        put_name_member(out, "selects", change->selects);
        say_what_if(&words, step, change, tags);
        put_words_member(out, "words", &words);
        text_put(out, "}");
    }
    text_put(out, "]");
}
