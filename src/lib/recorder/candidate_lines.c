/* The `candidate` records. */
#include "lib/common/sort.h"
#include "lib/recorder/keys.h"
#include "lib/recorder/recorder.h"

#include <math.h>

/* One spelling for 0, and one for NaN. */
static double canonical(double x)
{
    return x < 0 || x > 0 ? x : x == 0 ? 0 : NAN;
}

ie_candidate ie_candidate_as_written(const ie_candidate *candidate)
{
    ie_candidate c = *candidate;
    if (c.kind != IE_POINT)
        c.position = (ie_vector){0};
    if (c.kind != IE_BEARING)
        c.bearing = (ie_direction){0};
    if (c.event_strength == 0)
        c.event_time_ms = c.event_repeats = 0;
    if (c.max_watchers == 0)
        c.watchers = 0;
    c.reserved_byte = 0;
    c.position =
        (ie_vector){canonical(c.position.x), canonical(c.position.y), canonical(c.position.z)};
    float *floats[] = {&c.bearing.x,    &c.bearing.y,      &c.bearing.z,
                       &c.attraction,   &c.salience,       &c.perception,
                       &c.max_distance, &c.event_strength, &c.event_directionality};
    for (size_t i = 0; i < sizeof floats / sizeof *floats; i++)
        *floats[i] = (float)canonical(*floats[i]);
    return c;
}

static void put_keyed(ie_writer *writer, const ie_key *key, const void *owner)
{
    const void *member = (const char *)owner + key->offset;
    char *out = ie_room(writer, sizeof key->name + 4);
    out[0] = ',';
    out[1] = '"';
    memcpy(out + 2, key->name, sizeof key->name);
    out += 2 + key->length;
    *out++ = '"';
    *out++ = ':';
    ie_wrote(writer, out);
    switch ((ie_key_type)key->type) {
    case IE_KEY_FLOAT:
        ie_put_float(writer, *(const float *)member);
        break;
    case IE_KEY_DOUBLE:
        ie_put_double(writer, *(const double *)member);
        break;
    case IE_KEY_TIME:
        ie_put_signed(writer, *(const int64_t *)member);
        break;
    case IE_KEY_BYTE:
        ie_put_signed(writer, *(const uint8_t *)member);
        break;
    case IE_KEY_COUNT:
        ie_put_signed(writer, *(const uint16_t *)member);
        break;
    case IE_KEY_BOOL:
        ie_put_short(writer, *(const bool *)member ? "true" : "false");
        break;
    case IE_KEY_TAGS:
        ie_put_tags(writer, *(const uint64_t *)member);
        break;
    case IE_KEY_VECTOR:
        ie_put_vector(writer, *(const ie_vector *)member);
        break;
    case IE_KEY_DIRECTION:
        ie_put_direction(writer, *(const ie_direction *)member);
        break;
    }
}

static bool must_write(const ie_key *key, const ie_candidate *now, const ie_candidate *before)
{
    const char *new = (const char *)now + key->offset, *old = (const char *)before + key->offset;
    /* Most are floats, and a size that the compiler knows needs no call. */
    bool differs = (key->size == 4 ? memcmp(new, old, 4) : memcmp(new, old, key->size)) != 0;
    /* A position or a bearing says the kind too. */
    if (key->type == IE_KEY_VECTOR || key->type == IE_KEY_DIRECTION)
        return now->kind == (key->type == IE_KEY_VECTOR ? IE_POINT : IE_BEARING) &&
               (differs || now->kind != before->kind);
    if (key->type == IE_KEY_TIME && now->event_strength != 0 && before->event_strength == 0)
        return true;
    return differs;
}

void ie_put_changed_inputs(ie_writer *writer, const ie_candidate *now, const ie_candidate *before,
                           bool full)
{
    if (now->kind != before->kind && now->kind >= IE_NON_SPATIAL)
        IE_PUT(writer, "kind", name, ie_kind_name((ie_kind)now->kind), now->kind);
    for (const ie_key *key = ie_input_keys; key < ie_input_keys + IE_INPUT_KEY_COUNT; key++) {
        if ((full && key->always) || must_write(key, now, before))
            put_keyed(writer, key, now);
    }
}

static void put_candidate(ie_writer *writer, const ie_step_record *step, size_t index,
                          bool with_values)
{
    ie_candidate candidate = ie_candidate_as_written(&step->inputs->candidates[index]);
    ie_candidate unwritten = ie_unwritten_candidate(candidate.id);
    IE_PUT(writer, "name", name, ie_entry_of(step->names, index), candidate.id);
    IE_PUT(writer, "id", id, candidate.id);
    ie_put_changed_inputs(writer, &candidate, &unwritten, true);
    if (ie_entry_of(step->hidden, index))
        IE_PUT(writer, "hidden", string, step->hidden[index], IE_MAX_NAME);
    if (!with_values)
        return;
    const ie_values *values = &step->trace->values[index];
    IE_PUT(writer, "eligibility", name, ie_eligibility_name((ie_eligibility)values->eligibility),
           values->eligibility);
    for (const ie_key *key = ie_value_keys; key < ie_value_keys + IE_VALUE_KEY_COUNT; key++)
        put_keyed(writer, key, values);
}

typedef struct ie_ordering {
    const ie_recorder *recorder;
    const ie_step_record *step;
} ie_ordering;

static bool keep_first_bytes(void *user, const void *bytes, size_t size)
{
    memcpy(user, bytes, size);
    return false;
}

/* The first few kilobytes of a candidate's line, which only holders of one id ever need. */
static void spell_candidate(const ie_ordering *ordering, size_t index, char *spelled)
{
    ie_writer writer = {.sink = keep_first_bytes,
                        .user = spelled,
                        .tag_names = ordering->recorder->writer.tag_names,
                        .tag_count = ordering->recorder->writer.tag_count};
    memset(spelled, 0, IE_LINE_BUFFER);
    put_candidate(&writer, ordering->step, index, false);
    ie_put_short(&writer, ",\"eligibility");
    ie_writer_flush(&writer);
}

static bool spelled_before(const ie_ordering *ordering, uint32_t a, uint32_t b)
{
    char first[IE_LINE_BUFFER], second[IE_LINE_BUFFER];
    spell_candidate(ordering, a, first);
    spell_candidate(ordering, b, second);
    return memcmp(first, second, IE_LINE_BUFFER) < 0;
}

static bool candidate_precedes(const void *context, uint32_t a, uint32_t b)
{
    const ie_ordering *ordering = context;
    const ie_candidate *candidates = ordering->step->inputs->candidates;
    if (candidates[a].id != candidates[b].id)
        return candidates[a].id < candidates[b].id;
    return spelled_before(ordering, a, b);
}

void ie_order_candidates(const ie_recorder *recorder, const ie_step_record *step, uint32_t *order)
{
    ie_ordering ordering = {recorder, step};
    ie_sort_indices(order, step->inputs->count, candidate_precedes, &ordering);
}

void ie_write_candidates(ie_recorder *recorder, const ie_step_record *step)
{
    for (size_t i = 0; i < step->inputs->count; i++) {
        ie_begin_observer_line(recorder, "candidate", step);
        put_candidate(&recorder->writer, step, recorder->order[i], step->status == IE_OK);
        ie_line_end(&recorder->writer);
    }
}
