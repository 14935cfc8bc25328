#include "tool/trace/trace.h"

#include <stdlib.h>

const char *operation_word(int value)
{
    return ie_map_operation_name((ie_map_operation)value);
}

const char *roam_word(int value)
{
    return value == ROAM_BEGAN ? "Began" : ie_roam_event_name((ie_roam_event)value);
}

const char *input_word(int value)
{
    return ie_input_name((ie_input)value);
}

const char *curve_word(int value)
{
    return ie_curve_name((ie_curve)value);
}

const char *veto_word(int value)
{
    return ie_veto_name((ie_veto)value);
}

static double number_at(fields *line, const char *key)
{
    return field_number(line, required(line, key));
}

static ie_vector vector_at(fields *line, const char *key)
{
    return field_vector(line, required(line, key));
}

static const char *name_at(fields *line, const char *key)
{
    return field_text(line, required(line, key));
}

static bool has_room(fields *line, const field *list, size_t count, size_t most)
{
    if (count == most)
        field_fault(line, list, "a shorter list");
    return count < most;
}

/* Splits an object within a line. Its faults reach the line when it is closed. */
static fields open_object(fields *line, const field *item)
{
    fields object = {.pool = line->pool};
    if (!fields_split(&object, item->value, item->length))
        field_fault(line, item, "an object");
    return object;
}

static void close_object(fields *line, fields *object)
{
    if (!line->fault[0])
        memcpy(line->fault, object->fault, sizeof line->fault);
    fields_free(object);
}

static int64_t since_of(fields *line, const map_note *note)
{
    const field *since = optional(line, "since_ms");
    return since ? field_integer(line, since) : note->time_ms;
}

static void read_options(fields *line, map_note *note)
{
    options_note *options = &note->options;
    options->decay = number_at(line, "decay");
    options->visited_ms = field_integer(line, required(line, "visited_ms"));
    options->noise.radius = number_at(line, "noise_radius");
    options->noise.heat = number_at(line, "noise_heat");
    const field *clues = optional(line, "clues");
    for (field item = {0}; field_next(line, clues, &item) &&
                           has_room(line, clues, options->clue_count, IE_MAX_CLUES);) {
        named_clue *named = &options->clues[options->clue_count++];
        fields clue = open_object(line, &item);
        named->kind = field_key_text(line, &item);
        named->clue.radius = number_at(&clue, "radius");
        named->clue.heat = number_at(&clue, "heat");
        close_object(line, &clue);
    }
    options->point_count = field_integer(line, optional(line, "points"));
    options->since_ms = since_of(line, note);
}

static void read_change(map_note_reader *reader, fields *line, map_note *note)
{
    change_note *change = &note->change;
    ie_map_change *call = &change->call;
    call->operation = (uint8_t)field_word(line, required(line, "type"), operation_word);
    call->now_ms = note->time_ms;
    ie_change_keys keys = ie_keys_of_change((ie_map_operation)call->operation);
    note->agent = keys.agent ? name_at(line, "agent") : NULL;
    note->point = keys.point ? name_at(line, "point") : NULL;
    change->names_a_point = keys.point;
    if (call->operation == IE_MAP_ADD)
        call->point = field_id(line, required(line, "id"));
    if (keys.position)
        note->position = call->position = vector_at(line, "position");
    call->radius = keys.radius ? number_at(line, "radius") : 0;
    call->amount = keys.amount ? number_at(line, keys.amount) : 0;
    call->tags = field_tags(line, optional(line, "tags"), &reader->tags);
    if (call->operation == IE_MAP_FORGET_VISITS)
        call->before_ms = field_integer(line, required(line, "before_ms"));
    call->bumped = keys.bumped ? field_id(line, required(line, "bumped")) : 0;
    call->status = (ie_status)field_word(line, optional(line, "status"), status_word);
    change->kind = field_text(line, optional(line, "kind"));
    change->claimant = field_text(line, optional(line, "claimant"));
    const field *written = optional(line, "written");
    change->standing = optional(line, "since_ms");
    change->written = written ? field_number(line, written) : call->amount;
    change->since_ms = since_of(line, note);
}

static ie_consideration read_consideration(fields *line, const field *item)
{
    fields keys = open_object(line, item);
    ie_consideration c = {.input =
                              (uint8_t)field_word(&keys, required(&keys, "input"), input_word)};
    c.position = field_vector(&keys, optional(&keys, "position"));
    c.up = field_vector(&keys, optional(&keys, "up"));
    c.min = number_at(&keys, "min");
    c.max = number_at(&keys, "max");
    c.invert = field_bool(&keys, optional(&keys, "invert"));
    c.curve = (uint8_t)field_word(&keys, required(&keys, "curve"), curve_word);
    c.exponent = field_number(&keys, optional(&keys, "exponent"));
    c.threshold = field_number(&keys, optional(&keys, "threshold"));
    c.steepness = field_number(&keys, optional(&keys, "steepness"));
    c.midpoint = field_number(&keys, optional(&keys, "midpoint"));
    close_object(line, &keys);
    return c;
}

static void read_best(map_note_reader *reader, fields *line, map_note *note)
{
    best_note *best = &note->best;
    note->point = name_at(line, "point");
    best->score = number_at(line, "score");
    best->strongest = number_at(line, "strongest");
    note->position = vector_at(line, "position");
    best->range = number_at(line, "range");
    best->tags = field_tags(line, optional(line, "tags"), &reader->tags);
    reader->exclude.count = 0;
    const field *list = optional(line, "exclude");
    for (field item = {0}; field_next(line, list, &item);)
        APPEND(reader->exclude) = field_text(line, &item);
    best->exclude = reader->exclude.items;
    best->exclude_count = reader->exclude.count;
    best->leave_out = field_text(line, optional(line, "leave_out"));
    best->ignore_strength = field_bool(line, optional(line, "ignore_strength"));
    best->stray = optional(line, "stray_seed");
    best->stray_seed = field_id(line, optional(line, "stray_seed"));
    list = optional(line, "considerations");
    for (field item = {0}; field_next(line, list, &item) &&
                           has_room(line, list, best->consideration_count, IE_MAX_CONSIDERATIONS);)
        best->considerations[best->consideration_count++] = read_consideration(line, &item);
}

static void read_numbers(fields *line, const char *key, double numbers[IE_MAX_CONSIDERATIONS])
{
    const field *list = optional(line, key);
    size_t count = 0;
    for (field item = {0};
         field_next(line, list, &item) && has_room(line, list, count, IE_MAX_CONSIDERATIONS);)
        numbers[count++] = field_number(line, &item);
}

static void read_factors(fields *line, map_note *note)
{
    ie_factors *factors = &note->factors;
    note->point = name_at(line, "point");
    note->rank = field_integer(line, required(line, "rank"));
    factors->point.strength = number_at(line, "strength");
    factors->distance = number_at(line, "distance");
    factors->strength_factor = number_at(line, "strength_factor");
    factors->distance_factor = number_at(line, "distance_factor");
    factors->visit_factor = number_at(line, "visit_factor");
    factors->claim_factor = number_at(line, "claim_factor");
    read_numbers(line, "inputs", factors->inputs);
    read_numbers(line, "considerations", factors->considerations);
    factors->stray_factor = optional(line, "stray_factor") ? number_at(line, "stray_factor") : 1;
    factors->score = number_at(line, "score");
    factors->veto = (uint8_t)field_word(line, optional(line, "veto"), veto_word);
}

static void read_roam(fields *line, map_note *note)
{
    roam_note *roam = &note->roam;
    roam->event = field_word(line, required(line, "event"), roam_word);
    note->position = vector_at(line, "position");
    note->point = roam->event == ROAM_BEGAN ? NULL : name_at(line, "point");
    roam->state = field_text(line, optional(line, roam->event == ROAM_BEGAN ? "state" : "then"));
    roam->claim = field_bool(line, optional(line, "claim"));
    roam->limited = optional(line, "duration_ms");
    roam->duration_ms = field_integer(line, optional(line, "duration_ms"));
    roam->linger_ms = field_integer(line, optional(line, "linger_ms"));
}

static void read_prediction(fields *line, map_note *note)
{
    ie_prediction *prediction = &note->prediction;
    prediction->now_ms = note->time_ms;
    note->agent = prediction->observer = name_at(line, "observer");
    prediction->target = name_at(line, "target");
    prediction->last_position = vector_at(line, "last_position");
    prediction->last_velocity = vector_at(line, "last_velocity");
    prediction->seconds = number_at(line, "seconds");
    prediction->longest = number_at(line, "longest");
    note->position = prediction->place = vector_at(line, "place");
}

map_note_type map_note_type_of(fields *line)
{
    static const char *const types[] = {
        [NOTE_MAP] = "map",   [NOTE_BEST] = "best", [NOTE_FACTORS] = "factors",
        [NOTE_ROAM] = "roam", [NOTE_WALK] = "walk", [NOTE_PREDICT] = "predict"};
    for (int i = 0; operation_word(i); i++) {
        if (type_is(line, operation_word(i)))
            return NOTE_CHANGE;
    }
    for (map_note_type type = NOTE_MAP; type < NOTE_CHANGE; type++) {
        if (type_is(line, types[type]))
            return type;
    }
    return NOTE_NOT_THE_MAPS;
}

const map_note *read_map_note(map_note_reader *reader, fields *line)
{
    map_note_type type = map_note_type_of(line);
    if (type == NOTE_NOT_THE_MAPS)
        return NULL;
    map_note *note = memset(&reader->note, 0, sizeof *note);
    note->type = type;
    note->time_ms = field_integer(line, required(line, "t_ms"));
    if (type >= NOTE_BEST && type <= NOTE_WALK)
        note->agent = name_at(line, "agent");
    switch (type) {
    case NOTE_MAP:
        read_options(line, note);
        break;
    case NOTE_BEST:
        read_best(reader, line, note);
        break;
    case NOTE_FACTORS:
        read_factors(line, note);
        break;
    case NOTE_ROAM:
        read_roam(line, note);
        break;
    case NOTE_WALK:
        note->position = vector_at(line, "position");
        note->velocity = vector_at(line, "velocity");
        break;
    case NOTE_PREDICT:
        read_prediction(line, note);
        break;
    default:
        read_change(reader, line, note);
    }
    return note;
}

void map_note_reader_free(map_note_reader *reader)
{
    free(reader->exclude.items);
}
