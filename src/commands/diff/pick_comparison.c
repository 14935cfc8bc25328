#include "commands/diff/pick_comparison.h"

#include <stdlib.h>

/* A pick's line without its results, so that what is left is what it was asked. */
static void add_input(text *inputs, fields *line, bool is_a_pick)
{
    const char *before = "{";
    EACH (const field, own, *line) {
        if (key_is(own, "bumped") || key_is(own, "points") ||
            (is_a_pick &&
             (key_is(own, "point") || key_is(own, "score") || key_is(own, "strongest"))))
            continue;
        text_put(inputs, before);
        text_add(inputs, own->key - 1, (size_t)(own->value - own->key) + own->length + 1);
        before = ",";
    }
    text_put(inputs, "}\n");
}

static const char *unmatched(pick_comparison *found, int side)
{
    return text_string(&found->inputs[side]) + found->matched[side];
}

/* At the end, a line that only one side has is a difference too. */
static void match_inputs(pick_comparison *found, bool at_the_end)
{
    while (!found->cause.type) {
        const char *a = unmatched(found, 0), *b = unmatched(found, 1);
        size_t lengths[2] = {strcspn(a, "\n"), strcspn(b, "\n")};
        if (at_the_end ? !*a && !*b : !*a || !*b)
            return;
        if (lengths[0] != lengths[1] || memcmp(a, b, lengths[0]) != 0)
            found->cause =
                find_field_difference(arena_text(&found->pool.arena, a, lengths[0]),
                                      arena_text(&found->pool.arena, b, lengths[1]), &found->pool);
        for (int side = 0; side < 2; side++) {
            found->matched[side] += lengths[side] + 1;
            if (found->matched[side] >= found->inputs[side].size)
                found->matched[side] = found->inputs[side].size = 0;
        }
    }
}

static void keep_pick(pick_comparison *found, int side, const map_note *note)
{
    size_t number = names_add(&found->agent_names, note->agent ? note->agent : "");
    compared_agent *agent = &AT(found->agents, number);
    agent->name = found->agent_names.items[number];
    APPEND(agent->picks[side]) =
        (kept_pick){note->time_ms, names_keep(&found->pool, note->point), note->best.score};
}

void compare_map_note(pick_comparison *found, int side, fields *line, bool shown)
{
    map_note_type type = map_note_type_of(line);
    found->has_map[side] |= type == NOTE_MAP;
    /* The reader would keep tag names that belong to a run. */
    found->reader.tags.count = 0;
    if (type == NOTE_BEST && shown)
        keep_pick(found, side, read_map_note(&found->reader, line));
    if (type == NOTE_NOT_THE_MAPS || type == NOTE_FACTORS || found->cause.type)
        return;
    add_input(&found->inputs[side], line, type == NOTE_BEST);
    match_inputs(found, false);
}

static void keep_shared_picks(compared_agent *agent, const comparison *steps)
{
    for (int side = 0; side < SIDES; side++) {
        /* --observer takes out an agent's picks along with the other observers. */
        if (steps->sides[side].gaps[GAP_OBSERVER].steps && !agent->picks[!side].count)
            agent->picks[side].count = 0;
    }
    for (int side = 0; side < SIDES; side++) {
        size_t kept = 0;
        EACH (const kept_pick, pick, agent->picks[side]) {
            if (pick->time_ms >= steps->from_ms && pick->time_ms <= steps->to_ms)
                agent->picks[side].items[kept++] = *pick;
        }
        agent->picks[side].count = kept;
    }
}

static void pair_picks(compared_agent *agent)
{
    size_t a = agent->picks[0].count, b = agent->picks[1].count;
    agent->pairs = a > b ? a : b;
    for (size_t i = agent->pairs; i-- > 0;) {
        if (i < a && i < b && agent->picks[0].items[i].point == agent->picks[1].items[i].point &&
            agent->picks[0].items[i].time_ms == agent->picks[1].items[i].time_ms)
            continue;
        agent->differing++;
        agent->first_differing = i;
    }
}

void pick_comparison_finish(pick_comparison *found, const comparison *steps)
{
    match_inputs(found, true);
    if (!found->has_map[0] || !found->has_map[1] || steps->from_ms > INT64_MIN)
        found->cause = (field_difference){0};
    EACH (compared_agent, agent, found->agents) {
        keep_shared_picks(agent, steps);
        pair_picks(agent);
        found->pairs += agent->pairs;
        found->differing += agent->differing;
    }
}

void pick_comparison_free(pick_comparison *found)
{
    for (int side = 0; side < 2; side++) {
        EACH (compared_agent, agent, found->agents)
            free(agent->picks[side].items);
        text_free(&found->inputs[side]);
    }
    free(found->agents.items);
    map_note_reader_free(&found->reader);
    names_free(&found->agent_names);
    names_free(&found->pool);
}
