/* The keys of the map, its roamers and its events. */
#include "tool/scenario/scenario.h"

static const key clue_keys[] = {
    NEEDED(clue_spec, radius, a_number, "how far this kind of noise reaches; 0 for no clue"),
    NEEDED(clue_spec, heat, a_number, "the strength that it adds where it is made"),
    {0},
};
static const form a_clue = OBJECT(clue_spec, clue_keys);
static const form clues_by_kind = {FORM_DICTIONARY, .item = &a_clue};

static const form boxes = LIST_OF(a_box);
static const key grid_keys[] = {
    NEEDED(grid, min, a_vector, "the grid's first point"),
    NEEDED(grid, max, a_vector, "the corner that it reaches toward"),
    NEEDED(grid, spacing, a_positive_number, "the distance between points on each axis"),
    KEY(grid, skip, boxes, "boxes that get no points"),
    {0},
};
static const form a_grid = OBJECT(grid, grid_keys);

static const key point_keys[] = {
    NEEDED(point_spec, name, a_name, "a name of its own; a grid adds a number to it"),
    KEY(point_spec, position, a_vector, "where it is"),
    KEY(point_spec, grid, a_grid, "lays many points, in place of a position"),
    KEY(point_spec, strength, an_amount, "its strength at rest"),
    KEY(point_spec, tags, a_name_list, "what picks know it by"),
    {0},
};
static const form a_point = OBJECT(point_spec, point_keys);
static const form points = LIST_OF(a_point);

static const char *built_in_input(int input)
{
    return input < IE_INPUT_CALLBACK ? input_word(input) : NULL;
}

static const form an_input = {FORM_WORD, .words = built_in_input};
static const form a_curve = {FORM_WORD, .words = curve_word};
static const key consideration_keys[] = {
    NEEDED(consideration_spec, input, an_input, "the number that it reads"),
    KEY(consideration_spec, position, a_vector, "where DistanceFrom measures from"),
    KEY(consideration_spec, min, a_number, "the input that counts as 0"),
    KEY(consideration_spec, max, a_number, "the input that counts as 1"),
    KEY(consideration_spec, invert, a_bool, "prefers low inputs"),
    KEY(consideration_spec, curve, a_curve, "turns the input into a factor"),
    KEY(consideration_spec, exponent, an_amount, "of the Power curve"),
    KEY(consideration_spec, threshold, a_number, "where the Threshold curve becomes 1"),
    KEY(consideration_spec, steepness, a_number, "of the Logistic curve"),
    KEY(consideration_spec, midpoint, a_number, "of the Logistic curve"),
    {0},
};
static const form a_consideration = OBJECT(consideration_spec, consideration_keys);
static const form considerations = LIST_OF(a_consideration);

static const key query_keys[] = {
    KEY(query_spec, range, a_positive_number, "the distance at which a point scores 0"),
    KEY(query_spec, tags, a_name_list, "keeps only points with one of these"),
    KEY(query_spec, exclude, a_name_list, "points to leave out"),
    KEY(query_spec, ignore_strength, a_bool, "goes by distance and the rest alone"),
    KEY(query_spec, considerations, considerations, "more factors in each score"),
    {0},
};
static const form a_query = OBJECT(query_spec, query_keys);

static bool is_a_list(const cJSON *node)
{
    return cJSON_IsArray(node);
}

static const form a_duration_range = {FORM_LIST, .item = &a_duration, .fits = is_a_list};
static const form a_chance = {FORM_NUMBER, .high = 1};
static const key roam_keys[] = {
    KEY(roam_spec, speed, a_positive_number, "length units a second"),
    KEY_AS("duration", roam_spec, duration_range, a_duration_range, "how long it roams"),
    KEY(roam_spec, duration, a_positive_duration, "how long it roams"),
    KEY_AS("linger", roam_spec, linger_range, a_duration_range, "its wait at a point"),
    KEY(roam_spec, linger, a_duration, "its wait at a point"),
    KEY(roam_spec, stray, a_chance, "the chance that a pick goes by luck, not strength"),
    KEY(roam_spec, claim, a_bool, "keeps others away from the point that it heads for"),
    KEY(roam_spec, then, a_name, "the state that follows"),
    KEYS_OF(a_query, roam_spec, picks),
    {0},
};
static const form a_roam = OBJECT(roam_spec, roam_keys);
static const form states_by_name = {FORM_DICTIONARY, .item = &a_roam};

static const key roamer_keys[] = {
    NEEDED(roamer, name, a_name, "a name of its own; an observer of this name walks with it"),
    KEY(roamer, position, a_vector, "where it starts"),
    KEY(roamer, start, a_time, "when it sets off; by default the clock's start"),
    KEY(roamer, state, a_name, "the state of the map that it begins in"),
    KEY(roamer, seed, an_id, "chooses its random numbers"),
    KEYS_OF(a_roam, roamer, own),
    {0},
};
const form a_roamer = OBJECT(roamer, roamer_keys);

static const key map_keys[] = {
    KEY(map_spec, decay, an_amount, "how far a strength moves toward its base in a second"),
    KEY(map_spec, visited, a_duration, "how long a point scores 0 for an agent that visited it"),
    KEY(map_spec, noise_radius, a_number, "the reach of a noise of no listed kind"),
    KEY(map_spec, noise_heat, a_number, "the heat of such a noise, per unit of loudness"),
    KEY(map_spec, clues, clues_by_kind, "the radius and heat of each kind of noise"),
    KEY(map_spec, points, points, "the places to search"),
    KEY(map_spec, states, states_by_name, "ways of roaming, by name"),
    {0},
};
const form a_map = OBJECT(map_spec, map_keys);

static const key on_lost_keys[] = {
    KEY(on_lost, target, a_name, "the candidates worth a search; by default all"),
    KEY(on_lost, seconds, a_duration, "how long the target is taken to have kept going"),
    KEY(on_lost, longest, an_amount, "the furthest that it is taken to have gone"),
    KEY(on_lost, radius, a_positive_number, "the reach of the bump around that place"),
    KEY(on_lost, amount, a_number, "the strength that the bump adds there"),
    KEY_AS("state", on_lost, summons.state, a_name, "the state that roamers go into"),
    KEY_AS("agent", on_lost, summons.agent, a_name, "those roamers; by default itself"),
    {0},
};
const form an_on_lost = OBJECT(on_lost, on_lost_keys);

#define WHEN NEEDED(event, at, a_time, "when it happens")
#define GIVEN(name, member, form, help) NEEDED_AS(name, event, map.member, form, help)
#define MAYBE(name, member, form, help) KEY_AS(name, event, map.member, form, help)

static const key noise_keys[] = {
    WHEN,
    GIVEN("position", position, a_vector, "where it is made"),
    MAYBE("loudness", amount, a_number, "scales the heat of a noise of no listed kind"),
    MAYBE("kind", kind, a_name, "its kind, for the map's clues"),
    {0},
};
const form a_noise = EVENT("noise", noise_keys);

static const key bump_keys[] = {
    WHEN,
    GIVEN("point", point, a_name, "the point to bump"),
    GIVEN("amount", amount, a_number, "added to its strength"),
    {0},
};
const form a_bump = EVENT("bump", bump_keys);

static const key bump_near_keys[] = {
    WHEN,
    GIVEN("position", position, a_vector, "the middle of the bump"),
    GIVEN("radius", radius, a_number, "where the bump has faded to nothing"),
    GIVEN("amount", amount, a_number, "added to a strength at the middle"),
    {0},
};
const form a_bump_near = EVENT("bump_near", bump_near_keys);

static const key set_keys[] = {
    WHEN,
    GIVEN("point", point, a_name, "the point to set"),
    GIVEN("strength", amount, an_amount, "its strength and base"),
    {0},
};
const form a_set = EVENT("set", set_keys);

static const key add_keys[] = {
    WHEN,
    GIVEN("point", point, a_name, "the point to add or replace"),
    GIVEN("position", position, a_vector, "where it is"),
    MAYBE("strength", amount, an_amount, "its strength at rest"),
    MAYBE("tags", tags, a_name_list, "what picks know it by"),
    {0},
};
const form an_add = EVENT("add", add_keys);

static const key remove_keys[] = {
    WHEN,
    GIVEN("point", point, a_name, "the point to drop"),
    {0},
};
const form a_remove = EVENT("remove", remove_keys);

static const key clear_keys[] = {
    WHEN,
    {0},
};
const form a_clear = EVENT("clear", clear_keys);

static const key visit_keys[] = {
    WHEN,
    GIVEN("agent", summons.agent, a_name, "who visits"),
    GIVEN("point", point, a_name, "the point visited"),
    {0},
};
const form a_visit = EVENT("visit", visit_keys);

static const key best_keys[] = {
    WHEN,
    MAYBE("agent", summons.agent, a_name, "who asks"),
    MAYBE("position", position, a_vector, "from where; by default where a roamer is"),
    KEYS_OF(a_query, event, map.picks),
    {0},
};
const form a_best = EVENT("best", best_keys);

static const key summons_keys[] = {
    WHEN,
    MAYBE("agent", summons.agent, a_name, "the roamers; by default all"),
    GIVEN("state", summons.state, a_name, "the state that they go into"),
    {0},
};
const form a_summons = EVENT("roam", summons_keys);
