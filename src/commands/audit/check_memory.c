/* The audit's own account of an observer's memory: rests, grace and sightings. */
#include "commands/audit/auditor.h"

static bool has_event_since(const step *step, ie_rest rest)
{
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        const ie_candidate *c = &step->inputs.candidates[i];
        if (c->id == rest.id && c->event_strength > 0 && c->event_time_ms > rest.since_ms &&
            c->event_time_ms <= step->inputs.now_ms)
            return true;
    }
    return false;
}

void end_rests(due_memory *due, const step *step)
{
    int64_t look_away_ms = step->profile->prepared.profile.look_away_ms;
    ie_rest *resting = due->memory.resting;
    size_t kept = 0;
    for (size_t i = 0; i < IE_MAX_RESTING; i++) {
        ie_rest rest = resting[i];
        resting[i] = (ie_rest){0};
        int64_t length_ms = varied_duration(&step->inputs, rest.id, rest.since_ms, look_away_ms);
        if (rest.id && time_left(rest.since_ms, length_ms, step->inputs.now_ms) > 0 &&
            !has_event_since(step, rest))
            resting[kept++] = rest;
    }
}

static void perceive_target(ie_memory *memory, const step *step)
{
    size_t place = step_find_id(step, memory->target);
    memory->raw = step->decision.raw;
    memory->score = step->decision.score;
    if (place == NOT_FOUND)
        return;
    const ie_candidate *target = &step->inputs.candidates[place];
    memory->priority = target->priority;
    if (target->kind != IE_POINT)
        return;
    memory->sightings[1] = memory->sightings[0];
    memory->sightings[0] = (ie_sighting){target->position, step->inputs.now_ms};
    memory->sighting_count = memory->sighting_count ? 2 : 1;
}

static bool keeps_target(const due_memory *due, const step *step)
{
    const ie_decision *decision = &step->decision;
    /* Only within a step do ids always tell namesakes apart. */
    if (same_one(due->target, due->memory.target, step->named.previous, decision->previous))
        return decision->selected == decision->previous;
    return same_one(due->target, due->memory.target, step->named.target, decision->selected);
}

/* It follows what the step did, right or wrong, so that one fault is not told at every step. */
void remember_step(due_memory *due, const step *step, bool lost)
{
    const ie_decision *decision = &step->decision;
    ie_memory *memory = &due->memory;
    int64_t now_ms = step->inputs.now_ms;
    if (!keeps_target(due, step)) {
        ie_memory fresh = {.chosen_ms = decision->selected ? now_ms : 0,
                           .noticing = memory->noticing,
                           .noticing_ms = memory->noticing_ms,
                           .reacting_ms = memory->reacting_ms};
        size_t begun = decision->reason == IE_STARE_LIMIT, kept = begun;
        fresh.resting[0] = begun ? (ie_rest){memory->target, now_ms} : (ie_rest){0};
        for (size_t i = 0; i + begun < IE_MAX_RESTING; i++) {
            if (memory->resting[i].id != decision->selected)
                fresh.resting[kept++] = memory->resting[i];
        }
        *memory = fresh;
        /* When a reaction that is under way began is still not known. */
        due->unsure &= memory->noticing != 0;
        lost = false;
    }
    memory->target = decision->selected;
    memory->lost_ms = !lost ? 0 : memory->lost ? memory->lost_ms : now_ms;
    memory->lost = lost;
    if (memory->target && !lost)
        perceive_target(memory, step);
    memory->last_step_ms = now_ms;
    memory->has_stepped = true;
    due->target = step->named.target;
}

static ie_vector velocity_in(const ie_memory *memory)
{
    ie_sighting last = memory->sightings[0], before = memory->sightings[1];
    double seconds = (double)time_since(before.time_ms, last.time_ms) / 1000;
    if (memory->sighting_count < 2 || seconds == 0)
        return (ie_vector){0};
    return (ie_vector){(last.position.x - before.position.x) / seconds,
                       (last.position.y - before.position.y) / seconds,
                       (last.position.z - before.position.z) / seconds};
}

static const char *spell_vector(text *out, const ie_vector *v)
{
    if (!v)
        return "absent";
    text_print(out, "[%s,%s,%s]", as_double(v->x).text, as_double(v->y).text, as_double(v->z).text);
    return text_string(out);
}

static bool check_vector(audit *audit, const char *key, const ie_vector *found,
                         const ie_vector *expected)
{
    if (found && expected && within_tolerance(found->x, expected->x) &&
        within_tolerance(found->y, expected->y) && within_tolerance(found->z, expected->z))
        return true;
    text first = {0}, second = {0};
    bool agree = check_word(audit, RULE_GRACE, key, spell_vector(&first, found),
                            spell_vector(&second, expected));
    text_free(&first);
    text_free(&second);
    return agree;
}

void check_last_seen(audit *audit, const ie_memory *before)
{
    const ie_decision *found = &audit->step->decision, *last = &audit->due->last;
    const ie_memory *memory = audit->now.lost ? before : &audit->due->memory;
    ie_vector position = memory->sightings[0].position, velocity = velocity_in(memory);
    bool told = audit->step->profile->prepared.profile.lost_grace_ms > 0 && memory->target;
    if (told && audit->step->inputs.candidates) {
        told = memory->sighting_count > 0;
    } else if (told) {
        /* With no positions to go by, it can only be held to not moving while it is lost. */
        if (!audit->now.lost || !last->last_seen || last->last_seen != last->selected)
            return;
        position = last->last_position;
        velocity = last->last_velocity;
    }
    if (check_vector(audit, "last_position", found->last_seen ? &found->last_position : NULL,
                     told ? &position : NULL) &&
        told)
        check_vector(audit, "last_velocity", &found->last_velocity, &velocity);
}
