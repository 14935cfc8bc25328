/* Where the agents of two sides pick differently. */
#include "commands/diff/private.h"

void comparison_add_picks(comparison *found, const record_pair *pair)
{
    compared_agent *agent = &AT(found->agents, pair->subject);
    agent->name = names_keep(&found->pool, pair->either->note->agent);
    if (!agent->part)
        agent->from_ms = pair->when.ms;
    agent->part = pair->when.part;
    for (int side = 0; side < SIDES; side++) {
        const note *pick = pair->records[side] ? pair->records[side]->note : NULL;
        if (pick)
            APPEND(agent->picks[side]) =
                (kept_pick){pick->time_ms, names_keep(&found->pool, pick->point), pick->best.score};
    }
}

void compare_picks(comparison *found)
{
    EACH (compared_agent, agent, found->agents) {
        size_t a = agent->picks[SIDE_A].count, b = agent->picks[SIDE_B].count;
        const kept_pick *of_a = agent->picks[SIDE_A].items, *of_b = agent->picks[SIDE_B].items;
        size_t pairs = a > b ? a : b;
        for (size_t i = 0; i < pairs; i++) {
            bool agree = i < a && i < b && of_a[i].point == of_b[i].point &&
                         of_a[i].time_ms == of_b[i].time_ms;
            if (!agree && !agent->differing++)
                agent->first_differing = i;
        }
        found->picks += pairs;
        found->differing_picks += agent->differing;
    }
}

static void show_agent(text *out, const comparison *found, const compared_agent *agent)
{
    text_print(out, "  %s, from pick %zu%s:\n", agent->name ? agent->name : "(no agent)",
               agent->first_differing + 1, in_part(found, agent->part).text);
    for (int side = 0; side < SIDES; side++) {
        const kept_pick *pick = first_differing_pick(agent, side);
        text_print(out, "    %c  ", 'A' + side);
        if (!pick)
            text_put(out, "no more picks\n");
        else if (pick->point)
            text_print(out, "%s at %s s, scoring %.2f\n", pick->point,
                       as_seconds(pick->time_ms).text, pick->score);
        else
            text_print(out, "nothing at %s s\n", as_seconds(pick->time_ms).text);
    }
    if (same_text(agent->cause, UNKNOWN_CAUSE))
        return;
    size_t setting = names_find(&found->setting_names, agent->cause);
    text words = {0};
    text_print(&words, "because of %s", agent->cause);
    if (setting != NOT_FOUND)
        text_print(&words, ": %s in A, %s in B", found->settings.items[setting].values[SIDE_A],
                   found->settings.items[setting].values[SIDE_B]);
    put_paragraph(out, "    ", &words);
}

void show_picks(text *out, const comparison *found, bool all)
{
    enum { AGENTS_SHOWN = 10 };
    if (!found->picks)
        return;
    text_put(out, "\n");
    if (found->picks_are_recorded)
        print_styled(out, CAUTION,
                     "The map was not compared, since no setting of the search differs.");
    else if (found->differing_picks)
        print_styled(out, BAD, "On the map, they differ at %zu of %zu pick%s.",
                     found->differing_picks, found->picks, plural(found->picks));
    else
        print_styled(out, GOOD, "On the map, they make the same %zu pick%s.", found->picks,
                     plural(found->picks));
    text_put(out, "\n");
    if (found->picks_are_asked_again)
        text_put(out, "A recording's picks are asked again from where its agents really stood.\n");
    if (found->differing_picks && found->first_on_map.type)
        show_difference(out, found, "The maps first part ", &found->first_on_map);
    size_t differing = 0;
    EACH (const compared_agent, agent, found->agents) {
        if (agent->differing && (differing++ < AGENTS_SHOWN || all))
            show_agent(out, found, agent);
    }
    if (differing > AGENTS_SHOWN && !all)
        text_print(out, "  and %zu more; --all lists them\n", differing - AGENTS_SHOWN);
}
