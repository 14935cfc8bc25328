/* A walking town, against the plain step behind a uniform grid. interest-speed(7) has the method.
 */
#include "support/plain_step.h"
#include "support/random.h"
#include "support/timing.h"

#include <interest/crowd.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OBSERVERS = 1000, CANDIDATES = 5000, SIDE_M = 200, RANGE_M = 30, FRAME_MS = 33, ROUNDS = 7 };
/* Cells of a third of the range fit a circle closely, and there are few enough to walk. */
enum { CELL_M = 10, CELLS = SIDE_M / CELL_M, CROWD_FRAMES = 60, PLAIN_FRAMES = 2 };

typedef struct town {
    ie_prepared prepared;
    ie_candidate people[CANDIDATES]; /* the first are the observers too */
    ie_direction headings[CANDIDATES];
    ie_memory memories[OBSERVERS];
    int64_t now_ms;
    uint64_t steps, changes;
} town;

static ie_crowd *crowd;

static void populate(town *t)
{
    uint64_t seed = 1;
    ie_profile profile = ie_profile_default();
    profile.full_range = 10;
    profile.max_range = RANGE_M;
    profile.angle_floor = 0.2f;
    profile.angle_sharpness = 1.7f;
    *t = (town){0};
    ie_prepare(&profile, &t->prepared);
    for (size_t i = 0; i < CANDIDATES; i++) {
        ie_candidate *c = &t->people[i];
        *c = ie_candidate_default();
        c->id = random_bits(&seed);
        c->position.x = random_between(&seed, 1, SIDE_M - 1);
        c->position.y = random_between(&seed, 1, SIDE_M - 1);
        c->attraction = (float)random_between(&seed, 0, 1);
        c->salience = (float)random_between(&seed, 0, 1);
        double angle = random_between(&seed, 0, 2 * M_PI);
        t->headings[i] = (ie_direction){(float)cos(angle), (float)sin(angle), 0};
    }
}

/* At 1.2 m/s, turning back at the town's edge. */
static void walk(town *t)
{
    t->now_ms += FRAME_MS;
    for (size_t i = 0; i < CANDIDATES; i++) {
        ie_vector *at = &t->people[i].position;
        ie_direction *heading = &t->headings[i];
        at->x += 0.04 * heading->x;
        at->y += 0.04 * heading->y;
        heading->x = at->x < 1 || at->x > SIDE_M - 1 ? -heading->x : heading->x;
        heading->y = at->y < 1 || at->y > SIDE_M - 1 ? -heading->y : heading->y;
    }
}

static ie_observer observer_of(const town *t, size_t i)
{
    return (ie_observer){t->people[i].position, .forward = t->headings[i]};
}

static void crowd_frame(town *t)
{
    walk(t);
    ie_crowd_pack(crowd, t->people, CANDIDATES, t->now_ms);
    for (size_t i = 0; i < OBSERVERS; i++) {
        ie_member member = {&t->prepared, .self = t->people[i].id, .observer = observer_of(t, i)};
        ie_decision decision;
        ie_crowd_step(crowd, &member, &t->memories[i], &decision, NULL);
        t->changes += decision.selected != decision.previous;
    }
    t->steps += OBSERVERS;
}

static int cell_of(double metres)
{
    return metres < 0 ? 0 : metres >= SIDE_M ? CELLS - 1 : (int)(metres / CELL_M);
}

/* Each observer is given only those in range, found through the grid. */
static void plain_frame(town *t)
{
    static int first[CELLS][CELLS], next[CANDIDATES];
    static ie_candidate near[CANDIDATES];
    static uint64_t ids[CANDIDATES];
    walk(t);
    memset(first, -1, sizeof first);
    for (int i = 0; i < CANDIDATES; i++) {
        int *cell = &first[cell_of(t->people[i].position.y)][cell_of(t->people[i].position.x)];
        next[i] = *cell;
        *cell = i;
    }
    for (int i = 0; i < OBSERVERS; i++) {
        ie_inputs inputs = {&t->prepared, near, .now_ms = t->now_ms,
                            .observer = observer_of(t, (size_t)i)};
        ie_vector at = inputs.observer.position;
        for (int y = cell_of(at.y - RANGE_M); y <= cell_of(at.y + RANGE_M); y++) {
            for (int x = cell_of(at.x - RANGE_M); x <= cell_of(at.x + RANGE_M); x++) {
                for (int k = first[y][x]; k >= 0; k = next[k]) {
                    double dx = t->people[k].position.x - at.x, dy = t->people[k].position.y - at.y;
                    if (k != i && dx * dx + dy * dy <= RANGE_M * RANGE_M)
                        near[inputs.count++] = t->people[k];
                }
            }
        }
        plain_step(&inputs, ids, &t->memories[i], &(ie_decision){0});
    }
}

static void run_crowd(void *t)
{
    for (int frame = 0; frame < CROWD_FRAMES; frame++)
        crowd_frame(t);
}

static void run_plain(void *t)
{
    for (int frame = 0; frame < PLAIN_FRAMES; frame++)
        plain_frame(t);
}

int main(void)
{
    static town towns[2];
    static char bytes[2 << 20];
    crowd = ie_crowd_init(bytes, sizeof bytes, CANDIDATES);
    populate(&towns[0]);
    populate(&towns[1]);
    crowd_frame(&towns[0]);
    plain_frame(&towns[1]);
    for (size_t i = 0; i < OBSERVERS; i++) {
        if (towns[0].memories[i].target != towns[1].memories[i].target) {
            fputs("town: the baseline chose another target\n", stderr);
            return 1;
        }
    }
    workload work[] = {{run_crowd, &towns[0], 0}, {run_plain, &towns[1], 0}};
    time_workloads(work, 2, ROUNDS);
    double frame_ms = work[0].seconds * 1000 / CROWD_FRAMES;
    printf("A walking town: %.2f ms a frame, in which %.1f%% of targets change\n", frame_ms,
           100 * (double)towns[0].changes / (double)towns[0].steps);
    report_at_least("1,000 observers and 5,000 candidates, times plain behind a grid",
                    work[1].seconds * 1000 / PLAIN_FRAMES / frame_ms, 60);
    return 0;
}
