/* Detail `inputs`: only what changed since the same observer's last step. */
#include "lib/common/hash.h"
#include "lib/recorder/keys.h"
#include "lib/recorder/recorder.h"

/* Walks a step's candidates beside those last written, both in id order. */
typedef struct ie_delta {
    const ie_step_record *step;
    const uint32_t *order;
    ie_written *written;
    size_t written_count;
} ie_delta;

static const ie_candidate *candidate_at(const ie_delta *delta, size_t place)
{
    return &delta->step->inputs->candidates[delta->order[place]];
}

static ie_written written_form(const ie_delta *delta, size_t place)
{
    const ie_candidate *candidate = candidate_at(delta, place);
    char room[IE_NUMBER_ROOM];
    const char *name = ie_entry_of(delta->step->names, delta->order[place]);
    return (ie_written){ie_candidate_as_written(candidate),
                        ie_hash_text(ie_name_or_number(name, candidate->id, room)),
                        ie_hash_text(ie_entry_of(delta->step->hidden, delta->order[place]))};
}

static bool is_unchanged(const ie_written *now, const ie_written *before)
{
    return now->name_hash == before->name_hash && now->hidden_hash == before->hidden_hash &&
           memcmp(&now->candidate, &before->candidate, offsetof(ie_candidate, reserved)) == 0;
}

static void write_input(ie_writer *writer, const ie_delta *delta, size_t place,
                        const ie_written *now, const ie_written *before)
{
    size_t index = delta->order[place];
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
    size_t old = 0;
    for (size_t place = 0; place < delta->step->inputs->count; place++) {
        ie_written now = written_form(delta, place);
        ie_written before = {ie_unwritten_candidate(now.candidate.id), 0, 0};
        while (old < delta->written_count && delta->written[old].candidate.id < now.candidate.id)
            old++;
        if (old < delta->written_count && delta->written[old].candidate.id == now.candidate.id)
            before = delta->written[old];
        if (is_unchanged(&now, &before))
            continue;
        changed++;
        if (writer)
            write_input(writer, delta, place, &now, &before);
    }
    return changed;
}

static void put_gone(ie_writer *writer, const ie_delta *delta)
{
    size_t count = delta->step->inputs->count;
    bool any = false;
    for (size_t old = 0, place = 0; old < delta->written_count; old++) {
        uint64_t id = delta->written[old].candidate.id;
        while (place < count && candidate_at(delta, place)->id < id)
            place++;
        if (place < count && candidate_at(delta, place)->id == id)
            continue;
        ie_put_short(writer, any ? "," : ",\"gone\":[");
        ie_put_id(writer, id);
        any = true;
    }
    if (any)
        ie_put_short(writer, "]");
}

static void put_changed_observer(ie_writer *writer, const ie_step_record *step, ie_slot *slot)
{
    const ie_observer *now = &step->inputs->observer;
    const ie_observer *before = &slot->observer;
    char room[IE_NUMBER_ROOM];
    const char *profile = ie_profile_name(step->profile);
    const char *context = ie_context_name(step->profile, now->context, room);
    bool first = !slot->has_inputs;
    if (first || ie_hash_text(profile) != slot->profile_hash)
        IE_PUT(writer, "profile", string, profile, IE_MAX_NAME);
    if (first || ie_hash_text(context) != slot->context_hash)
        IE_PUT(writer, "context", string, context, IE_MAX_NAME);
    if (first || now->position.x != before->position.x || now->position.y != before->position.y ||
        now->position.z != before->position.z)
        IE_PUT(writer, "position", vector, now->position);
    if (first || now->forward.x != before->forward.x || now->forward.y != before->forward.y ||
        now->forward.z != before->forward.z)
        IE_PUT(writer, "forward", direction, now->forward);
    slot->has_inputs = true;
    slot->profile_hash = ie_hash_text(profile);
    slot->context_hash = ie_hash_text(context);
    slot->observer = *now;
}

/* Finishes the step's own line first. */
void ie_write_changed_inputs(ie_recorder *recorder, const ie_step_record *step)
{
    ie_writer *writer = &recorder->writer;
    ie_slot *slot = &recorder->slots[step->observer];
    size_t count = step->inputs->count;
    ie_delta delta = {step, recorder->order,
                      recorder->written + step->observer * recorder->options.max_candidates,
                      slot->written_count};
    put_changed_observer(writer, step, slot);

    /* Changes go by id, so where an id is repeated the whole list is written afresh. */
    bool repeated = false;
    for (size_t place = 1; place < count; place++)
        repeated |= candidate_at(&delta, place)->id == candidate_at(&delta, place - 1)->id;
    if (repeated || slot->starts_afresh) {
        IE_PUT(writer, "afresh", short, "true");
        delta.written_count = 0;
    }
    slot->starts_afresh = repeated;

    put_gone(writer, &delta);
    size_t changed = each_changed(NULL, &delta);
    if (changed)
        IE_PUT(writer, "changed", signed, (int64_t)changed);
    ie_line_end(writer);
    if (changed)
        each_changed(writer, &delta);
    for (size_t place = 0; place < count; place++)
        delta.written[place] = written_form(&delta, place);
    slot->written_count = count;
}
