#include "tool/outcomes/expect.h"

static int64_t first_ms(const expectation *e)
{
    return ms_or(e->at, ms_or(e->from, INT64_MIN));
}

static int64_t last_ms(const expectation *e)
{
    return ms_or(e->at, ms_or(e->to, INT64_MAX));
}

static const char *own_copy(const names *known, const char *name)
{
    return name ? known->items[names_find(known, name)] : NULL;
}

static bool is_tested(const scenario *scenario, const expectation *e, size_t agent)
{
    return agent > 0 &&
           (e->agent.node ? name_fits(e->agent.text, scenario->map.agent_names.items[agent])
                          : !e->state.node || agent <= scenario->roamers.count);
}

static void test_pick(agent_progress *own, verdict *verdict, size_t agent)
{
    const expectation *e = verdict->expected;
    count_instead(&own->picks, own->point, 1);
    own->has_picked_it |= name_fits(e->picks.text, own->point);
    if (e->never_picks.node && name_fits(e->never_picks.text, own->point))
        verdict_miss(verdict, CLAUSE_NEVER_PICKS, agent, own->picked_ms, own->point, 0);
}

static void test_state(const agent_progress *own, verdict *verdict, size_t agent, int64_t time_ms)
{
    const expectation *e = verdict->expected;
    if (e->state.node && !name_fits(e->state.text, own->state))
        verdict_miss(verdict, CLAUSE_STATE, agent, time_ms, own->state, 0);
}

/* The state that it brings into the span counts, unless that ends just as the span begins. */
static void enter_span(agent_progress *own, verdict *verdict, size_t agent)
{
    const expectation *e = verdict->expected;
    if (!own->is_in_span && e->from.node)
        test_state(own, verdict, agent, e->from.ms);
    own->is_in_span = true;
}

void test_map_note(const scenario *scenario, agent_progress *agents, verdict *verdict,
                   const note *note)
{
    const expectation *e = verdict->expected;
    const map_spec *map = &scenario->map;
    size_t agent = note->agent ? names_find(&map->agent_names, note->agent) : NOT_FOUND;
    if (agent == NOT_FOUND || !is_tested(scenario, e, agent) || note->time_ms > last_ms(e))
        return;
    agent_progress *own = &agents[agent];
    if (note->type == NOTE_BEST) {
        own->has_picked = true;
        own->point = own_copy(&map->point_names, note->point);
        own->picked_ms = note->time_ms;
        if (!e->at.node && note->time_ms >= first_ms(e))
            test_pick(own, verdict, agent);
    } else if (note->type == NOTE_ROAM &&
               (note->roam.event == ROAM_BEGAN || roam_has_ended(note->roam.event))) {
        if (note->time_ms > first_ms(e))
            enter_span(own, verdict, agent);
        own->state = own_copy(&scenario->tuning.state_names, note->roam.state);
        if (own->is_in_span)
            test_state(own, verdict, agent, note->time_ms);
    }
}

void finish_map_test(const scenario *scenario, agent_progress *agents, verdict *verdict)
{
    const expectation *e = verdict->expected;
    for (size_t agent = 0; agent < scenario->map.agent_names.count; agent++) {
        agent_progress *own = &agents[agent];
        if (!is_tested(scenario, e, agent))
            continue;
        if (!own->is_in_span)
            test_state(own, verdict, agent,
                       ms_or(e->at, ms_or(e->from, ms_or(scenario->clock.start, 0))));
        if (e->at.node && own->has_picked)
            test_pick(own, verdict, agent);
        clause missed = own->has_picked && e->at.node ? CLAUSE_PICKS_NOW : CLAUSE_PICKS;
        if (e->picks.node && !own->has_picked_it &&
            verdict_miss(verdict, missed, agent, own->picked_ms, own->point, own->has_picked))
            verdict->instead = own->picks;
    }
}
