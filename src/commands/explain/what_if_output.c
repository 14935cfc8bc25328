#include "commands/explain/what_if.h"

#include <math.h>

static spelled as_value(const variable *variable, double value)
{
    if (variable->flags & IE_FIELD_FLAG)
        return value > 0 ? (spelled){"true"} : (spelled){"false"};
    if (isinf(value) && !variable->words)
        return (spelled){"none"};
    return variable->flags & IE_FIELD_UNIT       ? as_score((float)value)
           : variable->flags & IE_FIELD_DURATION ? as_double(value / 1000)
           : variable->words                     ? as_rounded(value, 3)
                                                 : as_float((float)value);
}

static const char *unit_of(const variable *variable)
{
    return variable->flags & IE_FIELD_DURATION ? " s" : "";
}

static void say_what_if(text *out, const what_if *change)
{
    const variable *varied = &change->variable;
    text_print(out, "%s", varied->words ? varied->words : varied->name);
    if (varied->companion)
        text_print(out, " and %s", varied->companion->name);
    bool is_one = change->value == change->last;
    if (change->reach == REACH_BETWEEN && !is_one) {
        text_print(out, " from %s to %s%s",
                   as_value(varied, fmin(change->value, change->last)).text,
                   as_value(varied, fmax(change->value, change->last)).text, unit_of(varied));
    } else if (change->reach) {
        const char *onward = change->reach == REACH_LOWER ? " or lower" : " or higher";
        text_print(out, " %s%s%s%s", varied->words ? "" : "at ",
                   as_value(varied, change->value).text, unit_of(varied), is_one ? "" : onward);
    }
}

static void put_line(text *out, const what_ifs *found, const what_if *change)
{
    enum { WIDTH = 52 };
    const variable *varied = &change->variable;
    text words = {0};
    say_what_if(&words, change);
    bool has_value = change->reach && varied->kind != VARY_NEW_EVENT;
    text_put(out, "  ");
    text_pad(out, text_string(&words), has_value || found->was_selected ? WIDTH : 0);
    text_style(out, DIM);
    double was = varied->words ? floor(change->was * 1000 + 0.5) / 1000 : change->was;
    if (has_value)
        text_print(out, "  now %s%s", as_value(varied, was).text, unit_of(varied));
    if (found->was_selected)
        text_print(out, "%s then %s", has_value ? ";" : " ",
                   (found->is_of_a_pick ? or_nothing : or_nobody)(change->selects));
    text_style(out, PLAIN);
    text_put(out, "\n");
    text_free(&words);
}

void show_what_ifs(text *out, const char *candidate, const what_ifs *found)
{
    text words = {0};
    const char *any = found->list.count ? "Any one of these" : "No single change";
    const char *end = found->list.count ? ":" : ".";
    if (found->why_untried)
        text_put(&words, found->why_untried);
    else if (!found->is_of_a_pick)
        text_print(&words, "%s would have %s %s the target at this step%s", any,
                   found->was_selected ? "cost" : "made", candidate, end);
    else if (found->was_selected)
        text_print(&words, "%s would have changed this pick%s", any, end);
    else
        text_print(&words, "%s would have made %s the pick%s", any, candidate, end);
    put_paragraph(out, "", &words);
    EACH (const what_if, change, found->list)
        put_line(out, found, change);
    if (found->values_skipped && !found->why_untried)
        text_print(out, "The map's history is long, so only one round value in %zu was tried.\n",
                   found->values_skipped + 1);
}

void put_what_ifs_json(json_writer *json, const what_ifs *found)
{
    static const char *const reaches[] = {NULL, "lower", "higher", "between"};
    json_list(json, "what_ifs");
    EACH (const what_if, change, found->list) {
        const variable *varied = &change->variable;
        text words = {0};
        json_object(json_newline(json), NULL);
        json_string(json, "of",
                    varied->words         ? "inputs"
                    : found->is_of_a_pick ? "search"
                                          : "profile");
        json_string(json, "name", varied->name);
        json_string(json, "with", varied->companion ? varied->companion->name : NULL);
        json_string(json, "reach", reaches[change->reach]);
        if (change->reach) {
            json_raw(json, "value", as_value(varied, change->value).text);
            json_raw(json, "last", as_value(varied, change->last).text);
        }
        json_string(json, "selects", change->selects);
        say_what_if(&words, change);
        json_words(json, "words", &words);
        json_close(json);
    }
    json_close(json);
}
