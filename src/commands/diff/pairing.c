/* Reads two runs side by side. A record whose partner has not come yet waits in a queue. */
#include "commands/diff/private.h"

#include <stdlib.h>

/* Beyond these, a subject's oldest record stops waiting, so that memory stays bounded. */
enum { MOST_RECORDS_WAITING = 1024, MOST_BYTES_WAITING = 32 << 20 };

typedef struct waiting_record {
    kept_record kept;
    instant when;
    uint64_t order;
    struct waiting_record *next;
} waiting_record;

/* One subject's records that wait. They are all from one side. */
typedef struct record_queue {
    waiting_record *first, *last;
    size_t count;
    int side;
    bool is_in[SIDES];
} record_queue;

struct pairing {
    pairing_plan plan;
    ie_detail detail;
    read_ahead *ahead;    /* NULL on one thread */
    const record *next_b; /* read, but not yet taken */
    size_t part, earlier_subjects;
    names subjects; /* of this part */
    ARRAY(record_queue) queues;
    size_t bytes_waiting;
    uint64_t taken;
    text key;
};

ie_detail lesser_detail(run *const runs[SIDES])
{
    ie_detail a = run_detail(runs[SIDE_A]), b = run_detail(runs[SIDE_B]);
    return a < b ? a : b;
}

static bool is_paired(const pairing *pairing, const record *record)
{
    return record->type != RECORD_NOTE ||
           (!record->note->implied && note_belongs_at(record->note, pairing->detail));
}

static instant instant_of(const pairing *pairing, int side, const record *record)
{
    instant when = {.part = record->part + pairing->plan.part_shifts[side]};
    if (!record_time(record, &when.ms))
        when.ms = INT64_MIN;
    return when;
}

static size_t subject_of(pairing *pairing, const record *record)
{
    const char *key = record->type == RECORD_STEP ? record->step->observer_name : NULL;
    if (!key) {
        const note *note = record->type == RECORD_NOTE ? record->note : NULL;
        const char *who = !note ? NULL : note->agent ? note->agent : note->observer;
        /* No name has this byte, which is not UTF-8. */
        pairing->key.size = 0;
        text_put(&pairing->key, record_type_name(record));
        text_put(&pairing->key, "\xff");
        text_put(&pairing->key, who ? who : "");
        key = text_string(&pairing->key);
    }
    size_t subject = names_add(&pairing->subjects, key);
    (void)AT(pairing->queues, subject);
    return subject;
}

/* Only the record that a run has just given can be asked for its candidates. */
static void add_candidates(const pairing *pairing, int side, const record *just_read)
{
    if (pairing->plan.adds_candidates && just_read && just_read->type == RECORD_STEP)
        run_add_candidates(pairing->plan.runs[side]);
}

static void deliver(pairing *pairing, record_pair pair, int side, const record *partner)
{
    bool *is_in = pairing->queues.items[pair.subject].is_in;
    is_in[!side] |= partner != NULL;
    pair.is_in_both = is_in[SIDE_A] && is_in[SIDE_B];
    pair.subject += pairing->earlier_subjects;
    pair.records[side] = pair.either;
    pair.records[!side] = partner;
    for (int each = 0; each < SIDES && pair.either->type == RECORD_STEP; each++)
        pair.steps[each] = pair.records[each] ? pair.records[each]->step : NULL;
    pairing->plan.take(pairing->plan.user, &pair);
}

static void release_first(pairing *pairing, size_t subject, const record *partner)
{
    record_queue *queue = &pairing->queues.items[subject];
    waiting_record *first = queue->first;
    record_pair pair = {.either = &first->kept.record, subject, first->when, .order = first->order};
    add_candidates(pairing, !queue->side, partner);
    deliver(pairing, pair, queue->side, partner);
    pairing->bytes_waiting -= bytes_of_record(&first->kept.record);
    queue->first = first->next;
    queue->count--;
    kept_record_free(&first->kept);
    free(first);
}

static void wait_for_partner(pairing *pairing, int side, const record_pair *pair)
{
    record_queue *queue = &pairing->queues.items[pair->subject];
    waiting_record *added = allocate(1, sizeof *added);
    *added = (waiting_record){.when = pair->when, .order = pair->order};
    add_candidates(pairing, side, pair->either);
    keep_record(&added->kept, pair->either);
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->side = side;
    queue->count++;
    pairing->bytes_waiting += bytes_of_record(pair->either);
    while (queue->count > MOST_RECORDS_WAITING ||
           (queue->count > 1 && pairing->bytes_waiting > MOST_BYTES_WAITING))
        release_first(pairing, pair->subject, NULL);
}

static void end_part(pairing *pairing)
{
    for (size_t subject = 0; subject < pairing->queues.count; subject++) {
        while (pairing->queues.items[subject].first)
            release_first(pairing, subject, NULL);
    }
    pairing->earlier_subjects += pairing->subjects.count;
    names_free(&pairing->subjects);
}

/* The sides are taken in order of part, so that one part is under way at a time. */
static record_pair begin_pair(pairing *pairing, int side, const record *record)
{
    instant when = instant_of(pairing, side, record);
    if (when.part > pairing->part) {
        end_part(pairing);
        pairing->part = when.part;
    }
    size_t subject = subject_of(pairing, record);
    pairing->queues.items[subject].is_in[side] = true;
    return (record_pair){.either = record, subject, when, .order = pairing->taken++};
}

static void take_alone(pairing *pairing, int side, record_pair pair, bool other_has_ended)
{
    const record_queue *queue = &pairing->queues.items[pair.subject];
    while (queue->first &&
           (queue->side == side ? other_has_ended : queue->first->when.ms < pair.when.ms))
        release_first(pairing, pair.subject, NULL);
    bool other_is_ahead = queue->first && queue->side != side;
    if (other_is_ahead && queue->first->when.ms == pair.when.ms)
        release_first(pairing, pair.subject, pair.either);
    else if (other_is_ahead || other_has_ended)
        deliver(pairing, pair, side, NULL);
    else
        wait_for_partner(pairing, side, &pair);
}

static const record *next_record(pairing *pairing, int side)
{
    return pairing->ahead ? read_ahead_next(pairing->ahead, side)
                          : run_next(pairing->plan.runs[side]);
}

static void read_b(pairing *pairing)
{
    do
        pairing->next_b = next_record(pairing, SIDE_B);
    while (pairing->next_b && !is_paired(pairing, pairing->next_b));
}

/* Below 0 if B's next record comes before this one of A's. */
static int order_of_b(const pairing *pairing, const record *a)
{
    if (!pairing->next_b || !a)
        return pairing->next_b ? -1 : 1;
    int order = compare_instants(instant_of(pairing, SIDE_B, pairing->next_b),
                                 instant_of(pairing, SIDE_A, a));
    /* So that a note that only B has does not keep all of that instant's steps waiting. */
    return !order && a->type == RECORD_STEP && pairing->next_b->type != RECORD_STEP ? -1 : order;
}

static bool select_alike(const step *a, const step *b)
{
    return a->decision.selected == b->decision.selected &&
           same_text(target_after(a), target_after(b));
}

void pairing_take(pairing *pairing, const record *a)
{
    if (a && !is_paired(pairing, a))
        return;
    int order;
    for (; (order = order_of_b(pairing, a)) < 0; read_b(pairing))
        take_alone(pairing, SIDE_B, begin_pair(pairing, SIDE_B, pairing->next_b), !a);
    if (!a) {
        end_part(pairing);
        return;
    }
    record_pair pair = begin_pair(pairing, SIDE_A, a);
    /* Runs that keep in step need no copies. */
    if (order == 0 && subject_of(pairing, pairing->next_b) == pair.subject &&
        !pairing->queues.items[pair.subject].first) {
        if (a->type == RECORD_STEP && !select_alike(a->step, pairing->next_b->step)) {
            add_candidates(pairing, SIDE_A, a);
            add_candidates(pairing, SIDE_B, pairing->next_b);
        }
        deliver(pairing, pair, SIDE_A, pairing->next_b);
        read_b(pairing);
    } else {
        take_alone(pairing, SIDE_A, pair, !pairing->next_b);
    }
}

pairing *pairing_open(const pairing_plan *plan)
{
    pairing *opened = allocate(1, sizeof *opened);
    *opened = (pairing){.plan = *plan, .detail = lesser_detail(plan->runs)};
    opened->ahead = plan->on_two_threads ? read_ahead_open(plan->runs) : NULL;
    read_b(opened);
    return opened;
}

void pairing_close(pairing *pairing)
{
    if (!pairing)
        return;
    end_part(pairing);
    free(pairing->queues.items);
    read_ahead_close(pairing->ahead);
    text_free(&pairing->key);
    free(pairing);
}

bool pair_runs(const pairing_plan *plan)
{
    pairing *pairing = pairing_open(plan);
    run *a = plan->runs[SIDE_A], *b = plan->runs[SIDE_B];
    for (const record *record; !run_failed(b) && (record = next_record(pairing, SIDE_A));)
        pairing_take(pairing, record);
    if (!run_failed(a))
        pairing_take(pairing, NULL);
    pairing_close(pairing);
    return !run_failed(a) && !run_failed(b);
}
