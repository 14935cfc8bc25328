/* Details `inputs` and `frames`: only what changed since the last step or frame. */
#include "lib/common/hash.h"
#include "lib/recorder/keys.h"
#include "lib/recorder/recorder.h"

/* A list of candidates beside the one last written, both in id order. */
typedef struct ie_delta {
    const ie_step_record *step;
    const uint32_t *order;
    size_t count;
    const ie_written *before;
    size_t before_count;
    ie_difference *differences; /* the places at which the two may differ; usually few */
    size_t difference_count;
} ie_delta;

static uint64_t id_at(const ie_delta *delta, size_t place)
{
    return delta->step->inputs->candidates[delta->order[place]].id;
}

static bool is_as_written(const ie_written *written, const ie_candidate *candidate,
                          uint64_t name_hash, uint64_t hidden_hash)
{
    return name_hash == written->name_hash && hidden_hash == written->hidden_hash &&
           memcmp(candidate, &written->candidate, offsetof(ie_candidate, reserved)) == 0;
}

static void find_differences(ie_delta *delta)
{
    const ie_step_record *step = delta->step;
    for (size_t place = 0; place < delta->count; place++) {
        size_t index = delta->order[place];
        const ie_candidate *candidate = &step->inputs->candidates[index];
        char room[IE_NUMBER_ROOM];
        const char *name = ie_entry_of(step->names, index);
        uint64_t name_hash =
            ie_hash_text(name ? name : ie_name_or_number(NULL, candidate->id, room));
        uint64_t hidden_hash = ie_hash_text(ie_entry_of(step->hidden, index));
        if (place >= delta->before_count ||
            !is_as_written(&delta->before[place], candidate, name_hash, hidden_hash))
            delta->differences[delta->difference_count++] = (ie_difference){
                {ie_candidate_as_written(candidate), name_hash, hidden_hash}, place};
    }
}

static void write_input(ie_writer *writer, const ie_delta *delta, const ie_difference *difference,
                        const ie_written *before)
{
    const ie_written *now = &difference->now;
    size_t index = delta->order[difference->place];
    ie_line_begin(writer, "input");
    IE_PUT(writer, "id", id, now->candidate.id);
    if (now->name_hash != before->name_hash)
        IE_PUT(writer, "name", name, ie_entry_of(delta->step->names, index), now->candidate.id);
    ie_put_changed_inputs(writer, &now->candidate, &before->candidate, false);
    if (now->hidden_hash != before->hidden_hash)
        IE_PUT(writer, "hidden", string, ie_entry_of(delta->step->hidden, index), IE_MAX_NAME);
    ie_line_end(writer);
}

/* Counts the candidates that are new or changed, and writes them if there is a writer. */
static size_t each_changed(ie_writer *writer, const ie_delta *delta)
{
    size_t changed = 0;
    for (size_t i = 0, old = 0; i < delta->difference_count; i++) {
        const ie_written *now = &delta->differences[i].now;
        uint64_t id = now->candidate.id;
        while (old < delta->before_count && delta->before[old].candidate.id < id)
            old++;
        bool is_known = old < delta->before_count && delta->before[old].candidate.id == id;
        if (is_known &&
            is_as_written(&delta->before[old], &now->candidate, now->name_hash, now->hidden_hash))
            continue;
        changed++;
        if (writer)
            write_input(writer, delta, &delta->differences[i],
                        is_known ? &delta->before[old]
                                 : &(ie_written){ie_unwritten_candidate(id), 0, 0});
    }
    return changed;
}

static void put_gone(ie_writer *writer, const ie_delta *delta)
{
    bool any = false;
    for (size_t old = 0, place = 0; old < delta->before_count; old++) {
        uint64_t id = delta->before[old].candidate.id;
        while (place < delta->count && id_at(delta, place) < id)
            place++;
        if (place < delta->count && id_at(delta, place) == id)
            continue;
        ie_put_short(writer, any ? "," : ",\"gone\":[");
        ie_put_id(writer, id);
        any = true;
    }
    if (any)
        ie_put_short(writer, "]");
}

void ie_write_changed_list(ie_recorder *recorder, const ie_step_record *step, const uint32_t *order,
                           ie_written_list *list)
{
    ie_writer *writer = &recorder->writer;
    ie_delta delta = {
        step, order, step->inputs->count, list->items, list->count, recorder->differences, 0};
    /* Changes go by id, so where an id is repeated the whole list is written afresh. */
    bool repeated = false;
    for (size_t place = 1; place < delta.count; place++)
        repeated |= id_at(&delta, place) == id_at(&delta, place - 1);
    if (repeated || list->starts_afresh) {
        IE_PUT(writer, "afresh", short, "true");
        delta.before_count = 0;
    }
    put_gone(writer, &delta);
    find_differences(&delta);
    size_t changed = each_changed(NULL, &delta);
    if (changed)
        IE_PUT(writer, "changed", signed, (int64_t)changed);
    ie_line_end(writer);
    each_changed(writer, &delta);
    for (size_t i = 0; i < delta.difference_count; i++)
        list->items[delta.differences[i].place] = delta.differences[i].now;
    *list = (ie_written_list){list->items, delta.count, repeated};
}

unsigned ie_update_viewpoint(ie_slot *slot, const ie_step_record *step)
{
    const ie_observer *now = &step->inputs->observer, *before = &slot->observer;
    char room[IE_NUMBER_ROOM];
    uint64_t profile_hash = ie_hash_text(ie_profile_name(step->profile));
    uint64_t context_hash = ie_hash_text(ie_context_name(step->profile, now->context, room));
    bool turned = now->forward.x != before->forward.x || now->forward.y != before->forward.y ||
                  now->forward.z != before->forward.z;
    unsigned news =
        slot->has_inputs ? 0 : IE_NEW_PROFILE | IE_NEW_CONTEXT | IE_NEW_POSITION | IE_NEW_FORWARD;
    news |= now->seed != (slot->has_inputs ? before->seed : 0) ? IE_NEW_SEED : 0;
    news |= profile_hash != slot->profile_hash ? IE_NEW_PROFILE : 0;
    news |= context_hash != slot->context_hash ? IE_NEW_CONTEXT : 0;
    news |= ie_same_place(now->position, before->position) ? 0 : IE_NEW_POSITION;
    news |= turned ? IE_NEW_FORWARD : 0;
    slot->has_inputs = true;
    slot->profile_hash = profile_hash;
    slot->context_hash = context_hash;
    slot->observer = *now;
    return news;
}

void ie_put_viewpoint(ie_writer *writer, const ie_step_record *step, unsigned news)
{
    const ie_observer *now = &step->inputs->observer;
    char room[IE_NUMBER_ROOM];
    if (news & IE_NEW_PROFILE)
        IE_PUT(writer, "profile", string, ie_profile_name(step->profile), IE_MAX_NAME);
    if (news & IE_NEW_CONTEXT)
        IE_PUT(writer, "context", string, ie_context_name(step->profile, now->context, room),
               IE_MAX_NAME);
    if (news & IE_NEW_POSITION)
        IE_PUT(writer, "position", vector, now->position);
    if (news & IE_NEW_FORWARD)
        IE_PUT(writer, "forward", direction, now->forward);
    if (news & IE_NEW_SEED)
        IE_PUT(writer, "seed", id, now->seed);
}
