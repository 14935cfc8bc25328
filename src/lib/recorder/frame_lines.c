/* Detail `frames`: a crowd's list once a frame, and for each member only what is new. */
#include "lib/common/random.h"
#include "lib/recorder/recorder.h"

/* Most frames list the same ids as the last, and then need no sorting. */
static bool last_order_still_holds(const ie_recorder *recorder)
{
    const ie_frame *frame = &recorder->frame;
    const uint32_t *order = recorder->crowd_order;
    bool holds = frame->count == recorder->crowd.count;
    for (size_t i = 1; holds && i < frame->count; i++)
        holds = frame->candidates[order[i - 1]].id < frame->candidates[order[i]].id;
    return holds;
}

ie_status ie_open_frame(const ie_recorder_options *options, ie_frame *frame, ie_frame given)
{
    frame->is_open = false; /* or the members of a refused frame would join the one before */
    if ((options->detail != IE_DETAIL_FRAMES && options->detail != IE_DETAIL_CHANGES) ||
        (given.count && !given.candidates))
        return IE_INVALID_ARGUMENT;
    if (options->detail == IE_DETAIL_FRAMES && given.count > options->max_crowd)
        return IE_INSUFFICIENT_CAPACITY;
    *frame = given;
    return IE_OK;
}

ie_status ie_record_frame(ie_recorder *recorder, const ie_candidate *candidates,
                          const char *const *names, size_t count, int64_t now_ms)
{
    ie_status status = ie_open_frame(&recorder->options, &recorder->frame,
                                     (ie_frame){candidates, names, count, now_ms, true});
    if (status != IE_OK)
        return status;
    if (recorder->options.detail == IE_DETAIL_FRAMES) {
        ie_inputs inputs = {.candidates = candidates, .count = count};
        ie_step_record list = {.inputs = &inputs, .names = names};
        if (!last_order_still_holds(recorder))
            ie_order_candidates(recorder, &list, recorder->crowd_order);
        ie_writer *writer = ie_begin_line(recorder, "frame");
        IE_PUT(writer, "t_ms", signed, now_ms);
        ie_write_changed_list(recorder, &list, recorder->crowd_order, &recorder->crowd);
    }
    return ie_recorder_status(recorder);
}

/* Whether the first candidate with the member's own id is a point, just where the member is. */
static bool stands_at_self(const ie_written_list *crowd, ie_slot *slot)
{
    const ie_written *items = crowd->items;
    size_t place = slot->self_place;
    if (crowd->starts_afresh || place >= crowd->count || items[place].candidate.id != slot->self) {
        place = 0;
        for (size_t end = crowd->count; place < end;) {
            size_t middle = place + (end - place) / 2;
            if (items[middle].candidate.id < slot->self)
                place = middle + 1;
            else
                end = middle;
        }
    }
    slot->self_place = place;
    const ie_candidate *self = place < crowd->count ? &items[place].candidate : NULL;
    return self && self->id == slot->self && self->kind == IE_POINT &&
           ie_same_place(self->position, slot->observer.position);
}

/* The same for any order of asking, and 0 with no callback. */
static uint64_t hash_of_answers(const ie_frame *frame, const ie_step_record *step)
{
    uint64_t hash = step->member->perceive != NULL;
    for (size_t i = 0; step->member->perceive && i < step->answers->count; i++) {
        ie_answer answer = step->answers->items[i];
        uint32_t bits;
        memcpy(&bits, &answer.perception, sizeof bits);
        uint64_t seed = frame->candidates[answer.index].id;
        seed = ie_random_next(&seed) ^ bits;
        hash += ie_random_next(&seed);
    }
    return hash;
}

static void put_answers(ie_writer *writer, const ie_frame *frame, const ie_step_record *step)
{
    ie_put_key(writer, "answers");
    if (!step->member->perceive) {
        ie_put_short(writer, "null");
        return;
    }
    ie_put_short(writer, "{");
    for (size_t i = 0; i < step->answers->count; i++) {
        ie_answer answer = step->answers->items[i];
        ie_put_short(writer, i ? "," : "");
        ie_put_id(writer, frame->candidates[answer.index].id);
        ie_put_short(writer, ":");
        ie_put_float(writer, answer.perception);
    }
    ie_put_short(writer, "}");
}

void ie_write_unchanged_members(ie_recorder *recorder)
{
    if (!recorder->unchanged_count)
        return;
    ie_writer *writer = &recorder->writer;
    ie_line_begin(writer, "members");
    IE_PUT(writer, "from", signed, (int64_t)recorder->first_unchanged);
    IE_PUT(writer, "count", signed, (int64_t)recorder->unchanged_count);
    ie_line_end(writer);
    recorder->unchanged_count = 0;
}

static void add_unchanged_member(ie_recorder *recorder, size_t observer)
{
    if (observer != recorder->first_unchanged + recorder->unchanged_count)
        ie_write_unchanged_members(recorder);
    if (recorder->unchanged_count++ == 0)
        recorder->first_unchanged = observer;
}

enum {
    IE_NEW_MEMBER = 32,
    IE_NEW_OUTCOME = 64,
    IE_NEW_SELF = 128,
    IE_NOW_AT_SELF = 256,
    IE_NEW_ANSWERS = 512
};

/* Finds what is new about a member, and takes it as written. */
static unsigned update_member(ie_recorder *recorder, const ie_step_record *step, ie_origin origin)
{
    ie_slot *slot = &recorder->slots[step->observer];
    unsigned news = slot->is_member ? 0 : IE_NEW_MEMBER;
    if (!slot->is_member) {
        slot->has_inputs = slot->is_at_self = false;
        slot->self = slot->answers_hash = 0;
    }
    news |= ie_update_viewpoint(slot, step);
    uint8_t reason = step->status == IE_OK ? step->decision->reason : UINT8_MAX;
    if (!slot->is_member || origin != IE_MEMORY_CONTINUED || step->status != IE_OK ||
        ie_is_change(step->decision) || reason != slot->reason)
        news |= IE_NEW_OUTCOME;
    uint64_t answers_hash = hash_of_answers(&recorder->frame, step);
    news |= answers_hash != slot->answers_hash ? IE_NEW_ANSWERS : 0;
    news |= step->member->self != slot->self ? IE_NEW_SELF : 0;
    slot->self = step->member->self;
    bool is_at_self = slot->self && stands_at_self(&recorder->crowd, slot);
    if (is_at_self)
        news = (news & ~(unsigned)IE_NEW_POSITION) | (slot->is_at_self ? 0 : IE_NOW_AT_SELF);
    else if (slot->is_at_self)
        news |= IE_NEW_POSITION;
    slot->is_member = true;
    slot->is_at_self = is_at_self;
    slot->reason = reason;
    slot->answers_hash = answers_hash;
    return news;
}

void ie_write_member(ie_recorder *recorder, const ie_step_record *step, const ie_step_names *named,
                     ie_origin origin)
{
    unsigned news = update_member(recorder, step, origin);
    if (!news) {
        add_unchanged_member(recorder, step->observer);
        return;
    }
    ie_writer *writer = ie_begin_line(recorder, "member");
    IE_PUT(writer, "slot", signed, (int64_t)step->observer);
    if (news & IE_NEW_MEMBER)
        IE_PUT(writer, "observer", name, step->observer_name, step->observer);
    if (news & IE_NEW_OUTCOME)
        ie_put_outcome(writer, step, named);
    ie_put_viewpoint(writer, step, news);
    if (news & IE_NEW_SELF)
        IE_PUT(writer, "self", id, step->member->self);
    if (news & IE_NOW_AT_SELF)
        IE_PUT(writer, "at_self", short, "true");
    if (news & IE_NEW_ANSWERS)
        put_answers(writer, &recorder->frame, step);
    ie_line_end(writer);
}
