/* A roamer as bytes. */
#include <interest/state.h>

#include "lib/common/exact.h"
#include "lib/state/codec.h"

static void code_roamer(ie_codec *codec, ie_roamer *roamer)
{
    ie_code_i64(codec, &roamer->options.duration_min_ms);
    ie_code_i64(codec, &roamer->options.duration_max_ms);
    ie_code_i64(codec, &roamer->options.linger_min_ms);
    ie_code_i64(codec, &roamer->options.linger_max_ms);
    ie_code_double(codec, &roamer->options.stray);
    ie_code_u32(codec, &roamer->options.then);
    ie_code_bool(codec, &roamer->options.claim);
    ie_code_u8(codec, &roamer->phase);
    ie_code_u64(codec, &roamer->agent);
    ie_code_u64(codec, &roamer->seed);
    ie_code_u64(codec, &roamer->point);
    ie_code_vector(codec, &roamer->destination);
    ie_code_u64(codec, &roamer->previous);
    ie_code_i64(codec, &roamer->began_ms);
    ie_code_i64(codec, &roamer->duration_ms);
    ie_code_i64(codec, &roamer->arrived_ms);
    ie_code_i64(codec, &roamer->linger_ms);
    ie_code_i64(codec, &roamer->last_step_ms);
    if (codec->version == 1)
        return;
    ie_code_double(codec, &roamer->options.interrupt);
    ie_code_u8(codec, &roamer->interruptions);
    ie_code_i64(codec, &roamer->picked_ms);
    ie_code_u64(codec, &roamer->abandoned);
}

static void write_roamer_fields(ie_codec *codec, const void *state)
{
    ie_roamer copy = *(const ie_roamer *)state;
    code_roamer(codec, &copy);
}

static bool walk_is_consistent(const ie_roamer *r)
{
    if (r->phase == IE_ROAM_WALKING)
        return r->point != 0 && ie_vector_is_finite(r->destination);
    return r->point == 0 && ie_vector_is_zero(r->destination);
}

static bool linger_is_consistent(const ie_roamer *r)
{
    if (r->phase == IE_ROAM_LINGERING)
        return r->previous != 0 && ie_is_within(r->arrived_ms, r->began_ms, r->last_step_ms) &&
               r->linger_ms >= 0;
    return r->arrived_ms == 0 && r->linger_ms == 0;
}

static bool roamer_is_consistent(const ie_roamer *r)
{
    return !ie_roam_options_problem(&r->options) && r->phase <= IE_ROAM_LINGERING &&
           (r->agent != 0 || r->phase == IE_ROAM_DONE) && r->began_ms <= r->last_step_ms &&
           r->duration_ms >= 0 && walk_is_consistent(r) && linger_is_consistent(r);
}

static uint8_t version_for(const ie_roamer *roamer)
{
    return roamer->options.interrupt > 0 ? 2 : 1;
}

size_t ie_roamer_save(const ie_roamer *roamer, void *bytes, size_t size)
{
    return ie_state_write(IE_STATE_ROAMER, version_for(roamer), write_roamer_fields, roamer, bytes,
                          size);
}

ie_status ie_roamer_load(ie_roamer *roamer, const void *bytes, size_t size)
{
    ie_codec codec;
    ie_status status = ie_state_open(&codec, IE_STATE_ROAMER, 2, bytes, size);
    if (status != IE_OK)
        return status;
    ie_roamer loaded = {0};
    code_roamer(&codec, &loaded);
    if (!ie_state_read_whole(&codec) || !roamer_is_consistent(&loaded) ||
        codec.version != version_for(&loaded))
        return IE_DAMAGED_STATE;
    *roamer = loaded;
    return IE_OK;
}
