/* The keys of the map, its roamers and its events. */
#include "scenario/scenario.h"
#include "trace/map_note.h"

static const key clue_keys[] = {
    NEEDED(clue_spec, radius, a_number, "how far this kind of noise reaches; 0 for no clue"),
    NEEDED(clue_spec, heat, a_number, "the strength that it adds where it is made"),
    {0}};
static const form a_clue = OBJECT(clue_spec, clue_keys);
static const form clues_by_kind = {FORM_DICTIONARY, .item = &a_clue};

static const form boxes = {FORM_LIST, .item = &a_box};
static const key grid_keys[] = {
    NEEDED(grid, min, a_vector, "the grid's first point"),
    NEEDED(grid, max, a_vector, "the corner that it reaches toward"),
    NEEDED(grid, spacing, a_positive_number, "the distance between points on each axis"),
    KEY(grid, skip, boxes, "boxes that get no points"),
    {0}};
static const form a_grid = OBJECT(grid, grid_keys);

static const key point_keys[] = {
    NEEDED(point_spec, name, a_name, "a name of its own; a grid adds a number to it"),
    KEY(point_spec, position, a_vector, "where it is"),
    KEY(point_spec, grid, a_grid, "lays many points, in place of a position"),
    KEY(point_spec, strength, an_amount, "its strength at rest"),
    KEY(point_spec, tags, a_name_list, "what picks know it by"),
    {0}};
static const form a_point = OBJECT(point_spec, point_keys);
static const form points = {FORM_LIST, .item = &a_point};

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
    {0}};
static const form a_consideration = OBJECT(consideration_spec, consideration_keys);
static const form considerations = {FORM_LIST, .item = &a_consideration};

static const key query_keys[] = {
    KEY(query_spec, range, a_positive_number, "the distance at which a point scores 0"),
    KEY(query_spec, tags, a_name_list, "keeps only points with one of these"),
    KEY(query_spec, exclude, a_name_list, "points to leave out"),
    KEY(query_spec, ignore_strength, a_bool, "goes by distance and the rest alone"),
    KEY(query_spec, considerations, considerations, "more factors in each score"),
    {0}};
static const form a_query = OBJECT(query_spec, query_keys);

static bool is_a_list(const cJSON *node)
{
    return cJSON_IsArray(node);
}

static const form a_duration_range = {FORM_LIST, .item = &a_duration, .fits = is_a_list};
static const form a_chance = {FORM_NUMBER, .high = 1};
static const key roam_keys[] = {
    KEY(roam_spec, speed, a_positive_number, "length units a second"),
    {"duration", &a_duration_range, offsetof(roam_spec, duration_range), "how long it roams",
     false},
    KEY(roam_spec, duration, a_positive_duration, "how long it roams"),
    {"linger", &a_duration_range, offsetof(roam_spec, linger_range), "its wait at a point", false},
    KEY(roam_spec, linger, a_duration, "its wait at a point"),
    KEY(roam_spec, stray, a_chance, "the chance that a pick goes by luck, not strength"),
    KEY(roam_spec, claim, a_bool, "keeps others away from the point that it heads for"),
    KEY(roam_spec, then, a_name, "the state that follows"),
    {.form = &a_query, .offset = offsetof(roam_spec, picks)},
    {0}};
static const form a_roam = OBJECT(roam_spec, roam_keys);
static const form states_by_name = {FORM_DICTIONARY, .item = &a_roam};

static const key roamer_keys[] = {
    NEEDED(roamer, name, a_name, "a name of its own; an observer of this name walks with it"),
    KEY(roamer, position, a_vector, "where it starts"),
    KEY(roamer, start, a_time, "when it sets off; by default the clock's start"),
    KEY(roamer, state, a_name, "the state of the map that it begins in"),
    KEY(roamer, seed, an_id, "chooses its random numbers"),
    {.form = &a_roam, .offset = offsetof(roamer, own)},
    {0}};
const form a_roamer = OBJECT(roamer, roamer_keys);

static const key map_keys[] = {
    KEY(map_spec, decay, an_amount, "how far a strength moves toward its base in a second"),
    KEY(map_spec, visited, a_duration, "how long a point scores 0 for an agent that visited it"),
    KEY(map_spec, noise_radius, a_number, "the reach of a noise of no listed kind"),
    KEY(map_spec, noise_heat, a_number, "the heat of such a noise, per unit of loudness"),
    KEY(map_spec, clues, clues_by_kind, "the radius and heat of each kind of noise"),
    KEY(map_spec, points, points, "the places to search"),
    KEY(map_spec, states, states_by_name, "ways of roaming, by name"),
    {0}};
const form a_map = OBJECT(map_spec, map_keys);

static const key on_lost_keys[] = {
    KEY(on_lost, target, a_name, "the candidates worth a search; by default all"),
    KEY(on_lost, seconds, a_duration, "how long the target is taken to have kept going"),
    KEY(on_lost, longest, an_amount, "the furthest that it is taken to have gone"),
    KEY(on_lost, radius, a_positive_number, "the reach of the bump around that place"),
    KEY(on_lost, amount, a_number, "the strength that the bump adds there"),
    {"state", &a_name, offsetof(on_lost, summons.state), "the state that roamers go into", false},
    {"agent", &a_name, offsetof(on_lost, summons.agent), "those roamers; by default itself", false},
    {0}};
const form an_on_lost = OBJECT(on_lost, on_lost_keys);

#define GIVEN(name, member, form, help)                        \
    {                                                          \
        name, &(form), offsetof(event, map.member), help, true \
    }
#define MAYBE(name, member, form, help)                         \
    {                                                           \
        name, &(form), offsetof(event, map.member), help, false \
    }
#define MAP_EVENT(word, ...)                                                                  \
    {                                                                                         \
        FORM_OBJECT,                                                                          \
            .keys = (const key[]){NEEDED(event, at, a_time, "when it happens"), __VA_ARGS__}, \
            .size = sizeof(event), .type = (word)                                             \
    }

const form a_noise =
    MAP_EVENT("noise", GIVEN("position", position, a_vector, "where it is made"),
              MAYBE("loudness", amount, a_number, "scales the heat of a noise of no listed kind"),
              MAYBE("kind", kind, a_name, "its kind, for the map's clues"), {0});
const form a_bump = MAP_EVENT("bump", GIVEN("point", point, a_name, "the point to bump"),
                              GIVEN("amount", amount, a_number, "added to its strength"), {0});
const form a_bump_near =
    MAP_EVENT("bump_near", GIVEN("position", position, a_vector, "the middle of the bump"),
              GIVEN("radius", radius, a_number, "where the bump has faded to nothing"),
              GIVEN("amount", amount, a_number, "added to a strength at the middle"), {0});
const form a_set = MAP_EVENT("set", GIVEN("point", point, a_name, "the point to set"),
                             GIVEN("strength", amount, an_amount, "its strength and base"), {0});
const form an_add = MAP_EVENT("add", GIVEN("point", point, a_name, "the point to add or replace"),
                              GIVEN("position", position, a_vector, "where it is"),
                              MAYBE("strength", amount, an_amount, "its strength at rest"),
                              MAYBE("tags", tags, a_name_list, "what picks know it by"), {0});
const form a_remove = MAP_EVENT("remove", GIVEN("point", point, a_name, "the point to drop"), {0});
const form a_clear = MAP_EVENT("clear", {0});
const form a_visit = MAP_EVENT("visit", GIVEN("agent", summons.agent, a_name, "who visits"),
                               GIVEN("point", point, a_name, "the point visited"), {0});
const form a_best =
    MAP_EVENT("best", MAYBE("agent", summons.agent, a_name, "who asks"),
              MAYBE("position", position, a_vector, "from where; by default where a roamer is"),
              {.form = &a_query, .offset = offsetof(event, map.picks)}, {0});
const form a_summons =
    MAP_EVENT("roam", MAYBE("agent", summons.agent, a_name, "the roamers; by default all"),
              GIVEN("state", summons.state, a_name, "the state that they go into"), {0});
