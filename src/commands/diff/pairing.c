#include "commands/diff/pairing.h"

#include <stdlib.h>

/* Beyond these, an observer's oldest step stops waiting, so that memory stays bounded. */
enum { MOST_STEPS_WAITING = 1024, MOST_BYTES_WAITING = 32 << 20 };

typedef struct waiting_step {
    kept_step kept;
    struct waiting_step *next;
} waiting_step;

/* One observer's steps that wait for a partner. They are all from one side. */
typedef struct step_queue {
    waiting_step *first, *last;
    size_t count;
    int side;
} step_queue;

static size_t bytes_of(const step *step)
{
    size_t count = step->inputs.candidates ? step->inputs.count : 0;
    return sizeof *step + count * (sizeof(ie_candidate) + sizeof(ie_values));
}

static void deliver(pairing *pairing, size_t observer, int side, const step *own, const step *other)
{
    const step *pair[SIDES];
    pair[side] = own;
    pair[!side] = other;
    pairing->deliver(pairing->user, observer, pair);
}

static void release_first(pairing *pairing, size_t observer, const step *partner)
{
    step_queue *queue = &pairing->queues.items[observer];
    waiting_step *first = queue->first;
    deliver(pairing, observer, queue->side, &first->kept.step, partner);
    pairing->bytes_waiting -= bytes_of(&first->kept.step);
    queue->first = first->next;
    queue->count--;
    kept_step_free(&first->kept);
    free(first);
}

static void wait_for_partner(pairing *pairing, size_t observer, int side, const step *step)
{
    step_queue *queue = &pairing->queues.items[observer];
    waiting_step *added = allocate(1, sizeof *added);
    keep_step(&added->kept, step);
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->side = side;
    queue->count++;
    pairing->bytes_waiting += bytes_of(step);
    while (queue->count > MOST_STEPS_WAITING ||
           (queue->count > 1 && pairing->bytes_waiting > MOST_BYTES_WAITING))
        release_first(pairing, observer, NULL);
}

static size_t number_of(pairing *pairing, const step *step)
{
    size_t observer = names_add(&pairing->observers, step->observer_name);
    (void)AT(pairing->queues, observer);
    return observer;
}

static void take_one(pairing *pairing, int side, const step *step, bool other_has_ended)
{
    size_t observer = number_of(pairing, step);
    const step_queue *queue = &pairing->queues.items[observer];
    int64_t now_ms = step->inputs.now_ms;
    while (queue->first &&
           (queue->side == side ? other_has_ended : queue->first->kept.step.inputs.now_ms < now_ms))
        release_first(pairing, observer, NULL);
    bool other_is_ahead = queue->first && queue->side != side;
    if (other_is_ahead && queue->first->kept.step.inputs.now_ms == now_ms)
        release_first(pairing, observer, step);
    else if (other_is_ahead || other_has_ended)
        deliver(pairing, observer, side, step, NULL);
    else
        wait_for_partner(pairing, observer, side, step);
}

void pairing_take(pairing *pairing, const step *const next[SIDES], bool taken[SIDES])
{
    const step *a = next[SIDE_A], *b = next[SIDE_B];
    if (a && b && a->inputs.now_ms == b->inputs.now_ms &&
        same_text(a->observer_name, b->observer_name)) {
        size_t observer = number_of(pairing, a);
        if (!pairing->queues.items[observer].first) {
            pairing->deliver(pairing->user, observer, next);
            taken[SIDE_A] = taken[SIDE_B] = true;
            return;
        }
    }
    int side = !a || (b && b->inputs.now_ms < a->inputs.now_ms);
    taken[side] = true;
    taken[!side] = false;
    take_one(pairing, side, next[side], !next[!side]);
}

void pairing_finish(pairing *pairing)
{
    for (size_t observer = 0; observer < pairing->queues.count; observer++) {
        while (pairing->queues.items[observer].first)
            release_first(pairing, observer, NULL);
    }
}

void pairing_free(pairing *pairing)
{
    names_free(&pairing->observers);
    free(pairing->queues.items);
}
