#include "commands/diff/pick_differences.h"
#include "tool/words/words.h"

#include <inttypes.h>

enum { AGENTS_SHOWN = 10 };

static const kept_pick *first_differing(const compared_agent *agent, int side)
{
    size_t place = agent->first_differing;
    return place < agent->picks[side].count ? &agent->picks[side].items[place] : NULL;
}

static void show_agent(text *out, const compared_agent *agent)
{
    text_print(out, "  %s, from pick %zu:\n", *agent->name ? agent->name : "(no agent)",
               agent->first_differing + 1);
    for (int side = 0; side < 2; side++) {
        const kept_pick *pick = first_differing(agent, side);
        text_print(out, "    %c  ", 'A' + side);
        if (!pick)
            text_put(out, "no more picks\n");
        else if (pick->point)
            text_print(out, "%s at %s s, scoring %.2f\n", pick->point,
                       as_seconds(pick->time_ms).text, pick->score);
        else
            text_print(out, "nothing at %s s\n", as_seconds(pick->time_ms).text);
    }
}

void show_pick_differences(text *out, const pick_comparison *found, bool all)
{
    if (!found->pairs)
        return;
    text_put(out, "\n");
    text_style(out, found->of_one_recording ? CAUTION : found->differing ? BAD : GOOD);
    if (found->of_one_recording)
        text_put(out, "The map was not compared, since a recording's picks are not made again.");
    else if (found->differing)
        text_print(out, "On the map, they differ at %zu of %zu pick%s.", found->differing,
                   found->pairs, plural(found->pairs));
    else
        text_print(out, "On the map, they make the same %zu pick%s.", found->pairs,
                   plural(found->pairs));
    text_style(out, PLAIN);
    text_put(out, "\n");
    if (found->differing && found->cause.type) {
        text words = {0};
        text_put(&words, "The maps first part ");
        say_field_difference(&words, &found->cause, "A", "B");
        text_put(&words, ".");
        put_paragraph(out, "", &words);
    }
    size_t differing = 0;
    EACH (const compared_agent, agent, found->agents) {
        if (agent->differing && (differing++ < AGENTS_SHOWN || all))
            show_agent(out, agent);
    }
    if (differing > AGENTS_SHOWN && !all)
        text_print(out, "  and %zu more; --all lists them\n", differing - AGENTS_SHOWN);
}

static void put_side_json(text *out, const compared_agent *agent, int side)
{
    const kept_pick *pick = first_differing(agent, side);
    text_print(out, ",\"%c\":%s", 'a' + side, pick ? "" : "null");
    if (!pick)
        return;
    text_print(out, "{\"t_ms\":%" PRId64 ",\"point\":", pick->time_ms);
    put_json(out, pick->point);
    text_put(out, ",\"score\":");
    put_json_number(out, pick->score);
    text_put(out, "}");
}

void put_pick_differences_json(text *out, const pick_comparison *found)
{
    if (!found->pairs || found->of_one_recording)
        return;
    text_print(out, ",\"picks\":%zu,\"differing_picks\":%zu,\"agents\":[", found->pairs,
               found->differing);
    const char *before = "";
    EACH (const compared_agent, agent, found->agents) {
        if (!agent->differing)
            continue;
        text_print(out, "%s{\"agent\":", before);
        put_json(out, *agent->name ? agent->name : NULL);
        text_print(out, ",\"differing\":%zu,\"first\":%zu", agent->differing,
                   agent->first_differing + 1);
        put_side_json(out, agent, 0);
        put_side_json(out, agent, 1);
        text_put(out, "}");
        before = ",";
    }
    text_put(out, "]");
}
