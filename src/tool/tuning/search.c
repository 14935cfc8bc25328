/* The map's options, clues and states, and agents' own keys, from what was written. */
#include "tool/tuning/private.h"

static void apply_clue(tuning *tuning, document *document, const clue_spec *spec, bool may_inherit)
{
    size_t kind = names_add(&tuning->kinds, spec->node->string);
    if (kind >= IE_MAX_CLUES) {
        if (!document->mistakes)
            mistake(document, spec->node, "this is one clue too many: a map may have %d",
                    IE_MAX_CLUES);
        return;
    }
    for (size_t i = 0; i < CLUE_FIELD_COUNT && !may_inherit; i++) {
        if (!spec->fields[i].node)
            mistake(document, spec->node, "\"%s\" is missing: %s", clue_fields[i].name,
                    clue_fields[i].help);
    }
    tuning->options.clue_kinds |= UINT64_C(1) << kind;
    apply_fields(clue_fields, CLUE_FIELD_COUNT, spec->fields, &tuning->options.clues[kind]);
}

void apply_map_options(tuning *tuning, const tuning_layers *layers)
{
    names clues = {0};
    EACH (const tuning_layer, layer, *layers) {
        apply_fields(ie_map_fields, IE_MAP_FIELD_COUNT, layer->map.fields, &tuning->options);
        EACH (const clue_spec, clue, layer->map.clues) {
            size_t known = clues.count;
            apply_clue(tuning, layer->document, clue,
                       names_add(&clues, clue->node->string) < known);
        }
    }
    names_free(&clues);
}

static ie_consideration consideration_from(const tuning *tuning, document *document,
                                           const consideration_spec *spec)
{
    ie_consideration made = ie_consideration_default();
    made.input = (uint8_t)spec->input.word;
    made.curve = (uint8_t)spec->curve.word;
    made.position = spec->position.vector;
    made.up = tuning->up;
    apply_fields(consideration_fields, CONSIDERATION_FIELD_COUNT, spec->fields, &made);
    if (ie_consideration_problem(&made))
        mistake(document, spec->node, "%s", ie_consideration_problem(&made));
    else if (made.input == IE_INPUT_DISTANCE_FROM && !spec->position.node)
        mistake(document, spec->node, "this needs a \"position\" to measure from");
    return made;
}

static void apply_considerations(const tuning *tuning, document *document, const value *list,
                                 ie_query *query)
{
    ie_consideration *all = arena_allocate(tuning->home.arena, list->count, sizeof *all);
    query->considerations = all;
    query->consideration_count = list->count;
    EACH (const consideration_spec, spec, *list)
        *all++ = consideration_from(tuning, document, spec);
    if (list->count > IE_MAX_CONSIDERATIONS)
        unexpected(document, list->node, "at most %d", IE_MAX_CONSIDERATIONS);
}

/* A tuning file serves many maps, so a point that this one lacks is passed over. */
static void apply_exclude(const tuning *tuning, const tuning_layer *layer, const value *list,
                          roam_tuning *roam)
{
    arena *arena = tuning->home.arena;
    const names *points = tuning->point_names;
    uint64_t *ids = arena_allocate(arena, list->count, sizeof *ids);
    const char **excluded = arena_allocate(arena, list->count, sizeof *excluded);
    size_t count = 0;
    EACH (const value, name, *list) {
        size_t id = layer->is_scenario ? look_up_name(layer->document, points, "point", *name)
                    : points           ? names_find(points, name->text)
                                       : 0;
        if (id == NOT_FOUND)
            continue;
        ids[count] = id;
        excluded[count++] = arena_text(arena, name->text, strlen(name->text));
    }
    roam->excluded = excluded;
    roam->query.exclude = ids;
    roam->query.exclude_count = count;
}

static void apply_span(document *document, const ie_field *field, const value *span,
                       roam_tuning *roam)
{
    const value *ends = span->items;
    ie_field max_end = max_end_of(field);
    if (span->count != 2 || ends[0].ms > ends[1].ms || ends[1].ms == 0) {
        unexpected(document, span->node, "a time, or the shortest and the longest, such as [1, 3]");
        return;
    }
    ie_field_set(field, roam, (double)ends[0].ms);
    ie_field_set(&max_end, roam, (double)ends[1].ms);
}

void apply_roam_spec(tuning *tuning, const tuning_layer *layer, const roam_spec *spec,
                     roam_tuning *roam)
{
    const pick_spec *picks = &spec->picks;
    apply_fields(pick_fields, PICK_FIELD_COUNT, picks->fields, roam);
    if (picks->tags.node)
        roam->query.tags =
            tags_in(&tuning->map_tags, tuning->home.arena, layer->document, &picks->tags);
    if (picks->exclude.node)
        apply_exclude(tuning, layer, &picks->exclude, roam);
    if (picks->considerations.node)
        apply_considerations(tuning, layer->document, &picks->considerations, &roam->query);
    apply_fields(roam_fields, ROAM_FIELD_COUNT, spec->fields, roam);
    for (size_t i = 0; i < ROAM_FIELD_COUNT; i++) {
        if (spec->spans[i].node)
            apply_span(layer->document, &roam_fields[i], &spec->spans[i], roam);
    }
    if (spec->then.node)
        roam->options.then = (uint32_t)names_add(&tuning->state_names, spec->then.text);
}

void apply_states(tuning *tuning, const tuning_layers *layers)
{
    EACH (const tuning_layer, layer, *layers) {
        EACH (const roam_spec, state, layer->map.states) {
            size_t number = names_add(&tuning->state_names, state->node->string);
            AT(tuning->states, number) = default_roam(tuning);
        }
    }
    EACH (const tuning_layer, layer, *layers) {
        EACH (const roam_spec, state, layer->map.states) {
            size_t number = names_find(&tuning->state_names, state->node->string);
            apply_roam_spec(tuning, layer, state, &tuning->states.items[number]);
        }
    }
}

void apply_agents(tuning *tuning, const tuning_layers *layers)
{
    EACH (const tuning_layer, layer, *layers) {
        EACH (const roam_spec, spec, layer->roamers) {
            setting who = {.kind = SETTING_ROAMER, .owner = spec->node->string};
            for (size_t i = 0; next_owner(&who, tuning, &i); i++)
                apply_roam_spec(tuning, layer, spec, &tuning->roamers.items[i]);
        }
        EACH (const observer_spec, spec, layer->observers) {
            setting who = {.kind = SETTING_ON_LOST, .owner = spec->node->string};
            for (size_t i = 0; next_owner(&who, tuning, &i); i++)
                apply_fields(on_lost_fields, ON_LOST_FIELD_COUNT, spec->on_lost.fields,
                             &tuning->on_lost.items[i]);
        }
    }
}

void apply_search(tuning *tuning, const tuning_layers *layers)
{
    apply_map_options(tuning, layers);
    apply_states(tuning, layers);
    apply_agents(tuning, layers);
}
