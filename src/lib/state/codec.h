/*
 * The frame and the numbers of interest-state(5). A codec either reads, writes or only measures, so
 * each format lists its fields once.
 */
#ifndef IE_STATE_CODEC_H
#define IE_STATE_CODEC_H

#include <interest/base.h>

typedef enum ie_state_kind { IE_STATE_MEMORY = 1, IE_STATE_MAP, IE_STATE_ROAMER } ie_state_kind;

typedef struct ie_codec {
    const uint8_t *source; /* when reading */
    uint8_t *target;       /* when writing */
    size_t at;
    size_t end; /* of the fields, when reading; past it they read as 0 */
    uint8_t version;
    bool damaged;
} ie_codec;

void ie_code_u8(ie_codec *codec, uint8_t *value);
void ie_code_u32(ie_codec *codec, uint32_t *value);
void ie_code_u64(ie_codec *codec, uint64_t *value);
void ie_code_i64(ie_codec *codec, int64_t *value);
void ie_code_bool(ie_codec *codec, bool *value);
void ie_code_float(ie_codec *codec, float *value);
void ie_code_double(ie_codec *codec, double *value);
void ie_code_vector(ie_codec *codec, ie_vector *value);

/* A whole save, as state.h describes one, of what `write_fields` makes of `state`. */
size_t ie_state_write(ie_state_kind kind, uint8_t version,
                      void (*write_fields)(ie_codec *, const void *), const void *state,
                      void *bytes, size_t size);

/* Checks the frame, and leaves the codec at the first field. */
ie_status ie_state_open(ie_codec *codec, ie_state_kind kind, uint8_t latest_version,
                        const void *bytes, size_t size);

static inline bool ie_state_read_whole(const ie_codec *codec)
{
    return !codec->damaged && codec->at == codec->end;
}

static inline bool ie_is_within(int64_t value, int64_t low, int64_t high)
{
    return low <= value && value <= high;
}

static inline bool ie_vector_is_zero(ie_vector v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

#endif
