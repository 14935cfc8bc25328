/* A tuning as the JSON that the loader reads. */
#include "tool/tuning/private.h"

void put_field(json_writer *json, const char *key, const ie_field *field, const void *owner)
{
    ie_field max_end = max_end_of(field);
    double min = ie_field_get(field, owner), max = ie_field_get(&max_end, owner);
    if (min < max) {
        json_list(json, key);
        json_raw(json, NULL, as_double(min / 1000).text);
        json_raw(json, NULL, as_double(max / 1000).text);
        json_close(json);
        return;
    }
    spelled written = as_field_value(field, min);
    json_raw(json, key, same_text(written.text, "none") ? "null" : written.text);
}

/* A distance has its default only in metres, since a tuning file does not say its units. */
static bool has_default(const ie_field *field, const void *owner, double units_per_meter)
{
    ie_field max_end = max_end_of(field);
    double value = ie_field_get(&max_end, owner);
    bool is_a_float = !(field->flags & (IE_FIELD_DOUBLE | IE_FIELD_DURATION));
    return value == (is_a_float ? (float)field->initial : field->initial) &&
           ie_field_get(field, owner) == value &&
           (!(field->flags & IE_FIELD_DISTANCE) || value * units_per_meter == value);
}

static void put_fields(json_writer *json, const ie_field *fields, size_t count, const void *owner,
                       double units_per_meter)
{
    for (const ie_field *field = fields; field < fields + count; field++) {
        if (!has_default(field, owner, units_per_meter))
            put_field(json, field->name, field, owner);
    }
}

/* For keys that -p leaves as they are unless the file gives them. */
static void put_all_fields(json_writer *json, const ie_field *fields, size_t count,
                           const void *owner)
{
    for (const ie_field *field = fields; field < fields + count; field++) {
        if (!has_default(field, owner, 1) ||
            (ie_field_allows(field, field->initial) && !(field->flags & IE_FIELD_OPTIONAL)))
            put_field(json, field->name, field, owner);
    }
}

/* In order of name, since each run numbers its tags in its own way. */
static unsigned first_by_name(const tag_table *tags, uint64_t mask)
{
    unsigned first = ie_lowest_bit(mask);
    for (; mask; mask &= mask - 1) {
        unsigned bit = ie_lowest_bit(mask);
        if (strcmp(tags->names[bit], tags->names[first]) < 0)
            first = bit;
    }
    return first;
}

static void put_tags(json_writer *json, const char *key, const tag_table *tags, uint64_t mask,
                     const float *affinities)
{
    if (!mask)
        return;
    (affinities ? json_object : json_list)(json, key);
    while (mask) {
        unsigned bit = first_by_name(tags, mask);
        mask &= ~(UINT64_C(1) << bit);
        if (affinities)
            json_float(json, tags->names[bit], affinities[bit]);
        else
            json_string(json, NULL, tags->names[bit]);
    }
    json_close(json);
}

void put_context_keys(json_writer *json, const ie_context *context, const tag_table *tags)
{
    put_tags(json, "affinity", tags, context->affinity_tags, context->affinity);
    put_tags(json, "require", tags, context->required_tags, NULL);
    put_tags(json, "exclude", tags, context->excluded_tags, NULL);
    json_float(json, "fallback_affinity", context->fallback_affinity);
}

void put_profile_fields(json_writer *json, const tuning *tuning, const profile *profile)
{
    put_fields(json, ie_fields, IE_FIELD_COUNT, &profile->prepared.profile,
               tuning->home.units_per_meter);
}

/* Whether `other`, which may be NULL, has one of a profile's contexts just so. */
static bool shares_context(const profile *own, size_t place, const profile *other)
{
    size_t theirs = other ? profile_find_context(other, own->context_names[place]) : NOT_FOUND;
    return theirs != NOT_FOUND && contexts_agree(&own->prepared.profile.contexts[place],
                                                 &other->prepared.profile.contexts[theirs]);
}

static void put_contexts(json_writer *json, const tuning *tuning, const profile *own,
                         const profile *shared)
{
    bool is_open = false;
    for (size_t i = 0; i < own->prepared.profile.context_count; i++) {
        if (shares_context(own, i, shared))
            continue;
        if (!is_open)
            json_object(json_newline(json), "contexts");
        is_open = true;
        json_object(json_newline(json), own->context_names[i]);
        put_context_keys(json, &own->prepared.profile.contexts[i], tuning->home.tags);
        json_close(json);
    }
    if (is_open)
        json_close_below(json);
}

void put_considerations(json_writer *json, const char *key, const ie_query *query)
{
    json_list(json, key);
    for (size_t i = 0; i < query->consideration_count; i++) {
        const ie_consideration *own = &query->considerations[i];
        if (own->input == IE_INPUT_CALLBACK) /* only the game can answer it */
            continue;
        json_object(json, NULL);
        json_string(json, "input", input_word(own->input));
        if (own->input == IE_INPUT_DISTANCE_FROM) {
            json_list(json, "position");
            json_double(json, NULL, own->position.x);
            json_double(json, NULL, own->position.y);
            json_double(json, NULL, own->position.z);
            json_close(json);
        }
        if (own->curve != IE_CURVE_LINEAR)
            json_string(json, "curve", curve_word(own->curve));
        put_fields(json, consideration_fields, CONSIDERATION_FIELD_COUNT, own, 1);
        json_close(json);
    }
    json_close(json);
}

static void put_filters(json_writer *json, const tuning *tuning, const roam_tuning *roam)
{
    put_tags(json, "tags", &tuning->map_tags, roam->query.tags, NULL);
    if (roam->query.exclude_count)
        json_strings(json, "exclude", roam->excluded, roam->query.exclude_count);
    if (roam->query.consideration_count)
        put_considerations(json, "considerations", &roam->query);
}

static void put_then(json_writer *json, const tuning *tuning, const roam_tuning *roam)
{
    if (roam->options.then)
        json_string(json, "then", tuning->state_names.items[roam->options.then]);
}

void put_pick_keys(json_writer *json, const tuning *tuning, const roam_tuning *roam)
{
    put_fields(json, pick_fields, PICK_FIELD_COUNT, roam, tuning->home.units_per_meter);
    put_filters(json, tuning, roam);
}

void put_roam_keys(json_writer *json, const tuning *tuning, const roam_tuning *roam)
{
    if (roam->state) {
        put_fields(json, &roam_fields[ROW_speed], 1, roam, 1);
        return;
    }
    put_pick_keys(json, tuning, roam);
    put_fields(json, roam_fields, ROAM_FIELD_COUNT, roam, tuning->home.units_per_meter);
    put_then(json, tuning, roam);
}

/* Opens an object on a line of its own, and ahead of the first, the one that holds them all. */
static void open_entry(json_writer *json, bool *is_open, const char *all, const char *name)
{
    if (!*is_open)
        json_object(json_newline(json), all);
    *is_open = true;
    json_object(json_newline(json), name);
}

static void close_entries(json_writer *json, bool *is_open)
{
    if (*is_open)
        json_close_below(json);
    *is_open = false;
}

static bool states_agree(const char *name, const tuning *a, const tuning *b)
{
    const tuning *sides[] = {a, b};
    text keys[2] = {0};
    for (size_t i = 0; i < 2 && b && roam_of(b, NULL, name); i++) {
        json_writer json = {.out = &keys[i]};
        json_object(&json, NULL);
        put_roam_keys(&json, sides[i], roam_of(sides[i], NULL, name));
    }
    bool agree = keys[0].size && same_text(text_string(&keys[0]), text_string(&keys[1]));
    text_free(&keys[0]);
    text_free(&keys[1]);
    return agree;
}

void put_map_tuning(json_writer *json, const tuning *tuning, const struct tuning *base)
{
    bool is_open = false;
    json_newline(json);
    for (const ie_field *field = ie_map_fields; field < ie_map_fields + IE_MAP_FIELD_COUNT;
         field++) {
        if (field == &ie_map_fields[IE_ROW_OF_follow_links]) {
            /* Left to each level unless it was set, since one with no links could not follow it. */
            if (tuning->options.follow_links != tuning->has_links)
                put_field(json, field->name, field, &tuning->options);
        } else if (!base)
            put_all_fields(json, field, 1, &tuning->options);
        else if (ie_field_get(field, &tuning->options) != ie_field_get(field, &base->options))
            put_field(json, field->name, field, &tuning->options);
    }
    EACH (const char *const, kind, tuning->kinds) {
        const ie_clue *clue = clue_called(tuning, *kind);
        const ie_clue *other = base ? clue_called(base, *kind) : NULL;
        if (!clue || (other && other->radius == clue->radius && other->heat == clue->heat))
            continue;
        open_entry(json, &is_open, "clues", *kind);
        put_all_fields(json, clue_fields, CLUE_FIELD_COUNT, clue);
        json_close(json);
    }
    close_entries(json, &is_open);
    for (size_t i = 0; i < tuning->states.count; i++) {
        const char *name = tuning->state_names.items[i];
        if (!state_of(tuning, i) || states_agree(name, tuning, base))
            continue;
        open_entry(json, &is_open, "states", name);
        put_roam_keys(json, tuning, state_of(tuning, i));
        json_close(json);
    }
    close_entries(json, &is_open);
}

static void put_agents(json_writer *json, const tuning *tuning)
{
    bool is_open = false;
    for (size_t i = 0; i < tuning->roamers.count; i++) {
        const roam_tuning *roamer = &tuning->roamers.items[i];
        if (roamer->state && roamer->speed == 0)
            continue;
        open_entry(json, &is_open, "roamers", tuning->roamer_names.items[i]);
        if (roamer->state) {
            put_roam_keys(json, tuning, roamer);
        } else {
            put_all_fields(json, pick_fields, PICK_FIELD_COUNT, roamer);
            put_filters(json, tuning, roamer);
            put_all_fields(json, roam_fields, ROAM_FIELD_COUNT, roamer);
            put_then(json, tuning, roamer);
        }
        json_close(json);
    }
    close_entries(json, &is_open);
    for (size_t i = 0; i < tuning->on_lost.count; i++) {
        open_entry(json, &is_open, "observers", tuning->on_lost_names.items[i]);
        json_object(json, "on_lost");
        put_all_fields(json, on_lost_fields, ON_LOST_FIELD_COUNT, &tuning->on_lost.items[i]);
        json_close(json);
        json_close(json);
    }
    close_entries(json, &is_open);
}

/* The contexts that every profile has just so. */
static const profile *common_contexts(const tuning *tuning)
{
    if (tuning->profiles.count == 0)
        return tuning->shared;
    const profile *first = tuning->profiles.items[0];
    draft common = default_draft(&tuning->home);
    for (size_t i = 0; i < first->prepared.profile.context_count; i++) {
        bool is_common = true;
        EACH (const profile *const, other, tuning->profiles)
            is_common &= shares_context(first, i, *other);
        if (is_common)
            *draft_context(&common, first->context_names[i]) = first->prepared.profile.contexts[i];
    }
    return draft_finish(&common, "", tuning->home.arena);
}

void write_tuning(text *out, const tuning *tuning)
{
    json_writer json = {.out = out, .spaced = true, .indent = 2, .width = 100};
    const profile *common = common_contexts(tuning);
    draft plain = default_draft(&tuning->home);
    json_object(&json, NULL);
    json_int(json_newline(&json), "version", SCENARIO_VERSION);
    /* A lone context "default" goes without saying. */
    if (common)
        put_contexts(&json, tuning, common,
                     common->prepared.profile.context_count == 1
                         ? finish_profile(&tuning->home, &plain, "")
                         : NULL);
    json_object(json_newline(&json), "profiles");
    EACH (const profile *const, profile, tuning->profiles) {
        json_object(json_newline(&json), (*profile)->name);
        put_profile_fields(&json, tuning, *profile);
        put_contexts(&json, tuning, *profile, common);
        json_close(&json);
    }
    (tuning->profiles.count ? json_close_below : json_close)(&json);
    if (tuning->has_map) {
        json_object(json_newline(&json), "map");
        put_map_tuning(&json, tuning, NULL);
        json_close_below(&json);
        put_agents(&json, tuning);
    }
    json_close_below(&json);
    json_end(&json);
}
