/* A recording's search tuning, as far as its records show it. */
#include "tool/tuning/private.h"

#include <stdlib.h>

/* What has been seen of one state, or of one roamer's own keys. */
typedef struct roam_counts {
    double picks, strays;
    bool has_linger, has_duration;
    double slowest, fastest; /* the speeds that would have given every walk its time */
} roam_counts;

typedef struct learnt_agent {
    size_t state;
    bool is_busy; /* walking, lingering or done, so that a pick is the game's and not the roam's */
    int64_t linger_end_ms;
    double speed; /* of its last walk */
    int64_t set_off_ms;
    roam_counts own;
} learnt_agent;

static void learn_options(tuning *tuning, const options_note *recorded)
{
    tuning->has_map = true;
    for (size_t i = 0; i < IE_MAP_FIELD_COUNT; i++)
        ie_field_set(&ie_map_fields[i], &tuning->options,
                     ie_field_get(&ie_map_fields[i], &recorded->values));
    tuning->has_links = tuning->options.follow_links;
    tuning->options.clue_kinds = 0;
    names_free(&tuning->kinds);
    for (const named_clue *own = recorded->clues; own < recorded->clues + recorded->clue_count;
         own++)
        ie_map_options_set_clue(&tuning->options, (unsigned)names_add(&tuning->kinds, own->kind),
                                own->clue.radius, own->clue.heat);
}

static bool same_bytes(const void *a, size_t a_count, const void *b, size_t b_count, size_t size)
{
    return a_count == b_count && (a_count == 0 || memcmp(a, b, a_count * size) == 0);
}

/* A trace has only the keys that the curve reads. */
static ie_consideration with_defaults(ie_consideration recorded)
{
    ie_consideration plain = ie_consideration_default();
    if (recorded.curve != IE_CURVE_POWER)
        recorded.exponent = plain.exponent;
    if (recorded.curve != IE_CURVE_THRESHOLD)
        recorded.threshold = plain.threshold;
    if (recorded.curve != IE_CURVE_LOGISTIC) {
        recorded.steepness = plain.steepness;
        recorded.midpoint = plain.midpoint;
    }
    return recorded;
}

void learn_pick(roam_tuning *roam, const best_note *best, arena *arena)
{
    ie_query *query = &roam->query;
    query->range = best->range;
    query->tags = best->tags;
    query->shared_visits = best->shared_visits;
    if (!best->stray) /* straying ignores strength whatever the keys say */
        query->ignore_strength = best->ignore_strength;
    ie_consideration all[IE_MAX_CONSIDERATIONS];
    for (size_t i = 0; i < best->consideration_count; i++)
        all[i] = with_defaults(best->considerations[i]);
    /* Most picks repeat the last one's lists, which keeps memory from growing. */
    if (!same_bytes(roam->excluded, query->exclude_count, best->exclude, best->exclude_count,
                    sizeof(char *)))
        roam->excluded = arena_copy(arena, best->exclude, best->exclude_count, sizeof(char *));
    if (!same_bytes(query->considerations, query->consideration_count, all,
                    best->consideration_count, sizeof(ie_consideration)))
        query->considerations =
            arena_copy(arena, all, best->consideration_count, sizeof(ie_consideration));
    query->exclude_count = best->exclude_count;
    query->consideration_count = best->consideration_count;
}

static void widen(int64_t *min_ms, int64_t *max_ms, bool *is_known, int64_t ms)
{
    *min_ms = *is_known && *min_ms < ms ? *min_ms : ms;
    *max_ms = *is_known && *max_ms > ms ? *max_ms : ms;
    *is_known = true;
}

static double shortest_decimal_within(double low, double high)
{
    double middle = (low + high) / 2, scale = 1;
    for (int decimals = 0; decimals < 15; decimals++) {
        double rounded = round(middle * scale) / scale;
        if (rounded >= low && rounded <= high)
            return rounded;
        scale *= 10;
    }
    return middle;
}

/* A walk's time is rounded to the millisecond, so its velocity is only near the speed. */
static void learn_speed(roam_tuning *roam, roam_counts *seen, double speed, double ms)
{
    double slowest = speed * ms / (ms + 0.5), fastest = speed * ms / (ms - 0.5);
    if (!(ms > 1 && slowest > 0 && isfinite(fastest)))
        return;
    bool agrees = slowest <= seen->fastest && fastest >= seen->slowest;
    seen->slowest = agrees ? fmax(slowest, seen->slowest) : slowest;
    seen->fastest = agrees ? fmin(fastest, seen->fastest) : fastest;
    roam->speed = shortest_decimal_within(seen->slowest, seen->fastest);
}

static bool is_the_roams_pick(const learnt_agent *agent, const note *best)
{
    return !agent->is_busy || best->time_ms >= agent->linger_end_ms;
}

static void learn_roam(tuning *tuning, const note *note, learnt_agent *agent, roam_tuning *roam,
                       roam_counts *seen)
{
    const roam_note *told = &note->roam;
    ie_roam_options *options = &roam->options;
    bool lingers = (told->event == IE_ROAM_ARRIVED || told->event == IE_ROAM_GAVE_UP) &&
                   told->linger_ms >= 0 && note->time_ms < INT64_MAX - told->linger_ms;
    agent->is_busy = told->event != ROAM_BEGAN && told->event != IE_ROAM_POINT_LOST &&
                     told->event != IE_ROAM_INTERRUPTED;
    agent->linger_end_ms = lingers ? note->time_ms + told->linger_ms : INT64_MAX;
    if (told->event == ROAM_BEGAN && !told->resumed && told->limited && told->duration_ms > 0)
        widen(&options->duration_min_ms, &options->duration_max_ms, &seen->has_duration,
              told->duration_ms);
    if (told->event == ROAM_BEGAN)
        options->interrupt = told->interrupt;
    if (told->event == IE_ROAM_PICKED)
        options->claim = told->claim;
    if (lingers)
        widen(&options->linger_min_ms, &options->linger_max_ms, &seen->has_linger, told->linger_ms);
    if (told->event == IE_ROAM_ARRIVED)
        learn_speed(roam, seen, agent->speed, (double)note->time_ms - (double)agent->set_off_ms);
    /* A roam that is stopped goes on to whatever stopped it. */
    if (roam_has_ended(told->event) && told->event != IE_ROAM_STOPPED && told->state)
        options->then = (uint32_t)names_add(&tuning->state_names, told->state);
}

static void learn_of_agent(learner *learner, tuning *tuning, const note *note)
{
    size_t known = tuning->roamers.count;
    roam_tuning *roam = add_roamer(tuning, note->agent);
    size_t number = (size_t)(roam - tuning->roamers.items);
    learnt_agent *agent = &AT(learner->agents, number);
    if (note->type == NOTE_ROAM && note->roam.event == ROAM_BEGAN) {
        const char *state = note->roam.state;
        agent->state = state ? names_add(&tuning->state_names, state) : 0;
        if (number == known || !state)
            roam->state = state;
        if (agent->state && !state_of(tuning, agent->state))
            AT(tuning->states, agent->state) = default_roam(tuning);
    }
    roam_counts *seen = agent->state ? &AT(learner->states, agent->state) : &agent->own;
    roam = agent->state ? &tuning->states.items[agent->state] : roam;
    if (note->type == NOTE_ROAM) {
        learn_roam(tuning, note, agent, roam, seen);
    } else if (note->type == NOTE_WALK) {
        agent->speed = ie_length(note->velocity);
        agent->set_off_ms = note->time_ms;
        if (roam->speed == 0)
            learn_speed(roam, &(roam_counts){0}, agent->speed, 1000);
    } else if (is_the_roams_pick(agent, note)) {
        learn_pick(roam, &note->best, tuning->home.arena);
        seen->strays += note->best.stray;
        /* To two decimals, and never down to 0. */
        roam->options.stray = ceil(100 * seen->strays / ++seen->picks) / 100;
    }
}

static void learn_on_lost(learner *learner, tuning *tuning, const note *note)
{
    if (note->type == NOTE_PREDICT && note->observer) {
        on_lost_tuning *on_lost = add_on_lost(tuning, note->observer);
        on_lost->seconds_ms =
            (int64_t)round(fmin(fmax(note->prediction.seconds * 1000, 0), LONGEST_TIME_MS));
        on_lost->longest = note->prediction.longest;
    } else if (learner->predictor && note->type == NOTE_CHANGE) {
        on_lost_tuning *on_lost = add_on_lost(tuning, learner->predictor);
        const change_note *change = &note->change;
        if (change->call.operation == IE_MAP_BUMP_NEAR) {
            on_lost->radius = change->call.radius;
            on_lost->amount = change->call.amount;
        } else if (change->call.operation == IE_MAP_SUSPECT) {
            on_lost->spread = true;
            on_lost->radius = change->suspicion.radius;
            on_lost->amount = change->suspicion.amount;
        }
    }
    learner->predictor = note->type == NOTE_PREDICT ? note->observer : NULL;
}

bool learn(learner *learner, tuning *tuning, const note *note)
{
    if (note->type == NOTE_FACTORS)
        return false;
    size_t known = tuning->kinds.count + tuning->map_tags.count;
    if (note->tag_names && note->tag_names->count != tuning->map_tags.count)
        tuning->map_tags = *note->tag_names;
    learn_on_lost(learner, tuning, note);
    if (note->type == NOTE_MAP)
        learn_options(tuning, &note->options);
    else if (note->type == NOTE_CHANGE && note->change.kind)
        names_add(&tuning->kinds, note->change.kind);
    else if (note->type != NOTE_CHANGE && note->type != NOTE_PREDICT && note->agent)
        learn_of_agent(learner, tuning, note);
    /* A map may begin with a million changes, which teach nothing. */
    return note->type != NOTE_CHANGE || tuning->kinds.count + tuning->map_tags.count != known;
}

const roam_tuning *keys_for(const learner *learner, const tuning *tuning, const note *note)
{
    size_t number = note->agent ? names_find(&tuning->roamer_names, note->agent) : NOT_FOUND;
    if (number >= learner->agents.count)
        return NULL;
    const learnt_agent *agent = &learner->agents.items[number];
    if (note->type == NOTE_BEST && !is_the_roams_pick(agent, note))
        return NULL;
    return agent->state ? state_of(tuning, agent->state) : &tuning->roamers.items[number];
}

void learner_free(learner *learner)
{
    free(learner->agents.items);
    free(learner->states.items);
}
