/* Roamers, what sends them into states, and the observers that walk with them. */
#include "tool/scenario/private.h"

/* A plain name spares a search of every roamer, here and each time that it is sent. */
static void narrow_to_named_roamer(const scenario *scenario, state_change *change)
{
    const char *pattern = change->agent.text;
    size_t agent =
        pattern && !is_glob(pattern) ? names_find(&scenario->map.agent_names, pattern) : NOT_FOUND;
    bool is_a_roamer = agent <= scenario->roamers.count;
    change->first = is_a_roamer ? agent - 1 : 0;
    change->end = is_a_roamer ? agent : scenario->roamers.count;
}

void resolve_state_change(scenario *scenario, state_change *change, const cJSON *node)
{
    const roamer *roamers = scenario->roamers.items;
    change->state_number = state_number(scenario, change->state);
    if (has_too_many_mistakes(&scenario->document))
        return;
    narrow_to_named_roamer(scenario, change);
    for (size_t i = change->first; i < change->end; i++) {
        if (is_sent(change, &roamers[i]))
            return;
    }
    if (!change->agent.node) {
        mistake(&scenario->document, node, "there is no roamer to go into this state");
        return;
    }
    guess guess = {.typed = change->agent.text};
    EACH (const roamer, roamer, scenario->roamers)
        guess_offer(&guess, roamer->name.text);
    unknown(&scenario->document, change->agent.node, "roamer", &guess);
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

static void resolve_resume(scenario *scenario, struct resume_spec *resume, int64_t start_ms)
{
    document *document = &scenario->document;
    int64_t began_ms = ms_or(resume->began, start_ms);
    if (resume->heading_for.node && resume->arrived.node)
        mistake(document, resume->arrived.node, "give \"heading_for\" or \"arrived\", not both");
    else if (began_ms > start_ms)
        unexpected(document, resume->began.node, "the roamer's start, %s s, or earlier",
                   as_seconds(start_ms).text);
    else if (resume->arrived.node &&
             (resume->arrived.ms < began_ms || resume->arrived.ms > start_ms))
        unexpected(document, resume->arrived.node,
                   "%s to %s s: from when the roam began to the roamer's start",
                   as_seconds(began_ms).text, as_seconds(start_ms).text);
    resume->heading_for.id = point_id(scenario, resume->heading_for);
    resume->previous.id = point_id(scenario, resume->previous);
}

static void resolve_roamer(scenario *scenario, roamer *roamer)
{
    document *document = &scenario->document;
    int64_t start_ms = cadence_of(scenario, 0).start_ms;
    tuning_layer layer = own_layer(scenario);
    roam_tuning *keys = add_roamer(&scenario->tuning, roamer->name.text);
    apply_roam_spec(&scenario->tuning, &layer, &roamer->own, keys);
    keys->state = roamer->state.text;
    roamer->first_state = state_number(scenario, roamer->state);
    const cJSON *own = keys->state ? first_key_from(&a_roam, roamer->own.node, "speed") : NULL;
    if (own)
        mistake(document, own, "this roamer begins in the state \"%s\", so put this key there",
                keys->state);
    resolve_resume(scenario, &roamer->resume, ms_or(roamer->start, start_ms));
    if (ms_or(roamer->start, start_ms) < start_ms && !roamer->resume.node)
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
    apply_fields(on_lost_fields, ON_LOST_FIELD_COUNT, lost->fields,
                 add_on_lost(&scenario->tuning, observer->name.text));
    if (!lost->sends.agent.node)
        lost->sends.agent.text = observer->name.text;
    if (lost->sends.state.node)
        resolve_state_change(scenario, &lost->sends, lost->sends.state.node);
    else if (lost->sends.agent.node)
        mistake(&scenario->document, lost->node, "this needs a \"state\" for its agent to go into");
}

void resolve_roamers(scenario *scenario, const tuning_layers *layers)
{
    map_spec *map = &scenario->map;
    /* The tuning file has its say first, so that the scenario's own keys go over it. */
    EACH (const roamer, roamer, scenario->roamers)
        add_roamer(&scenario->tuning, roamer->name.text);
    EACH (const observer, observer, scenario->observers) {
        if (observer->on_lost.node)
            add_on_lost(&scenario->tuning, observer->name.text);
    }
    apply_agents(&scenario->tuning, layers);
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
