/* The `step` and `failed_step` records. */
#include "lib/recorder/recorder.h"

typedef struct ie_role {
    const char *key, *id_key, *name;
    uint64_t id;
} ie_role;

enum { IE_TARGET, IE_PREVIOUS, IE_LEADER, IE_CHALLENGER, IE_ROLE_COUNT };

typedef struct ie_step_line {
    ie_writer *writer;
    const ie_step_record *step;
    ie_role roles[IE_ROLE_COUNT];
    size_t role_count, named_count; /* of the roles and candidates that this detail shows */
    bool with_ids;
} ie_step_line;

ie_writer *ie_begin_observer_line(ie_recorder *recorder, const char *type,
                                  const ie_step_record *step)
{
    ie_writer *writer = ie_begin_line(recorder, type);
    IE_PUT(writer, "t_ms", signed, step->inputs->now_ms);
    IE_PUT(writer, "observer", name, step->observer_name, step->observer);
    return writer;
}

static bool is_namesake(const ie_role *role, const char *name, uint64_t id)
{
    char room[IE_NUMBER_ROOM];
    if (!name && id && role->name[0] >= '1' && role->name[0] <= '9')
        name = ie_name_or_number(NULL, id, room);
    return name && id != role->id && strncmp(name, role->name, IE_MAX_NAME) == 0;
}

/* Games give many things one name. Where that leaves a doubt, the id is written too. */
static void put_role(const ie_step_line *line, size_t which)
{
    const ie_role *role = &line->roles[which];
    IE_PUT(line->writer, role->key, string, role->name, IE_MAX_NAME);
    if (!role->name)
        return;
    bool ambiguous = line->with_ids;
    for (size_t i = 0; i < line->role_count; i++)
        ambiguous |= is_namesake(role, line->roles[i].name, line->roles[i].id);
    for (size_t i = 0; i < line->named_count; i++)
        ambiguous |= is_namesake(role, line->step->names[i], line->step->inputs->candidates[i].id);
    if (ambiguous)
        IE_PUT(line->writer, role->id_key, id, role->id);
}

static void put_decision(const ie_step_line *line)
{
    const ie_decision *decision = line->step->decision;
    uint32_t status = line->step->status;
    if (status != IE_OK) {
        IE_PUT(line->writer, "status", name, ie_status_name((ie_status)status), status);
        return;
    }
    IE_PUT(line->writer, "decision", name, ie_decision_kind_name((ie_decision_kind)decision->kind),
           decision->kind);
    IE_PUT(line->writer, "reason", name, ie_reason_name((ie_reason)decision->reason),
           decision->reason);
    put_role(line, IE_TARGET);
    put_role(line, IE_PREVIOUS);
}

static void put_scores(const ie_step_line *line)
{
    ie_writer *writer = line->writer;
    const ie_decision *decision = line->step->decision;
    const ie_trace *trace = line->step->trace;
    IE_PUT(writer, "raw", float, decision->raw);
    IE_PUT(writer, "score", float, decision->score);
    put_role(line, IE_LEADER);
    IE_PUT(writer, "leader_score", float, trace->leader_score);
    put_role(line, IE_CHALLENGER);
    IE_PUT(writer, "challenger_score", float, trace->challenger_score);
    if (trace->challenger_priority)
        IE_PUT(writer, "challenger_priority", signed, trace->challenger_priority);
    IE_PUT(writer, "current_eligible", short, trace->current_eligible ? "true" : "false");
    IE_PUT(writer, "current_score", float, trace->current_score);
    if (trace->current_priority)
        IE_PUT(writer, "current_priority", signed, trace->current_priority);
    IE_PUT(writer, "dwell_left_ms", signed, trace->dwell_left_ms);
    if (decision->noticing)
        IE_PUT(writer, "awareness", float, decision->awareness);
    if (decision->lost)
        IE_PUT(writer, "grace_left_ms", signed, trace->grace_left_ms);
    if (decision->last_seen) {
        IE_PUT(writer, "last_position", vector, decision->last_position);
        IE_PUT(writer, "last_velocity", vector, decision->last_velocity);
    }
}

static void put_step(const ie_step_line *line, ie_detail detail)
{
    ie_writer *writer = line->writer;
    const ie_step_record *step = line->step;
    const ie_observer *observer = &step->inputs->observer;
    bool whole = detail == IE_DETAIL_STEPS || detail == IE_DETAIL_FULL;
    if (whole) {
        char room[IE_NUMBER_ROOM];
        IE_PUT(writer, "profile", string, ie_profile_name(step->profile), IE_MAX_NAME);
        IE_PUT(writer, "context", string, ie_context_name(step->profile, observer->context, room),
               IE_MAX_NAME);
    }
    put_decision(line);
    if (whole && step->status == IE_OK)
        put_scores(line);
    if (whole) {
        IE_PUT(writer, "candidates", signed, (int64_t)step->inputs->count);
        IE_PUT(writer, "position", vector, observer->position);
        IE_PUT(writer, "forward", direction, observer->forward);
        if (observer->seed)
            IE_PUT(writer, "seed", id, observer->seed);
    }
}

static ie_step_line line_for(ie_writer *writer, ie_detail detail, const ie_step_record *step,
                             const ie_step_names *named)
{
    ie_step_line line = {.writer = writer, .step = step};
    if (step->status != IE_OK)
        return line;
    line.roles[IE_TARGET] =
        (ie_role){"target", "target_id", named->target, step->decision->selected};
    line.roles[IE_PREVIOUS] =
        (ie_role){"previous", "previous_id", named->previous, step->decision->previous};
    line.role_count = IE_LEADER;
    if (detail == IE_DETAIL_STEPS || detail == IE_DETAIL_FULL) {
        line.roles[IE_LEADER] =
            (ie_role){"leader", "leader_id", named->leader, step->trace->leader};
        line.roles[IE_CHALLENGER] =
            (ie_role){"challenger", "challenger_id", named->challenger, step->trace->challenger};
        line.role_count = IE_ROLE_COUNT;
    }
    if (detail >= IE_DETAIL_INPUTS && step->names)
        line.named_count = step->inputs->count;
    return line;
}

/* With the ids, since looking for namesakes would cost each member the whole list. */
void ie_put_outcome(ie_writer *writer, const ie_step_record *step, const ie_step_names *named)
{
    ie_step_line line = line_for(writer, IE_DETAIL_CHANGES, step, named);
    line.with_ids = true;
    put_decision(&line);
}

static void write_single_step(ie_recorder *recorder, const ie_step_record *step,
                              const ie_step_names *named)
{
    ie_detail detail = (ie_detail)recorder->options.detail;
    ie_writer *writer =
        ie_begin_observer_line(recorder, step->status == IE_OK ? "step" : "failed_step", step);
    ie_step_line line = line_for(writer, detail, step, named);
    put_step(&line, detail);
    if (detail >= IE_DETAIL_INPUTS)
        ie_order_candidates(recorder, step, recorder->order);
    if (ie_writes_changed_inputs(&recorder->options)) {
        ie_slot *slot = &recorder->slots[step->observer];
        slot->is_member = false;
        ie_put_viewpoint(writer, step, ie_update_viewpoint(slot, step));
        ie_write_changed_list(recorder, step, recorder->order, &slot->written);
    } else {
        ie_line_end(writer);
    }
    if (detail == IE_DETAIL_FULL)
        ie_write_candidates(recorder, step);
}

void ie_write_step(ie_recorder *recorder, const ie_step_record *step, const ie_step_names *named,
                   ie_origin origin)
{
    ie_detail detail = (ie_detail)recorder->options.detail;
    bool failed = step->status != IE_OK;
    bool changed = !failed && ie_is_change(step->decision);
    ie_note_presence(recorder, step);
    ie_write_origin(recorder, step, named->previous, origin);
    recorder->steps += !failed;
    recorder->changes += changed;
    recorder->others += failed;
    if (step->member && detail == IE_DETAIL_FRAMES)
        ie_write_member(recorder, step, named, origin);
    else if (detail != IE_DETAIL_CHANGES || changed || failed)
        write_single_step(recorder, step, named);
}
