#include "commands/stream/stream.h"

/* Ids are always there, since a game may give many things one name. */
static void put_role(ie_writer *writer, const char *key, const char *id_key, const char *name,
                     uint64_t id)
{
    IE_PUT(writer, key, string, name, IE_MAX_NAME);
    if (id)
        IE_PUT(writer, id_key, id, id);
    else
        IE_PUT(writer, id_key, short, "null");
}

static void put_step(ie_writer *writer, const step *step)
{
    const ie_decision *decision = &step->decision;
    IE_PUT(writer, "t_ms", signed, step->inputs.now_ms);
    IE_PUT(writer, "observer", string, step->observer_name, IE_MAX_NAME);
    IE_PUT(writer, "decision", string, decision_word(decision->kind), IE_MAX_NAME);
    IE_PUT(writer, "reason", string, reason_word(decision->reason), IE_MAX_NAME);
    put_role(writer, "target", "target_id", step->named.target, decision->selected);
    put_role(writer, "previous", "previous_id", step->named.previous, decision->previous);
    IE_PUT(writer, "raw", float, decision->raw);
    IE_PUT(writer, "score", float, decision->score);
    if (decision->noticing) {
        put_role(writer, "noticing", "noticing_id", step->named.challenger, decision->noticing);
        IE_PUT(writer, "awareness", float, decision->awareness);
    }
    if (decision->lost)
        IE_PUT(writer, "lost", short, "true");
    if (decision->last_seen) {
        IE_PUT(writer, "last_seen_id", id, decision->last_seen);
        IE_PUT(writer, "last_position", vector, decision->last_position);
        IE_PUT(writer, "last_velocity", vector, decision->last_velocity);
    }
}

void write_reply(text *out, const reply *reply)
{
    ie_writer writer = {.sink = text_sink, .user = out};
    ie_line_begin(&writer, request_word(reply->type));
    if (reply->type == REQUEST_STEP)
        put_step(&writer, reply->step);
    ie_line_end(&writer);
    ie_writer_flush(&writer);
}

void write_error_reply(text *out, size_t line, text *problem)
{
    text message = {0};
    /* The host has the line, so the excerpts of it, which begin with its number, are left out. */
    const char *at = text_string(problem);
    for (size_t length; *at; at += length + (at[length] == '\n')) {
        length = strcspn(at, "\n");
        if (at[strspn(at, " 0123456789")] == '|')
            continue;
        text_put(&message, message.size ? "\n" : "");
        text_add(&message, at, length);
    }
    json_writer json = {.out = out};
    json_object(&json, NULL);
    json_string(&json, "type", "error");
    json_int(&json, "line", (int64_t)line);
    json_string(&json, "message", text_string(&message));
    json_end(&json);
    text_free(&message);
}
