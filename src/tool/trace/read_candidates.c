/* The records that follow a step: `candidate` at detail `full`, `input` at detail `inputs`. */
#include "tool/trace/private.h"

static listed_candidate entry_at(const candidate_list *list, size_t index)
{
    return (listed_candidate){list->items[index], list->names[index], list->hidden[index],
                              list->lines[index], false};
}

static void read_keyed(trace_reader *trace, const field *field, const ie_key *key, void *owner)
{
    json_line *line = &trace->line;
    void *member = (char *)owner + key->offset;
    switch ((ie_key_type)key->type) {
    case IE_KEY_FLOAT:
        *(float *)member = (float)field_number(line, field);
        break;
    case IE_KEY_DOUBLE:
        *(double *)member = field_number(line, field);
        break;
    case IE_KEY_TIME:
        *(int64_t *)member = field_integer(line, field);
        break;
    case IE_KEY_BYTE:
        *(uint8_t *)member = field_byte(line, field);
        break;
    case IE_KEY_COUNT: {
        int64_t count = field_integer(line, field);
        if (count < 0 || count > UINT16_MAX)
            field_fault(line, field, "a whole number from 0 to 65535");
        *(uint16_t *)member = (uint16_t)count;
        break;
    }
    case IE_KEY_BOOL:
        *(bool *)member = field_bool(line, field);
        break;
    case IE_KEY_TAGS:
        *(uint64_t *)member = field_tags(line, field, &trace->catalog->tags);
        break;
    case IE_KEY_VECTOR:
        *(ie_vector *)member = field_vector(line, field);
        ((ie_candidate *)owner)->kind = IE_POINT;
        break;
    case IE_KEY_DIRECTION:
        *(ie_direction *)member = field_direction(line, field);
        ((ie_candidate *)owner)->kind = IE_BEARING;
        break;
    }
}

static const ie_key *key_for(const field *field, const ie_key *keys, size_t count)
{
    for (const ie_key *key = keys; key < keys + count; key++) {
        if (key->length == field->key_length && memcmp(key->name, field->key, key->length) == 0)
            return key;
    }
    return NULL;
}

/* A kind outside the enum is written as its number. */
static uint8_t read_kind(json_line *line, const field *field)
{
    uint64_t number;
    if (scan_unsigned(field->value + 1, &number) && number <= UINT8_MAX)
        return (uint8_t)field_id(line, field);
    return (uint8_t)field_word(line, field, kind_word);
}

/* Applies the line to the entry, and returns how many values it had in their usual order. */
static size_t read_inputs(trace_reader *trace, listed_candidate *entry, ie_values *values)
{
    json_line *line = &trace->line;
    size_t value_count = 0;
    for (const field *field = line->items; field < line->items + line->count; field++) {
        const ie_key *key;
        if (values && value_count < IE_VALUE_KEY_COUNT &&
            (key = key_for(field, ie_value_keys + value_count, 1))) {
            read_keyed(trace, field, key, values);
            value_count++;
        } else if ((key = key_for(field, ie_input_keys, IE_INPUT_KEY_COUNT))) {
            read_keyed(trace, field, key, &entry->candidate);
        } else if (key_is(field, "name")) {
            entry->name = field_text(line, field);
        } else if (key_is(field, "hidden")) {
            entry->hidden = field_text(line, field);
        } else if (key_is(field, "kind")) {
            entry->candidate.kind = read_kind(line, field);
        }
    }
    if (!entry->name) {
        char room[IE_NUMBER_ROOM];
        entry->name = names_keep(line->pool, ie_name_or_number(NULL, entry->candidate.id, room));
    }
    entry->line = trace->lines->line;
    return value_count;
}

static void read_candidate(trace_reader *trace, listed_candidate *entry, ie_values *values)
{
    json_line *line = &trace->line;
    *entry = (listed_candidate){.candidate =
                                    ie_unwritten_candidate(field_id(line, required(line, "id")))};
    if (values)
        *values = (ie_values){.eligibility = (uint8_t)field_word(
                                  line, required(line, "eligibility"), eligibility_word)};
    size_t in_order = read_inputs(trace, entry, values);
    for (size_t i = in_order; values && i < IE_VALUE_KEY_COUNT; i++)
        read_keyed(trace, required(line, ie_value_keys[i].name), &ie_value_keys[i], values);
}

static void check_order(trace_reader *trace, const listed_candidate *entry, const ie_values *values)
{
    const candidate_list *list = &trace->candidates;
    uint64_t earlier = list->count ? list->items[list->count - 1].id : 0;
    bool twins = list->count && earlier == entry->candidate.id;
    if (earlier > entry->candidate.id ||
        (twins && strcmp(text_string(&trace->earlier_line), trace->line.line) > 0))
        flawed(trace, "order", "candidates come in order of id, and \"%s\" follows \"%s\"",
               entry->name, list->names[list->count - 1]);
    trace->earlier_line.size = 0;
    if (!values || values->eligibility != IE_ELIGIBLE)
        text_add(&trace->earlier_line, trace->line.line, trace->line.length);
}

/* Another step's candidate is left waiting, as a record of another type is. */
static bool next_line_is_candidate(trace_reader *trace)
{
    json_line *line = &trace->line;
    if (!next_line_is(trace, "candidate"))
        return false;
    trace->line_waits =
        field_integer(line, required(line, "t_ms")) != trace->step.inputs.now_ms ||
        !same_text(field_text(line, required(line, "observer")), trace->step.observer_name);
    return !trace->line_waits;
}

static bool skip_records(trace_reader *trace, const char *type, size_t count)
{
    size_t line = trace->lines->line;
    for (size_t done = 0; done < count; done++) {
        if (!next_line_is(trace, type))
            return fell_short(trace, line, done, count, type);
    }
    return true;
}

bool read_candidates(trace_reader *trace)
{
    size_t line = trace->lines->line;
    step *step = &trace->step;
    candidate_list *list = &trace->candidates;
    bool scored = step->status == IE_OK;
    bool whole = true;
    if (trace->skims)
        return skip_records(trace, "candidate", step->inputs.count);
    RESERVE(trace->values, 1);
    for (list->count = 0; list->count < step->inputs.count;) {
        if (!next_line_is_candidate(trace))
            return fell_short(trace, line, list->count, step->inputs.count, "candidate");
        listed_candidate entry;
        ie_values *values = scored ? &AT(trace->values, list->count) : NULL;
        read_candidate(trace, &entry, values);
        whole = whole && line_was_whole(trace);
        check_order(trace, &entry, values);
        candidate_list_add(list, &entry);
    }
    give_to_step(step, list);
    step->trace.values = scored ? trace->values.items : NULL;
    step->trace.capacity = list->count;
    return whole;
}

static void drop_gone(json_line *line, candidate_list *list)
{
    const field *gone = optional(line, "gone");
    field item = {0};
    bool more = field_next(line, gone, &item);
    size_t count = list->count;
    if (!more)
        return;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        listed_candidate kept = entry_at(list, i);
        if (more && kept.candidate.id == field_id(line, &item))
            more = field_next(line, gone, &item);
        else
            candidate_list_add(list, &kept);
    }
    if (more)
        field_fault(line, gone, "ids of the step before, in order");
}

static void carry_over(candidate_list *to, const candidate_list *from, size_t index)
{
    listed_candidate kept = entry_at(from, index);
    candidate_list_add(to, &kept);
}

static bool merge_changes(trace_reader *trace, candidate_list *old, size_t changed)
{
    size_t line = trace->lines->line;
    candidate_list *merged = &trace->candidates;
    size_t at = 0;
    bool whole = true;
    merged->count = 0;
    for (size_t done = 0; done < changed; done++) {
        if (!next_line_is(trace, "input"))
            return fell_short(trace, line, done, changed, "input");
        listed_candidate entry = {.candidate = ie_unwritten_candidate(
                                      field_id(&trace->line, required(&trace->line, "id")))};
        while (at < old->count && old->items[at].id < entry.candidate.id)
            carry_over(merged, old, at++);
        if (merged->count && merged->items[merged->count - 1].id > entry.candidate.id)
            whole =
                whole && lost(trace, "order", "inputs come in order of id, and this one does not");
        if (at < old->count && old->items[at].id == entry.candidate.id)
            entry = entry_at(old, at++);
        read_inputs(trace, &entry, NULL);
        whole = whole && line_was_whole(trace);
        candidate_list_add(merged, &entry);
    }
    while (at < old->count)
        carry_over(merged, old, at++);
    if (whole) {
        candidate_list spare = *old;
        *old = *merged;
        *merged = spare;
    }
    return whole;
}

bool read_changed_inputs(trace_reader *trace, candidate_list *list)
{
    json_line *line = &trace->line;
    if (field_bool(line, optional(line, "afresh")))
        list->count = 0;
    if (!trace->skims)
        drop_gone(line, list);
    size_t changed = (size_t)field_integer(line, optional(line, "changed"));
    if (!line_was_whole(trace))
        return false;
    return trace->skims ? skip_records(trace, "input", changed)
                        : !changed || merge_changes(trace, list, changed);
}
