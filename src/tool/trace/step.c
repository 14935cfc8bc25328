/* What follows from a step, and its list of candidates. */
#include "tool/trace/private.h"

#include <math.h>
#include <stdlib.h>

ie_memory memory_after(const step *step)
{
    const ie_decision *decision = &step->decision;
    bool kept = decision->kind == IE_KEEP, lost = kept && decision->lost;
    int64_t chosen_ms = kept ? step->before.chosen_ms : step->inputs.now_ms;
    int64_t lost_ms = step->before.lost ? step->before.lost_ms : step->inputs.now_ms;
    uint8_t priority = kept ? step->trace.current_priority : step->trace.challenger_priority;
    return (ie_memory){.target = decision->selected,
                       .chosen_ms = decision->selected ? chosen_ms : 0,
                       .last_step_ms = step->inputs.now_ms,
                       .raw = decision->raw,
                       .score = decision->score,
                       .priority = decision->selected ? priority : 0,
                       .lost = lost,
                       .lost_ms = lost ? lost_ms : 0,
                       .has_stepped = true};
}

step unwritten_step(size_t observer, const char *name, int64_t now_ms, const char *target,
                    ie_memory memory)
{
    return (step){.observer = observer,
                  .observer_name = name,
                  .inputs.now_ms = now_ms,
                  .before = memory,
                  .decision = {.selected = memory.target,
                               .previous = memory.target,
                               .kind = target ? IE_KEEP : IE_NONE,
                               .reason = REASON_UNWRITTEN},
                  .named = {.target = target, .previous = target},
                  .held = target};
}

size_t step_find_id(const step *step, uint64_t id)
{
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        if (step->inputs.candidates[i].id == id)
            return i;
    }
    return NOT_FOUND;
}

size_t step_find_name(const step *step, const char *name)
{
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        if (same_text(step->names[i], name))
            return i;
    }
    return NOT_FOUND;
}

static void *grown(void *items, size_t capacity, size_t size)
{
    return with_room(items, &capacity, 2 * capacity + 16, size);
}

void candidate_list_add(candidate_list *list, const listed_candidate *entry)
{
    if (list->count == list->capacity) {
        list->items = grown(list->items, list->capacity, sizeof *list->items);
        list->names = grown(list->names, list->capacity, sizeof *list->names);
        list->hidden = grown(list->hidden, list->capacity, sizeof *list->hidden);
        list->lines = grown(list->lines, list->capacity, sizeof *list->lines);
        list->unasked = grown(list->unasked, list->capacity, sizeof *list->unasked);
        list->capacity = 2 * list->capacity + 16;
    }
    list->items[list->count] = entry->candidate;
    list->names[list->count] = entry->name;
    list->hidden[list->count] = entry->hidden;
    list->lines[list->count] = entry->line;
    list->unasked[list->count++] = entry->unasked;
}

void candidate_list_free(candidate_list *list)
{
    free(list->items);
    free(list->names);
    free(list->hidden);
    free(list->lines);
    free(list->unasked);
}

void give_to_step(step *step, const candidate_list *list)
{
    static const ie_candidate none; /* so that an empty list is not taken for a missing one */
    step->inputs.candidates = list->count ? list->items : &none;
    step->inputs.count = list->count;
    step->names = list->names;
    step->hidden = list->hidden;
    step->lines = list->lines;
    step->unasked = step->answers || step->unasked ? list->unasked : NULL;
}

static void apply_answers(const step *member, candidate_list *list)
{
    for (size_t i = 0; member->answers && i < member->answers->count; i++) {
        ie_answer answer = member->answers->items[i];
        float *perception = &list->items[answer.index].perception;
        bool is_valid = answer.perception >= 0 && answer.perception <= 1;
        *perception = is_valid ? (float)((double)*perception * answer.perception) : NAN;
        list->unasked[answer.index] = false;
    }
}

void list_own_candidates(step *member, candidate_list *room)
{
    const crowd_frame *frame = member->frame;
    room->count = 0;
    for (size_t i = 0; i < frame->count; i++)
        candidate_list_add(room, &(listed_candidate){frame->candidates[i], frame->names[i], NULL,
                                                     frame->lines ? frame->lines[i] : 0, true});
    apply_answers(member, room);
    room->count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        if (!member->self || room->items[i].id != member->self)
            candidate_list_add(room, &(listed_candidate){room->items[i], room->names[i], NULL,
                                                         room->lines[i], room->unasked[i]});
    }
    give_to_step(member, room);
}
