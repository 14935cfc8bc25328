/* The table of the types of note, and the keys of each. Reading and writing follow from it. */
#include "tool/trace/private.h"

static void mark_keys(note_keys *keys, note *note)
{
    key_text(keys, "text", &note->text, IE_MAX_MARK);
    if (keys->line && !note->text)
        field_fault(keys->line, optional(keys->line, "type"), "a mark with a text");
}

static void part_keys(note_keys *keys, note *note)
{
    if (key_given(keys, "name", true))
        key_name(keys, "name", &note->text);
}

static void leave_keys(note_keys *keys, note *note)
{
    key_name(keys, "observer", &note->observer);
    if (keys->line && !note->observer && optional(keys->line, "observer"))
        field_fault(keys->line, optional(keys->line, "observer"), "text");
}

static void world_keys(note_keys *keys, note *note)
{
    if (key_given(keys, "up", true))
        key_name(keys, "up", &note->world.up);
    if (key_given(keys, "units_per_meter", true))
        key_number(keys, "units_per_meter", &note->world.units_per_meter);
}

static void occluder_keys(note_keys *keys, note *note)
{
    if (key_given(keys, "name", true))
        key_name(keys, "name", &note->occluder.name);
    key_vector(keys, "min", &note->occluder.min);
    key_vector(keys, "max", &note->occluder.max);
    if (!(note->occluder.is_wall = key_given(keys, "from", note->occluder.is_wall)))
        return;
    key_vector(keys, "from", &note->occluder.from);
    key_vector(keys, "to", &note->occluder.to);
    key_number(keys, "height", &note->occluder.height);
}

static void sight_keys(note_keys *keys, note *note)
{
    key_name(keys, "observer", &note->observer);
    key_number(keys, "half_angle", &note->sight.half_angle);
    if (key_given(keys, "range", note->sight.range != 0))
        key_number(keys, "range", &note->sight.range);
    if (key_given(keys, "eye_height", note->sight.eye_height != 0))
        key_number(keys, "eye_height", &note->sight.eye_height);
}

static void clue_keys(note_keys *keys, void *item)
{
    named_clue *named = item;
    key_number(keys, "radius", &named->clue.radius);
    key_number(keys, "heat", &named->clue.heat);
}

static void map_keys(note_keys *keys, note *note)
{
    static const object_list clues = {clue_keys, sizeof(named_clue), IE_MAX_CLUES, true};
    options_note *options = &note->options;
    if (keys->line) {
        options->values = ie_map_options_default();
        options->since_ms = note->time_ms;
        read_settings(keys->line, ie_map_fields, IE_MAP_FIELD_COUNT, &options->values);
    } else {
        ie_put_fields(keys->writer, ie_map_fields, IE_MAP_FIELD_COUNT, &options->values);
    }
    key_objects(keys, "clues", &clues, options->clues, &options->clue_count);
    if (key_given(keys, "points", true))
        key_integer(keys, "points", &options->point_count);
    if (key_given(keys, "links", options->link_count))
        key_integer(keys, "links", &options->link_count);
    key_flag(keys, "game_distances", &options->game_distances);
    if (key_given(keys, "since_ms", options->since_ms != note->time_ms))
        key_integer(keys, "since_ms", &options->since_ms);
}

static void joins_key(note_keys *keys, note *note)
{
    if ((note->has_joins = key_given(keys, "joins", note->has_joins)))
        key_name(keys, "joins", &note->joins);
}

static void link_keys(note_keys *keys, change_note *change)
{
    key_name(keys, "link", &change->link_name);
    if (change->call.operation != IE_MAP_LINK)
        return;
    key_name(keys, "from", &change->from);
    key_name(keys, "to", &change->to);
    if ((change->link.has_length = key_given(keys, "length", change->link.has_length)))
        key_number(keys, "length", &change->link.length);
    key_flag(keys, "one_way", &change->link.one_way);
    key_flag(keys, "closed", &change->link.closed);
}

static void suspicion_keys(note_keys *keys, note *note)
{
    ie_suspicion *suspicion = &note->change.suspicion;
    key_vector(keys, "position", &suspicion->position);
    key_integer(keys, "seen_ms", &suspicion->since_ms);
    key_number(keys, "speed", &suspicion->speed);
    key_number(keys, "radius", &suspicion->radius);
    key_number(keys, "amount", &suspicion->amount);
    note->position = suspicion->position;
}

static void standing_keys(note_keys *keys, note *note)
{
    change_note *change = &note->change;
    bool has_decayed = change->standing && change->call.operation == IE_MAP_ADD &&
                       change->written != change->call.amount;
    bool is_a_visit = change->standing && change->call.operation == IE_MAP_VISIT;
    bool has_spread =
        change->call.operation == IE_MAP_SUSPECT && key_given(keys, "through", change->standing);
    if (key_given(keys, "written", has_decayed))
        key_number(keys, "written", &change->written);
    else
        change->written = change->call.amount;
    change->standing = key_given(keys, "since_ms", has_decayed || is_a_visit);
    if (change->standing)
        key_integer(keys, "since_ms", &change->since_ms);
    else
        change->since_ms = note->time_ms;
    if (key_given(keys, "claimant", change->claimant))
        key_name(keys, "claimant", &change->claimant);
    if (has_spread) {
        change->standing = true;
        key_name_list(keys, "through", &change->through);
        key_name_list(keys, "stopped", &change->stopped);
    }
}

static void change_keys(note_keys *keys, note *note)
{
    ie_map_change *call = &note->change.call;
    ie_change_keys has = ie_keys_of_change((ie_map_operation)call->operation);
    if (has.agent)
        key_name(keys, "agent", &note->agent);
    if (has.point)
        key_name(keys, "point", &note->point);
    if (call->operation == IE_MAP_ADD)
        key_id(keys, "id", &call->point);
    if (has.position)
        key_vector(keys, "position", &note->position);
    if (has.radius)
        key_number(keys, "radius", &call->radius);
    if (has.amount)
        key_number(keys, has.amount, &call->amount);
    if (key_given(keys, "tags", call->operation == IE_MAP_ADD))
        key_tags(keys, "tags", &call->tags);
    if (key_given(keys, "kind", call->operation == IE_MAP_HEARD))
        key_name(keys, "kind", &note->change.kind);
    if (call->operation == IE_MAP_FORGET_VISITS)
        key_integer(keys, "before_ms", &call->before_ms);
    if (has.link)
        link_keys(keys, &note->change);
    if (call->operation == IE_MAP_SUSPECT)
        suspicion_keys(keys, note);
    if (call->operation == IE_MAP_SEE)
        key_name_list(keys, "seen", &note->change.seen);
    if (has.joins)
        joins_key(keys, note);
    if (has.bumped)
        key_count(keys, "bumped", &call->bumped);
    if (key_given(keys, "status", call->status != IE_OK))
        call->status = (uint32_t)key_word(keys, "status", (int)call->status, status_word);
    standing_keys(keys, note);
    call->now_ms = note->time_ms;
    call->position = note->position;
}

static void consideration_keys(note_keys *keys, void *item)
{
    ie_consideration *c = item;
    c->input = (uint8_t)key_word(keys, "input", c->input, input_word);
    if (key_given(keys, "position", c->input == IE_INPUT_DISTANCE_FROM))
        key_vector(keys, "position", &c->position);
    if (key_given(keys, "up", c->input == IE_INPUT_HEIGHT))
        key_vector(keys, "up", &c->up);
    key_number(keys, "min", &c->min);
    key_number(keys, "max", &c->max);
    key_flag(keys, "invert", &c->invert);
    c->curve = (uint8_t)key_word(keys, "curve", c->curve, curve_word);
    if (key_given(keys, "exponent", c->curve == IE_CURVE_POWER))
        key_number(keys, "exponent", &c->exponent);
    if (key_given(keys, "threshold", c->curve == IE_CURVE_THRESHOLD))
        key_number(keys, "threshold", &c->threshold);
    if (key_given(keys, "steepness", c->curve == IE_CURVE_LOGISTIC))
        key_number(keys, "steepness", &c->steepness);
    if (key_given(keys, "midpoint", c->curve == IE_CURVE_LOGISTIC))
        key_number(keys, "midpoint", &c->midpoint);
}

static void best_keys(note_keys *keys, note *note)
{
    static const object_list considerations = {consideration_keys, sizeof(ie_consideration),
                                               IE_MAX_CONSIDERATIONS, false};
    best_note *best = &note->best;
    key_name(keys, "agent", &note->agent);
    key_name(keys, "point", &note->point);
    key_number(keys, "score", &best->score);
    key_number(keys, "strongest", &best->strongest);
    key_vector(keys, "position", &note->position);
    key_number(keys, "range", &best->range);
    if (key_given(keys, "tags", best->tags))
        key_tags(keys, "tags", &best->tags);
    key_names(keys, "exclude", &best->exclude, &best->exclude_count);
    if (key_given(keys, "leave_out", best->leave_out))
        key_name(keys, "leave_out", &best->leave_out);
    key_flag(keys, "ignore_strength", &best->ignore_strength);
    key_flag(keys, "shared_visits", &best->shared_visits);
    if ((best->stray = key_given(keys, "stray_seed", best->stray)))
        key_id(keys, "stray_seed", &best->stray_seed);
    key_objects(keys, "considerations", &considerations, best->considerations,
                &best->consideration_count);
    joins_key(keys, note);
}

static void factors_keys(note_keys *keys, note *note)
{
    ie_factors *factors = &note->factors;
    key_name(keys, "agent", &note->agent);
    key_name(keys, "point", &note->point);
    key_integer(keys, "rank", &note->rank);
    key_number(keys, "strength", &factors->point.strength);
    key_number(keys, "distance", &factors->distance);
    key_number(keys, "strength_factor", &factors->strength_factor);
    key_number(keys, "distance_factor", &factors->distance_factor);
    key_number(keys, "visit_factor", &factors->visit_factor);
    key_number(keys, "claim_factor", &factors->claim_factor);
    key_numbers(keys, "inputs", factors->inputs, &note->consideration_count, IE_MAX_CONSIDERATIONS);
    key_numbers(keys, "considerations", factors->considerations, &note->consideration_count,
                IE_MAX_CONSIDERATIONS);
    if ((note->stray = key_given(keys, "stray_factor", note->stray)))
        key_number(keys, "stray_factor", &factors->stray_factor);
    else
        factors->stray_factor = 1;
    key_number(keys, "score", &factors->score);
    if (key_given(keys, "veto", factors->veto != IE_VETO_NONE))
        factors->veto = (uint8_t)key_word(keys, "veto", factors->veto, veto_word);
}

static void roam_keys(note_keys *keys, note *note)
{
    roam_note *roam = &note->roam;
    key_name(keys, "agent", &note->agent);
    roam->event = key_word(keys, "event", roam->event, roam_word);
    key_vector(keys, "position", &note->position);
    bool began = roam->event == ROAM_BEGAN;
    if (!began)
        key_name(keys, "point", &note->point);
    key_flag(keys, "claim", &roam->claim);
    if (key_given(keys, "linger_ms",
                  roam->event == IE_ROAM_ARRIVED || roam->event == IE_ROAM_GAVE_UP))
        key_integer(keys, "linger_ms", &roam->linger_ms);
    const char *state_key = began ? "state" : "then";
    if (key_given(keys, state_key, began || roam_has_ended(roam->event)))
        key_name(keys, state_key, &roam->state);
    if ((roam->limited = key_given(keys, "duration_ms", roam->limited)))
        key_integer(keys, "duration_ms", &roam->duration_ms);
    if (key_given(keys, "interrupt", roam->interrupt > 0))
        key_number(keys, "interrupt", &roam->interrupt);
    key_flag(keys, "resumed", &roam->resumed);
}

static void walk_keys(note_keys *keys, note *note)
{
    key_name(keys, "agent", &note->agent);
    key_vector(keys, "position", &note->position);
    key_vector(keys, "velocity", &note->velocity);
}

static void predict_keys(note_keys *keys, note *note)
{
    ie_prediction *prediction = &note->prediction;
    key_name(keys, "observer", &prediction->observer);
    key_name(keys, "target", &prediction->target);
    key_vector(keys, "last_position", &prediction->last_position);
    key_vector(keys, "last_velocity", &prediction->last_velocity);
    key_number(keys, "seconds", &prediction->seconds);
    key_number(keys, "longest", &prediction->longest);
    key_vector(keys, "place", &prediction->place);
    joins_key(keys, note);
    prediction->now_ms = note->time_ms;
    note->agent = prediction->observer;
    note->position = prediction->place;
}

enum {
    IS_STATE = 1,   /* later records make no sense without it */
    IS_UNTIMED = 2, /* it needs no t_ms */
    IS_OPTIONAL = 4 /* no decision depends on it, so a malformed one passes as unknown */
};

static const struct {
    const char *name;
    ie_detail least_detail;
    unsigned flags;
    void (*list_keys)(note_keys *keys, note *note);
} types[NOTE_TYPE_COUNT] = {
    [NOTE_UNKNOWN] = {NULL, IE_DETAIL_CHANGES, IS_UNTIMED, NULL},
    [NOTE_MARK] = {"mark", IE_DETAIL_CHANGES, IS_OPTIONAL, mark_keys},
    [NOTE_PART] = {"part", IE_DETAIL_CHANGES, IS_STATE, part_keys},
    [NOTE_LEAVE] = {"leave", IE_DETAIL_CHANGES, 0, leave_keys},
    [NOTE_ROLLBACK] = {"rollback", IE_DETAIL_CHANGES, IS_STATE, NULL},
    [NOTE_WORLD] = {"world", IE_DETAIL_INPUTS, IS_STATE | IS_UNTIMED | IS_OPTIONAL, world_keys},
    [NOTE_OCCLUDER] = {"occluder", IE_DETAIL_INPUTS, IS_STATE | IS_UNTIMED | IS_OPTIONAL,
                       occluder_keys},
    [NOTE_SIGHT] = {"sight", IE_DETAIL_INPUTS, IS_STATE | IS_UNTIMED | IS_OPTIONAL, sight_keys},
    [NOTE_MAP] = {"map", IE_DETAIL_STEPS, IS_STATE, map_keys},
    [NOTE_BEST] = {"best", IE_DETAIL_CHANGES, 0, best_keys},
    [NOTE_FACTORS] = {"factors", IE_DETAIL_INPUTS, 0, factors_keys},
    [NOTE_ROAM] = {"roam", IE_DETAIL_CHANGES, IS_STATE, roam_keys},
    [NOTE_WALK] = {"walk", IE_DETAIL_STEPS, IS_STATE, walk_keys},
    [NOTE_PREDICT] = {"predict", IE_DETAIL_STEPS, 0, predict_keys},
    [NOTE_CHANGE] = {NULL, IE_DETAIL_STEPS, IS_STATE, change_keys}, /* named by its operation */
};

bool note_belongs_at(const note *note, ie_detail detail)
{
    return detail >= types[note->type].least_detail;
}

bool note_is_state(const note *note)
{
    return types[note->type].flags & IS_STATE;
}

const char *note_type_name(const note *note)
{
    if (note->type == NOTE_CHANGE)
        return operation_word(note->change.call.operation);
    return note->type == NOTE_UNKNOWN ? note->text : types[note->type].name;
}

static void find_type(const char *name, note *note)
{
    for (note_type type = NOTE_UNKNOWN; type < NOTE_TYPE_COUNT; type++) {
        if (same_text(types[type].name, name))
            note->type = type;
    }
    for (uint8_t i = 0; note->type == NOTE_UNKNOWN && operation_word(i); i++) {
        if (same_text(operation_word(i), name)) {
            note->type = NOTE_CHANGE;
            note->change.call.operation = i;
        }
    }
}

/* Any note may say who it is about, and one that is not ours may say it in any way. */
static const char *text_if_any(json_line *line, const char *key)
{
    const field *found = optional(line, key);
    return found && found->value[0] == '"' ? field_text(line, found) : NULL;
}

void read_note(json_line *line, note_room *room, note *note)
{
    const char *name = field_text(line, optional(line, "type"));
    memset(note, 0, sizeof *note);
    arena_free(&room->lists);
    note->tag_names = room->tags;
    find_type(name, note);
    unsigned flags = types[note->type].flags;
    const field *time = (flags & (IS_UNTIMED | IS_OPTIONAL) ? optional : required)(line, "t_ms");
    note->untimed = !time;
    note->time_ms = field_integer(line, time);
    if (line->fault[0])
        return;
    note->observer = text_if_any(line, "observer");
    if (types[note->type].list_keys)
        types[note->type].list_keys(&(note_keys){line, .room = room}, note);
    if (flags & IS_OPTIONAL && (line->fault[0] || (!time && !(flags & IS_UNTIMED))))
        note->type = NOTE_UNKNOWN;
    if (note->type == NOTE_UNKNOWN) {
        note->text = name;
        note->agent = text_if_any(line, "agent");
        line->fault[0] = '\0';
    }
}

void write_note(ie_recorder *recorder, const note *note)
{
    if (note->as_read) {
        ie_write_notes(recorder, note->as_read, strlen(note->as_read));
        ie_write_notes(recorder, "\n", 1);
        return;
    }
    struct note copy = *note; /* since the functions that list keys also store them */
    note_keys keys = {.writer = ie_begin_note(recorder, note_type_name(note)),
                      .tags = note->tag_names};
    if (!note->untimed)
        key_integer(&keys, "t_ms", &copy.time_ms);
    if (types[note->type].list_keys)
        types[note->type].list_keys(&keys, &copy);
    ie_line_end(keys.writer);
}

static size_t part_key(note_keys *keys, const char *key, uint64_t part)
{
    if (key_given(keys, key, part))
        key_count(keys, key, &part);
    if (part > INT32_MAX && keys->line)
        field_fault(keys->line, optional(keys->line, key), "the number of a part");
    return (size_t)part;
}

void coverage_keys(note_keys *keys, window *covers)
{
    covers->first_part = part_key(keys, "first_part", covers->first_part);
    if (key_given(keys, "from_ms", covers->from_ms != INT64_MIN))
        key_integer(keys, "from_ms", &covers->from_ms);
    covers->last_part = part_key(keys, "last_part", covers->last_part);
    if (key_given(keys, "to_ms", covers->to_ms != INT64_MAX))
        key_integer(keys, "to_ms", &covers->to_ms);
    if (key_given(keys, "observers", covers->observer))
        key_name(keys, "observers", &covers->observer);
}
