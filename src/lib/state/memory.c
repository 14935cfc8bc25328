/* An observer's memory as bytes. */
#include <interest/state.h>

#include "lib/common/exact.h"
#include "lib/state/codec.h"

static void code_memory(ie_codec *codec, ie_memory *memory)
{
    ie_code_bool(codec, &memory->has_stepped);
    ie_code_i64(codec, &memory->last_step_ms);
    ie_code_u64(codec, &memory->target);
    ie_code_i64(codec, &memory->chosen_ms);
    ie_code_float(codec, &memory->raw);
    ie_code_float(codec, &memory->score);
    ie_code_u8(codec, &memory->priority);
    ie_code_bool(codec, &memory->lost);
    ie_code_i64(codec, &memory->lost_ms);
    ie_code_u8(codec, &memory->sighting_count);
    for (size_t i = 0; i < 2; i++) {
        ie_code_vector(codec, &memory->sightings[i].position);
        ie_code_i64(codec, &memory->sightings[i].time_ms);
    }
    for (size_t i = 0; i < IE_MAX_RESTING; i++) {
        ie_code_u64(codec, &memory->resting[i].id);
        ie_code_i64(codec, &memory->resting[i].since_ms);
    }
    if (codec->version == 1)
        return;
    ie_code_u64(codec, &memory->noticing);
    ie_code_i64(codec, &memory->noticing_ms);
    ie_code_i64(codec, &memory->reacting_ms);
}

static void write_memory_fields(ie_codec *codec, const void *state)
{
    ie_memory copy = *(const ie_memory *)state;
    code_memory(codec, &copy);
}

static bool target_is_consistent(const ie_memory *m)
{
    if (m->lost ? !ie_is_within(m->lost_ms, m->chosen_ms, m->last_step_ms) : m->lost_ms != 0)
        return false;
    if (m->target)
        return m->chosen_ms <= m->last_step_ms && ie_is_unit(m->raw) && ie_is_unit(m->score);
    return m->chosen_ms == 0 && m->raw == 0 && m->score == 0 && m->priority == 0 && !m->lost &&
           m->sighting_count == 0;
}

static bool sightings_are_consistent(const ie_memory *m)
{
    int64_t latest_ms = m->lost ? m->lost_ms : m->last_step_ms;
    for (size_t i = 0; i < 2; i++) {
        ie_sighting seen = m->sightings[i];
        bool sound = i < m->sighting_count ? ie_vector_is_finite(seen.position) &&
                                                 ie_is_within(seen.time_ms, m->chosen_ms, latest_ms)
                                           : ie_vector_is_zero(seen.position) && seen.time_ms == 0;
        if (!sound)
            return false;
        latest_ms = seen.time_ms;
    }
    return m->sighting_count <= 2;
}

static bool rest_is_consistent(const ie_memory *m, size_t index)
{
    ie_rest rest = m->resting[index];
    if (!rest.id)
        return rest.since_ms == 0;
    for (const ie_rest *later = m->resting; later < m->resting + index; later++) {
        if (!later->id || later->id == rest.id || later->since_ms < rest.since_ms)
            return false;
    }
    return rest.id != m->target && rest.since_ms <= m->last_step_ms;
}

static bool reaction_is_consistent(const ie_memory *m)
{
    return m->has_stepped && m->noticing && m->noticing != m->target &&
           ie_is_within(m->noticing_ms, m->reacting_ms, m->last_step_ms);
}

static bool memory_is_consistent(const ie_memory *m)
{
    if (!m->has_stepped && (m->last_step_ms != 0 || m->target || m->resting[0].id))
        return false;
    for (size_t i = 0; i < IE_MAX_RESTING; i++) {
        if (!rest_is_consistent(m, i))
            return false;
    }
    return target_is_consistent(m) && sightings_are_consistent(m);
}

size_t ie_memory_save(const ie_memory *memory, void *bytes, size_t size)
{
    return ie_state_write(IE_STATE_MEMORY, memory->noticing ? 2 : 1, write_memory_fields, memory,
                          bytes, size);
}

ie_status ie_memory_load(ie_memory *memory, const void *bytes, size_t size)
{
    ie_codec codec;
    ie_status status = ie_state_open(&codec, IE_STATE_MEMORY, 2, bytes, size);
    if (status != IE_OK)
        return status;
    ie_memory loaded = {0};
    code_memory(&codec, &loaded);
    if (!ie_state_read_whole(&codec) || !memory_is_consistent(&loaded) ||
        (codec.version > 1 && !reaction_is_consistent(&loaded)))
        return IE_DAMAGED_STATE;
    *memory = loaded;
    return IE_OK;
}
