/* The `profile` and `context` records. */
#include "lib/recorder/recorder.h"

const char *ie_profile_name(const ie_named_profile *profile)
{
    return profile->name ? profile->name : "default";
}

size_t ie_usable_contexts(const ie_profile *profile)
{
    return profile->contexts && profile->context_count <= IE_MAX_CONTEXTS ? profile->context_count
                                                                          : 0;
}

const char *ie_context_name(const ie_named_profile *profile, size_t index,
                            char room[IE_NUMBER_ROOM])
{
    if (index >= ie_usable_contexts(profile->profile))
        return NULL;
    return ie_name_or_number(ie_entry_of(profile->context_names, index), index, room);
}

void ie_put_fields(ie_writer *writer, const ie_field *fields, size_t count, const void *owner)
{
    for (const ie_field *field = fields; field < fields + count; field++) {
        const void *member = (const char *)owner + field->offset;
        if (ie_field_is_left_out(field, owner))
            continue;
        if (field->flags & IE_FIELD_DURATION)
            IE_PUT(writer, field->key, signed, *(const int64_t *)member);
        else if (field->flags & IE_FIELD_FLAG)
            IE_PUT(writer, field->key, short, *(const bool *)member ? "true" : "false");
        else if (field->flags & IE_FIELD_DOUBLE)
            IE_PUT(writer, field->key, double, *(const double *)member);
        else
            IE_PUT(writer, field->key, float, *(const float *)member);
    }
}

static void write_context(ie_writer *writer, const ie_named_profile *profile, size_t index)
{
    const ie_context *context = &profile->profile->contexts[index];
    ie_line_begin(writer, "context");
    IE_PUT(writer, "profile", string, ie_profile_name(profile), IE_MAX_NAME);
    IE_PUT(writer, "name", name, ie_entry_of(profile->context_names, index), index);
    IE_PUT(writer, "affinity", affinities, context);
    IE_PUT(writer, "fallback_affinity", float, context->fallback_affinity);
    IE_PUT(writer, "require", tags, context->required_tags);
    IE_PUT(writer, "exclude", tags, context->excluded_tags);
    ie_line_end(writer);
}

ie_status ie_record_profile(ie_recorder *recorder, const ie_named_profile *profile)
{
    ie_writer *writer = &recorder->writer;
    if (!profile->profile)
        return IE_INVALID_ARGUMENT;
    if (recorder->options.detail == IE_DETAIL_CHANGES)
        return ie_recorder_status(recorder);
    size_t count = ie_usable_contexts(profile->profile);
    ie_begin_line(recorder, "profile");
    IE_PUT(writer, "name", string, ie_profile_name(profile), IE_MAX_NAME);
    ie_put_fields(writer, ie_fields, IE_FIELD_COUNT, profile->profile);
    IE_PUT(writer, "contexts", signed, (int64_t)count);
    ie_line_end(writer);

    uint32_t order[IE_MAX_CONTEXTS];
    ie_sort_names(order, count, profile->context_names);
    for (size_t i = 0; i < count; i++)
        write_context(writer, profile, order[i]);
    return ie_recorder_status(recorder);
}
