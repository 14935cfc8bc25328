/* Every key of a profile file and of a tuning file. Scenarios take most of them in. */
#include "tool/tuning/private.h"

// clang-format off
#define FIELDS(table) {FORM_OBJECT, .fields = (table), .field_count = COUNT_OF(table)}
// clang-format on

static bool is_text(const cJSON *node)
{
    return cJSON_IsString(node);
}

static const char *built_in_input(int input)
{
    return input < IE_INPUT_CALLBACK ? input_word(input) : NULL;
}

const form a_version = {FORM_NUMBER, FORM_WHOLE, .low = 1, .high = SCENARIO_VERSION};

static const form affinities = {FORM_DICTIONARY, .item = &a_unit};
static const key context_keys[] = {
    KEY(context_spec, affinity, affinities, "for each tag, how much it interests"),
    KEY(context_spec, fallback_affinity, a_unit, "for a candidate with none of those tags"),
    KEY(context_spec, require, a_name_list, "tags that a candidate needs all of"),
    KEY(context_spec, exclude, a_name_list, "tags that rule a candidate out"),
    {0},
};
static const form a_context = OBJECT(context_spec, context_keys);
const form contexts_by_name = {FORM_DICTIONARY, .item = &a_context};

static const form the_profile_fields = FIELDS(ie_fields);
static const key profile_keys[] = {
    KEY(profile_spec, contexts, contexts_by_name, "what observers care about in each situation"),
    KEY(profile_spec, extends, a_text, "the profile that this one starts from"),
    KEYS_OF(the_profile_fields, profile_spec, fields),
    {0},
};
static const form a_profile = OBJECT(profile_spec, profile_keys);
static const form a_path = {FORM_TEXT, .fits = is_text};
static const form *const profile_forms[] = {&a_path, &a_profile, NULL};
static const form a_profile_or_path = {FORM_EITHER, .options = profile_forms,
                                       .size = sizeof(profile_spec)};
const form profiles_by_name = {FORM_DICTIONARY, .item = &a_profile_or_path};

static const key profile_file_keys[] = {
    KEY(profile_spec, version, a_version, "the version of this format"),
    {.form = &a_profile},
    {0},
};
const form a_profile_file = OBJECT(profile_spec, profile_file_keys);

static const form an_input = {FORM_WORD, .words = built_in_input};
static const form a_curve = {FORM_WORD, .words = curve_word};
static const form the_consideration_fields = FIELDS(consideration_fields);
static const key consideration_keys[] = {
    NEEDED(consideration_spec, input, an_input, "the number that it reads"),
    KEY(consideration_spec, position, a_vector, "where DistanceFrom measures from"),
    KEY(consideration_spec, curve, a_curve, "turns the input into a factor"),
    KEYS_OF(the_consideration_fields, consideration_spec, fields),
    {0},
};
static const form a_consideration = OBJECT(consideration_spec, consideration_keys);
static const form considerations = LIST_OF(a_consideration);

static const form the_pick_fields = FIELDS(pick_fields);
static const key pick_keys[] = {
    KEYS_OF(the_pick_fields, pick_spec, fields),
    KEY(pick_spec, tags, a_name_list, "keeps only points with one of these"),
    KEY(pick_spec, exclude, a_name_list, "points to leave out"),
    KEY(pick_spec, considerations, considerations, "more factors in each score"),
    {0},
};
const form a_pick = OBJECT(pick_spec, pick_keys);

static const form a_span = {FORM_LIST, .item = &a_duration, .fits = is_a_list};
static const form the_roam_fields = FIELDS(roam_fields);
static const key roam_keys[] = {
    KEY_AS("duration", roam_spec, spans[ROW_duration], a_span, "how long it roams"),
    KEY_AS("linger", roam_spec, spans[ROW_linger], a_span, "its wait at a point"),
    KEYS_OF(the_roam_fields, roam_spec, fields),
    KEY(roam_spec, then, a_name, "the state that follows"),
    KEYS_OF(a_pick, roam_spec, picks),
    {0},
};
const form a_roam = OBJECT(roam_spec, roam_keys);
static const form roams_by_name = {FORM_DICTIONARY, .item = &a_roam};

static const form the_clue_fields = FIELDS(clue_fields);
static const key clue_keys[] = {KEYS_OF(the_clue_fields, clue_spec, fields), {0}};
static const form a_clue = OBJECT(clue_spec, clue_keys);
static const form clues_by_kind = {FORM_DICTIONARY, .item = &a_clue};

static const form the_map_fields = FIELDS(ie_map_fields);
static const key map_keys[] = {
    KEYS_OF(the_map_fields, map_tuning_spec, fields),
    KEY(map_tuning_spec, clues, clues_by_kind, "the radius and heat of each kind of noise"),
    KEY(map_tuning_spec, states, roams_by_name, "ways of roaming, by name"),
    {0},
};
const form a_map_tuning = OBJECT(map_tuning_spec, map_keys);

const form the_on_lost_fields = FIELDS(on_lost_fields);
static const key on_lost_keys[] = {KEYS_OF(the_on_lost_fields, struct on_lost_spec, fields), {0}};
static const form an_on_lost = OBJECT(struct on_lost_spec, on_lost_keys);
static const key observer_keys[] = {
    KEY(observer_spec, on_lost, an_on_lost, "the numbers of its on_lost, if it has one"),
    {0},
};
static const form an_observer = OBJECT(observer_spec, observer_keys);
static const form observers_by_name = {FORM_DICTIONARY, .item = &an_observer};

static const key tuning_file_keys[] = {
    KEY(tuning_layer, version, a_version, "the version of this format"),
    KEY(tuning_layer, extends, a_text, "the tuning file that this one starts from"),
    KEY(tuning_layer, contexts, contexts_by_name, "what observers care about in each situation"),
    KEY(tuning_layer, profiles, profiles_by_name, "each profile, or the path of its file"),
    KEY(tuning_layer, map, a_map_tuning, "the map's options, clues and states"),
    KEY(tuning_layer, roamers, roams_by_name, "keys for the roamers that a name or a glob fits"),
    KEY(tuning_layer, observers, observers_by_name, "likewise for observers"),
    {0},
};
const form a_tuning_file = OBJECT(tuning_layer, tuning_file_keys);
