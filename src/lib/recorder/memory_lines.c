/* The `reset` and `memory` records, which say that a step does not go on from the one before. */
#include "lib/recorder/keys.h"
#include "lib/recorder/recorder.h"

static void put_target(ie_writer *writer, const ie_memory *memory, bool whole)
{
    if (whole)
        IE_PUT(writer, "target_id", id, memory->target);
    IE_PUT(writer, "chosen_ms", signed, memory->chosen_ms);
    IE_PUT(writer, "raw", float, memory->raw);
    IE_PUT(writer, "score", float, memory->score);
    if (memory->priority)
        IE_PUT(writer, "priority", signed, memory->priority);
    if (memory->lost)
        IE_PUT(writer, "lost_ms", signed, memory->lost_ms);
    for (size_t i = 0; whole && i < 2 && i < memory->sighting_count; i++) {
        IE_PUT(writer, ie_sighting_keys[i].time, signed, memory->sightings[i].time_ms);
        IE_PUT(writer, ie_sighting_keys[i].position, vector, memory->sightings[i].position);
    }
}

static void put_resting(ie_writer *writer, const ie_memory *memory, bool ids)
{
    ie_put_key(writer, ids ? "resting" : "resting_since_ms");
    for (size_t i = 0; i < IE_MAX_RESTING && memory->resting[i].id; i++) {
        ie_put_short(writer, i ? "," : "[");
        if (ids)
            ie_put_id(writer, memory->resting[i].id);
        else
            ie_put_signed(writer, memory->resting[i].since_ms);
    }
    ie_put_short(writer, "]");
}

/* At `steps` it holds only what the steps tell, so that cutting a trace gives the same record. */
static void put_memory(ie_writer *writer, const ie_memory *memory, bool whole)
{
    if (memory->has_stepped)
        IE_PUT(writer, "last_step_ms", signed, memory->last_step_ms);
    if (memory->target)
        put_target(writer, memory, whole);
    if (whole && memory->noticing) {
        IE_PUT(writer, "noticing_id", id, memory->noticing);
        IE_PUT(writer, "noticing_ms", signed, memory->noticing_ms);
        IE_PUT(writer, "reacting_ms", signed, memory->reacting_ms);
    }
    if (whole && memory->resting[0].id) {
        put_resting(writer, memory, true);
        put_resting(writer, memory, false);
    }
}

void ie_write_origin(ie_recorder *recorder, const ie_step_record *step, const char *target,
                     ie_origin origin)
{
    ie_writer *writer = &recorder->writer;
    if (origin == IE_MEMORY_CONTINUED)
        return;
    recorder->others++;
    ie_begin_observer_line(recorder, origin == IE_MEMORY_RESET ? "reset" : "memory", step);
    if (origin == IE_MEMORY_LOADED) {
        IE_PUT(writer, "target", string, target, IE_MAX_NAME);
        /* At `changes`, a retuning that changes no decision must change no byte. */
        if (recorder->options.detail != IE_DETAIL_CHANGES)
            put_memory(writer, step->before, recorder->options.detail >= IE_DETAIL_INPUTS);
    }
    ie_line_end(writer);
}
