/* Picks, the states that roamers go through, and the observers that walk with them. */
#include "tool/scenario/resolve.h"

static ie_consideration consideration_from(scenario *scenario, const consideration_spec *spec)
{
    ie_consideration c = ie_consideration_default();
    c.input = (uint8_t)spec->input.word;
    c.curve = (uint8_t)spec->curve.word;
    c.invert = spec->invert.flag;
    c.position = spec->position.vector;
    c.up = scenario->world.up.word == UP_Y ? (ie_vector){0, 1, 0} : (ie_vector){0, 0, 1};
    c.min = number_or(spec->min, c.min);
    c.max = number_or(spec->max, c.max);
    c.exponent = number_or(spec->exponent, c.exponent);
    c.threshold = number_or(spec->threshold, c.threshold);
    c.steepness = number_or(spec->steepness, c.steepness);
    c.midpoint = number_or(spec->midpoint, c.midpoint);
    if (ie_consideration_problem(&c))
        mistake(&scenario->document, spec->node, "%s", ie_consideration_problem(&c));
    else if (c.input == IE_INPUT_DISTANCE_FROM && !spec->position.node)
        mistake(&scenario->document, spec->node, "this needs a \"position\" to measure from");
    return c;
}

void resolve_query(scenario *scenario, query_spec *spec)
{
    ie_query *query = &spec->query;
    *query = ie_query_default();
    query->range = number_or(spec->range, query->range * units_per_meter(scenario));
    query->tags = map_tags_in(scenario, &spec->tags);
    query->ignore_strength = spec->ignore_strength.flag;
    uint64_t *ids = arena_allocate(&scenario->arena, spec->exclude.count, sizeof *ids);
    EACH (const value, name, spec->exclude)
        ids[query->exclude_count++] = point_id(scenario, *name);
    query->exclude = ids;
    ie_consideration *all =
        arena_allocate(&scenario->arena, spec->considerations.count, sizeof *all);
    EACH (const consideration_spec, one, spec->considerations)
        all[query->consideration_count++] = consideration_from(scenario, one);
    query->considerations = all;
    if (query->consideration_count > IE_MAX_CONSIDERATIONS)
        unexpected(&scenario->document, spec->considerations.node, "at most %d",
                   IE_MAX_CONSIDERATIONS);
}

static void resolve_range(scenario *scenario, value one, value range, int64_t *min_ms,
                          int64_t *max_ms)
{
    const value *ends = range.items;
    if (one.node) {
        *min_ms = *max_ms = one.ms;
    } else if (range.node && (range.count != 2 || ends[0].ms > ends[1].ms || ends[1].ms == 0)) {
        unexpected(&scenario->document, range.node,
                   "a time, or the shortest and the longest, such as [1, 3]");
    } else if (range.node) {
        *min_ms = ends[0].ms;
        *max_ms = ends[1].ms;
    }
}

static void resolve_roam(scenario *scenario, roam_spec *roam)
{
    ie_roam_options *options = &roam->options;
    *options = ie_roam_options_default();
    resolve_query(scenario, &roam->picks);
    resolve_range(scenario, roam->duration, roam->duration_range, &options->duration_min_ms,
                  &options->duration_max_ms);
    resolve_range(scenario, roam->linger, roam->linger_range, &options->linger_min_ms,
                  &options->linger_max_ms);
    options->stray = roam->stray.number;
    options->claim = roam->claim.flag;
    if (roam->then.node)
        options->then = (uint32_t)names_add(&scenario->map.state_names, roam->then.text);
}

static uint32_t state_called(scenario *scenario, value name)
{
    guess guess = {.typed = name.text};
    size_t number = names_find(&scenario->map.state_names, name.text);
    if (number <= scenario->map.states.count)
        return (uint32_t)number;
    EACH (const roam_spec, state, scenario->map.states)
        guess_offer(&guess, state->node->string);
    unknown(&scenario->document, name.node, "state", &guess);
    return 0;
}

/* A plain name spares a search of every roamer, here and each time that it is summoned. */
static void narrow_summons(const scenario *scenario, summons *summons)
{
    const char *pattern = summons->agent.text;
    size_t agent =
        pattern && !is_glob(pattern) ? names_find(&scenario->map.agent_names, pattern) : NOT_FOUND;
    bool is_a_roamer = agent <= scenario->roamers.count;
    summons->first = is_a_roamer ? agent - 1 : 0;
    summons->end = is_a_roamer ? agent : scenario->roamers.count;
}

void resolve_summons(scenario *scenario, summons *summons, const cJSON *node)
{
    const roamer *roamers = scenario->roamers.items;
    summons->state_number = state_called(scenario, summons->state);
    if (has_too_many_mistakes(&scenario->document))
        return;
    narrow_summons(scenario, summons);
    for (size_t i = summons->first; i < summons->end; i++) {
        if (is_summoned(summons, &roamers[i]))
            return;
    }
    if (!summons->agent.node) {
        mistake(&scenario->document, node, "there is no roamer to go into this state");
        return;
    }
    guess guess = {.typed = summons->agent.text};
    EACH (const roamer, roamer, scenario->roamers)
        guess_offer(&guess, roamer->name.text);
    unknown(&scenario->document, summons->agent.node, "roamer", &guess);
}

static const cJSON *first_key_of_its_own(const roam_spec *own)
{
    const value given[] = {own->duration,      own->duration_range,
                           own->linger,        own->linger_range,
                           own->stray,         own->claim,
                           own->then,          own->picks.range,
                           own->picks.tags,    own->picks.ignore_strength,
                           own->picks.exclude, own->picks.considerations};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (given[i].node)
            return given[i].node;
    }
    return NULL;
}

/* An actor has a track even where none was written, which then has the actor's own node. */
static void give_body(scenario *scenario, observer *body, const roamer *roamer)
{
    if (body->wander.within || (body->position.node && body->position.node != body->node))
        mistake(&scenario->document, body->wander.within ? body->node : body->position.node,
                "\"%s\" is a roamer too, so its place is the roamer's", body->name.text);
    body->roamer = roamer;
}

/* An actor's candidate has its observer's name and node. */
static void show_roaming_actors(scenario *scenario)
{
    EACH (candidate, seen, scenario->candidates) {
        size_t number = names_find(&scenario->observer_names, seen->name.text);
        const observer *body = number == NOT_FOUND ? NULL : observer_at(scenario, number);
        if (body && body->roamer && body->node == seen->node)
            seen->body = body;
    }
}

static void resolve_roamer(scenario *scenario, roamer *roamer)
{
    document *document = &scenario->document;
    int64_t start_ms = cadence_of(scenario, 0).start_ms;
    resolve_roam(scenario, &roamer->own);
    if (roamer->state.node)
        roamer->first_state = state_called(scenario, roamer->state);
    if (roamer->state.node && first_key_of_its_own(&roamer->own))
        mistake(document, first_key_of_its_own(&roamer->own),
                "this roamer begins in the state \"%s\", so put this key there",
                roamer->state.text);
    if (ms_or(roamer->start, start_ms) < start_ms)
        unexpected(document, roamer->start.node, "the clock's start, %s s, or later",
                   as_seconds(start_ms).text);
    size_t number = names_find(&scenario->observer_names, roamer->name.text);
    if (number != NOT_FOUND)
        give_body(scenario, observer_at(scenario, number), roamer);
}

static void resolve_on_lost(scenario *scenario, observer *observer)
{
    on_lost *lost = &observer->on_lost;
    check_pattern(scenario, &scenario->candidate_names, "candidate", lost->target);
    if (!lost->summons.agent.node)
        lost->summons.agent.text = observer->name.text;
    if (lost->summons.state.node)
        resolve_summons(scenario, &lost->summons, lost->summons.state.node);
    else if (lost->summons.agent.node)
        mistake(&scenario->document, lost->node, "this needs a \"state\" for its agent to go into");
}

void resolve_roamers(scenario *scenario)
{
    map_spec *map = &scenario->map;
    EACH (const roam_spec, state, map->states)
        names_add(&map->state_names, state->node->string);
    EACH (roam_spec, state, map->states)
        resolve_roam(scenario, state);
    EACH (roamer, roamer, scenario->roamers) {
        size_t known = map->agent_names.count;
        if (names_add(&map->agent_names, roamer->name.text) < known)
            mistake(&scenario->document, roamer->name.node, "another roamer is called \"%s\" too",
                    roamer->name.text);
        resolve_roamer(scenario, roamer);
    }
    show_roaming_actors(scenario);
    EACH (observer, observer, scenario->observers) {
        if (observer->on_lost.node)
            resolve_on_lost(scenario, observer);
    }
}
