/* The records of a crowd: `frame`, `member` and `members`. */
#include "tool/trace/private.h"

#include <inttypes.h>

enum { MOST_SLOTS = 1 << 24 };

void read_frame(trace_reader *trace)
{
    crowd_state *crowd = &trace->crowd;
    crowd->now_ms = field_integer(&trace->line, required(&trace->line, "t_ms"));
    crowd->is_open = true;
    crowd->is_whole = read_changed_inputs(trace, &crowd->list);
    crowd->frame = (crowd_frame){crowd->frame.number + 1, crowd->list.items, crowd->list.names,
                                 crowd->list.lines, crowd->list.count};
}

/* The place of the first candidate with that id, or NOT_FOUND. */
static size_t place_in(const crowd_frame *frame, uint64_t id)
{
    size_t place = 0;
    for (size_t end = frame->count; place < end;) {
        size_t middle = place + (end - place) / 2;
        if (frame->candidates[middle].id < id)
            place = middle + 1;
        else
            end = middle;
    }
    return place < frame->count && frame->candidates[place].id == id ? place : NOT_FOUND;
}

static bool find_self(trace_reader *trace, observed *member)
{
    const crowd_frame *frame = &trace->crowd.frame;
    step *step = &trace->step;
    size_t place = member->self ? place_in(frame, member->self) : NOT_FOUND;
    step->self = member->self;
    step->inputs.count = frame->count;
    for (size_t i = place; i < frame->count && frame->candidates[i].id == member->self; i++)
        step->inputs.count--;
    if (member->is_at_self && (place == NOT_FOUND || frame->candidates[place].kind != IE_POINT))
        return lost(trace, "missing_record",
                    "%s stands at its self, which is no point of this frame", step->observer_name);
    if (member->is_at_self)
        member->observer.position = frame->candidates[place].position;
    return true;
}

static bool find_answers(trace_reader *trace, const observed *member)
{
    crowd_state *crowd = &trace->crowd;
    size_t count = member->answers.count;
    crowd->answers = (ie_answers){RESERVE(crowd->answer_room, count + 1), count, count, {0}};
    crowd->steps++;
    for (size_t i = 0; i < count; i++) {
        size_t place = place_in(&crowd->frame, member->answers.items[i].id);
        if (place == NOT_FOUND || AT(crowd->last_asked, place) == crowd->steps)
            return lost(trace, place == NOT_FOUND ? "missing_record" : "syntax",
                        "%s has an answer about the id %" PRIu64 "%s", trace->step.observer_name,
                        member->answers.items[i].id,
                        place == NOT_FOUND ? ", which is not in this frame" : " twice");
        crowd->last_asked.items[place] = crowd->steps;
        crowd->answers.items[i] = (ie_answer){(uint32_t)place, member->answers.items[i].perception};
    }
    trace->step.answers = member->has_callback ? &crowd->answers : NULL;
    return true;
}

static bool keep_outcome(trace_reader *trace, const observed *member)
{
    step *step = &trace->step;
    step->named.target = step->named.previous = member->target;
    step->decision = (ie_decision){.selected = member->memory.target,
                                   .previous = member->memory.target,
                                   .kind = member->target ? IE_KEEP : IE_NONE,
                                   .reason = member->reason};
    return member->has_reason ||
           lost(trace, "missing_record", "%s has no decision to go on from", step->observer_name);
}

/* Completes trace->step from what the member's records have said so far. */
static void take_member_step(trace_reader *trace, size_t number, bool has_outcome)
{
    observed *member = &trace->observers.items[number];
    step *step = &trace->step;
    step->observer = number;
    step->observer_name = trace->catalog->observers.items[number];
    step->inputs.now_ms = trace->crowd.now_ms;
    step->frame = &trace->crowd.frame;
    bool whole = line_was_whole(trace) && (has_outcome || keep_outcome(trace, member));
    member->has_reason = step->status == IE_OK;
    member->reason = step->decision.reason;
    if (!trace->crowd.is_open) {
        whole = lost(trace, "missing_record", "no frame comes before this member's step");
    } else {
        count_step(trace, member);
        whole &= trace->crowd.is_whole;
    }
    if (whole && (trace->skims || (find_self(trace, member) && find_answers(trace, member) &&
                                   give_viewpoint(trace, member))))
        deliver_step(trace, member, trace->lines->line);
}

static size_t member_in(trace_reader *trace, uint64_t slot)
{
    size_t number = slot < trace->crowd.slots.count ? trace->crowd.slots.items[slot] : 0;
    const observed *member =
        number < trace->observers.count ? &trace->observers.items[number] : NULL;
    if (member && member->is_member && member->slot == slot)
        return number;
    lost(trace, "missing_record", "no member record says who has the slot %" PRIu64, slot);
    return NOT_FOUND;
}

static uint32_t read_slots(json_line *line, const char *key, int64_t least)
{
    const field *found = required(line, key);
    int64_t number = field_integer(line, found);
    if (found && (number < least || number >= MOST_SLOTS))
        field_fault(line, found, least ? "1 to 16777215" : "0 to 16777215");
    return line->fault[0] ? 0 : (uint32_t)number;
}

static size_t tie_to_slot(trace_reader *trace, uint32_t slot)
{
    size_t number = read_observer(trace);
    observed *member = &trace->observers.items[number];
    AT(trace->crowd.slots, slot) = (uint32_t)number;
    member->is_member = true;
    member->slot = slot;
    member->self = member->answers.count = 0;
    member->is_at_self = member->has_callback = member->has_reason = false;
    member->profile = NULL;
    return number;
}

static void read_answers(json_line *line, const field *answers, observed *member)
{
    member->has_callback = !field_is_null(answers);
    member->answers.count = 0;
    for (field item = {0}; member->has_callback && field_next(line, answers, &item);) {
        uint64_t id = 0;
        if (scan_unsigned(item.key, &id) != item.key + item.key_length)
            field_fault(line, answers, "an object from id to number");
        APPEND(member->answers) = (recorded_answer){id, (float)field_number(line, &item)};
    }
}

static void read_member_inputs(trace_reader *trace, observed *member)
{
    json_line *line = &trace->line;
    const field *found;
    read_viewpoint(trace, member);
    if ((found = optional(line, "self")))
        member->self = field_id(line, found);
    if ((found = optional(line, "at_self")) || optional(line, "position"))
        member->is_at_self = field_bool(line, found);
    if ((found = optional(line, "answers")))
        read_answers(line, found, member);
}

void read_member(trace_reader *trace)
{
    json_line *line = &trace->line;
    step *step = &trace->step;
    uint32_t slot = read_slots(line, "slot", 0);
    if (!line_was_whole(trace))
        return;
    size_t number = optional(line, "observer") ? tie_to_slot(trace, slot) : member_in(trace, slot);
    if (number == NOT_FOUND)
        return;
    *step = (struct step){0};
    bool failed = optional(line, "status"), has_outcome = failed || optional(line, "decision");
    if (has_outcome)
        read_outcome(line, step, failed);
    if (step->named.target)
        required(line, "target_id");
    if (!trace->skims)
        read_member_inputs(trace, &trace->observers.items[number]);
    take_member_step(trace, number, has_outcome);
}

void read_members(trace_reader *trace)
{
    trace->crowd.next_slot = read_slots(&trace->line, "from", 0);
    trace->crowd.members_to_come = read_slots(&trace->line, "count", 1);
    line_was_whole(trace);
}

void take_next_member(trace_reader *trace)
{
    size_t number = member_in(trace, trace->crowd.next_slot++);
    trace->crowd.members_to_come--;
    trace->step = (step){0};
    if (number != NOT_FOUND)
        take_member_step(trace, number, false);
    if (number == NOT_FOUND || !trace->crowd.is_open)
        trace->crowd.members_to_come = 0;
}
