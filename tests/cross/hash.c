/*
 * usage: hash [STEPS]   prints one hash of everything that a long awkward run gives
 *
 * It is the same on every platform. A failed self-check prints its reason instead.
 */
#include "support/awkward.h"
#include "support/random.h"

#include <interest/links.h>
#include <interest/state.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAP_POINTS = 96,
    MAP_LINKS = 300,
    MAP_AGENTS = 3,
    STEPS_A_MAP_STEP = 16,
    STEPS_A_MAP = 4096
};

static uint64_t hash;
static uint64_t seed = 5;
static awkward_scene scene = {.seed = 4, .with_extras = true};

static void add_whole(uint64_t number)
{
    hash = ie_mix(hash + number) + 1;
}

static void add_reals(const double *reals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &reals[i], sizeof bits);
        add_whole(bits);
    }
}

#define ADD_REALS(...) \
    add_reals((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void add_bytes(const unsigned char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_whole(bytes[i]);
}

static void add_values(const ie_values *v)
{
    add_whole(v->eligibility);
    ADD_REALS(v->distance, v->event_novelty, v->novelty, v->distance_gate, v->angle_gate, v->gate,
              v->affinity, v->preference, v->raw, v->novelty_gate, v->score);
}

static void add_outcome(const ie_decision *d, const ie_trace *t)
{
    add_whole(d->selected ^ 3 * d->last_seen ^ 5 * t->leader ^ 7 * t->challenger ^
              11 * d->noticing);
    add_whole((uint64_t)(d->kind + 8 * d->reason));
    ADD_REALS(d->raw, d->score, d->last_position.x, d->last_velocity.y, t->challenger_score,
              d->awareness);
}

/* The steps take turns at each way of stepping. */
static void step_kernel(ie_workspace *workspace, ie_crowd *crowd, long step)
{
    static ie_values values[AWKWARD_CAPACITY];
    awkward_advance(&scene);
    ie_inputs inputs = awkward_inputs(&scene);
    ie_decision decision = {0};
    ie_trace trace = {.values = step % 4 == 0 ? values : NULL, .capacity = AWKWARD_CAPACITY};
    if (step % 8 == 1) {
        ie_crowd_pack(crowd, scene.candidates, scene.count, scene.now_ms);
        add_whole(ie_crowd_step(crowd, &scene.member, &scene.memory, &decision, &trace));
    } else {
        add_whole(ie_step(workspace, &inputs, &scene.memory, &decision, step % 2 ? NULL : &trace));
    }
    add_outcome(&decision, &trace);
    for (size_t i = 0; trace.values && i < scene.count; i++)
        add_values(&values[i]);
}

static ie_vector any_place(void)
{
    double x = random_between(&seed, -50, 50);
    double y = random_between(&seed, 0, 5);
    return (ie_vector){x + 1e6, y, random_between(&seed, -50, 50)};
}

static void disturb_map(ie_map *map, int64_t now_ms)
{
    ie_vector place = any_place();
    ie_vector velocity = ie_subtract(any_place(), place);
    double amount = random_between(&seed, 0, 2);
    uint64_t id = 1 + random_below(&seed, MAP_POINTS);
    add_whole(ie_map_add(map, id, place, amount, 0, now_ms));
    add_whole(ie_predict(place, velocity, amount, 30, &place));
    add_whole(ie_map_heard(map, place, amount, IE_PLAIN_NOISE, now_ms, NULL));
}

static void step_roamer(ie_map *map, ie_roamer *roamer, uint64_t agent, int64_t now_ms)
{
    ie_roam_options options = {
        .linger_max_ms = 300, .stray = 0.25, .claim = true, .interrupt = 0.125};
    if (roamer->phase == IE_ROAM_DONE)
        ie_roam_begin(roamer, &options, agent, seed, now_ms);
    ie_consideration consideration = ie_consideration_default();
    consideration.input = (uint8_t)random_below(&seed, IE_INPUT_CALLBACK);
    consideration.curve = (uint8_t)random_below(&seed, IE_CURVE_LOGISTIC + 1);
    consideration.exponent = random_between(&seed, 0, 4);
    consideration.max = random_between(&seed, 1, 60);
    consideration.position = any_place();
    ie_query query = ie_query_default();
    query.position = any_place();
    query.considerations = &consideration;
    query.consideration_count = 1;
    query.shared_visits = agent % 2;
    ie_roam_result result = {0};
    ie_roam_report report = random_below(&seed, 2) ? IE_REPORT_ARRIVED : IE_REPORT_NOTHING;
    add_whole(ie_roam_step(map, roamer, &query, report, now_ms, &result, NULL));
    add_whole(result.point + 256 * (uint64_t)result.event);
    ADD_REALS(result.pick.score, result.pick.strongest);
}

/* Shuts a door or makes a link, and then perhaps loses a target, and looks about. */
static void use_links(ie_map *map, int64_t now_ms)
{
    ie_link link = {.id = 1 + random_below(&seed, MAP_LINKS)};
    link.from = 1 + random_below(&seed, MAP_POINTS);
    link.to = 1 + random_below(&seed, MAP_POINTS);
    link.closed = random_below(&seed, 8) == 0;
    add_whole(ie_map_link(map, &link));
    ie_suspicion suspicion = {any_place(), .since_ms = now_ms, .speed = 90, .radius = 150,
                              .amount = 3};
    if (!ie_map_suspicion(map))
        add_whole(ie_map_suspect(map, &suspicion, now_ms, NULL));
    add_whole(ie_map_see(map, &link.to, 1, now_ms, NULL));
}

static void step_map(long step)
{
    static unsigned char bytes[1 << 17], saved[1 << 16];
    static ie_map *map;
    static ie_roamer roamers[MAP_AGENTS];
    if (step % STEPS_A_MAP == 0) {
        if (map)
            add_bytes(saved, ie_map_save(map, saved, sizeof saved));
        add_bytes(saved, ie_memory_save(&scene.memory, saved, sizeof saved));
        ie_map_counts capacity = {MAP_POINTS, MAP_POINTS * MAP_AGENTS, .claims = MAP_AGENTS,
                                  MAP_LINKS};
        ie_map_options options = ie_map_options_default();
        options.follow_links = step / STEPS_A_MAP % 2;
        map = ie_map_init(bytes, sizeof bytes, &capacity, &options);
    }
    size_t agent = random_below(&seed, MAP_AGENTS);
    disturb_map(map, 7 * (int64_t)step);
    use_links(map, 7 * (int64_t)step);
    step_roamer(map, &roamers[agent], agent + 1, 7 * (int64_t)step);
}

int main(int argc, char **argv)
{
    static char bytes[2][1 << 18];
    if (ie_self_check() != IE_OK) {
        printf("self-check: %s\n", ie_arithmetic_problem());
        return 1;
    }
    long steps = argc > 1 ? strtol(argv[1], NULL, 10) : 250000;
    ie_workspace *workspace = ie_workspace_init(bytes[0], sizeof bytes[0], AWKWARD_CAPACITY);
    ie_crowd *crowd = ie_crowd_init(bytes[1], sizeof bytes[1], AWKWARD_CAPACITY);
    for (long step = 0; step < steps; step++) {
        step_kernel(workspace, crowd, step);
        if (step % STEPS_A_MAP_STEP == 0)
            step_map(step);
    }
    printf("%08lx%08lx %s\n", (unsigned long)(hash >> 32), (unsigned long)(hash & UINT32_MAX),
           ie_workspace_use_vectors(workspace, true));
    return 0;
}
