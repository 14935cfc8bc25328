/* A game that records its map, and the audit's verdict on the trace and on altered copies. */
#include "support/maps.h"
#include "support/random.h"
#include "support/recordings.h"
#include "tool/trace/trace.h"

enum { POINTS = 12, LINKS = 30, ROAMERS = 3, LEADERS = 4 };

typedef struct game {
    uint64_t seed;
    int64_t now_ms;
    bool has_callbacks, has_links;
    ie_way_finder *finder;
    ie_map *map;
    ie_named_map named;
    taping tape;
    ie_roamer roamers[ROAMERS];
    uint64_t excluded[2];
    ie_consideration considerations[2];
    ie_factors leaders[LEADERS];
    ie_ranking ranking;
} game;

static const char *const point_names[] = {NULL, "Locker", "Vent \"A\"", NULL, "Café"};
static const char *const tag_names[] = {"Hiding", "Post"};
static const char *const kind_names[] = {"Door", NULL, "Footstep", "Cough"};

static size_t below(game *g, size_t limit)
{
    return random_below(&g->seed, limit);
}

/* Whole numbers, so that ties and exact edges are common. */
static ie_vector some_place(game *g)
{
    double x = (double)below(g, 9), y = (double)below(g, 5);
    return (ie_vector){x, y, (double)below(g, 2)};
}

static double own_input(void *user, uint64_t agent, const ie_point *point)
{
    (void)user;
    return (double)((agent + point->id) % 5);
}

static ie_query some_query(game *g)
{
    ie_query query = ie_query_default();
    query.agent = below(g, ROAMERS + 2);
    query.position = some_place(g);
    query.range = 3 + (double)below(g, 12);
    query.tags = below(g, 3) ? 0 : below(g, 8);
    query.finder = g->finder;
    query.shared_visits = below(g, 4) == 0;
    query.ignore_strength = below(g, 6) == 0;
    for (size_t i = 0; i < 2; i++) {
        ie_consideration *c = &g->considerations[i];
        g->excluded[i] = below(g, POINTS + 1);
        *c = ie_consideration_default();
        c->input = (uint8_t)below(g, IE_INPUT_CALLBACK + g->has_callbacks);
        c->curve = (uint8_t)below(g, IE_CURVE_LOGISTIC + 1);
        c->invert = below(g, 2);
        c->callback = own_input;
        c->position = some_place(g);
        c->min = -1;
        c->max = 7;
        c->exponent = 1.7;
    }
    query.exclude = g->excluded;
    query.exclude_count = below(g, 3);
    query.considerations = g->considerations;
    query.consideration_count = below(g, 2) ? 0 : below(g, 3);
    return query;
}

static void change_something(game *g, ie_map_operation operation)
{
    ie_map_change change = {.operation = (uint8_t)operation, .now_ms = g->now_ms};
    change.now_ms -= below(g, 30) ? 0 : 3000;
    change.before_ms = g->now_ms - 2000;
    change.point = below(g, POINTS + 2);
    change.agent = below(g, ROAMERS + 2);
    change.tags = below(g, 8);
    change.position = some_place(g);
    change.radius = (double)below(g, 7) - 1;
    change.amount = below(g, 30) ? (double)below(g, 13) / 2 - 2 : NAN;
    change.kind = (uint32_t)below(g, 5);
    ie_link link = {.id = below(g, LINKS + 2)};
    link.from = below(g, POINTS + 1);
    link.to = below(g, POINTS + 1);
    link.length = (double)below(g, 6) - 1;
    link.has_length = below(g, 2);
    link.one_way = below(g, 5) == 0;
    ie_suspicion suspicion = {change.position, .since_ms = g->now_ms - 100, .speed = 3,
                              .radius = 4 * change.radius, .amount = 2};
    uint64_t seen[] = {change.point, link.from};
    if (operation == IE_MAP_SUSPECT) {
        change.suspicion = &suspicion;
    } else if (operation == IE_MAP_SEE) {
        change.seen = seen;
        change.seen_count = (uint32_t)below(g, 3);
    } else if (operation >= IE_MAP_LINK) {
        change.link = &link;
    }
    ie_map_apply(g->map, &change);
    if (g->tape.recorder)
        assert_ok(ie_record_map_change(g->tape.recorder, &g->named, &change));
}

static void pick_something(game *g)
{
    ie_query query = some_query(g);
    ie_pick pick;
    assert_ok(ie_map_best(g->map, &query, g->now_ms, &pick, &g->ranking));
    assert_ok(ie_record_best(g->tape.recorder, &g->named, &query, g->now_ms, &pick, &g->ranking));
}

static void roam_on(game *g, size_t who)
{
    ie_roamer *roamer = &g->roamers[who];
    ie_query query = some_query(g);
    if (roamer->phase == IE_ROAM_DONE) {
        ie_roam_options options = {2000,
                                   9000,
                                   0,
                                   600,
                                   .stray = 0.3,
                                   .then = 7,
                                   .claim = who > 0,
                                   .interrupt = who == 1 ? 0 : 0.05};
        assert_ok(ie_roam_begin(roamer, &options, who + 1, random_bits(&g->seed), g->now_ms));
        assert_ok(ie_record_roam_begin(g->tape.recorder, &g->named, roamer, query.position, 0));
    }
    ie_roam_result result;
    ie_roam_report report = (ie_roam_report)below(g, below(g, 8) ? 3 : 4);
    do {
        assert_ok(ie_roam_step(g->map, roamer, &query, report, g->now_ms, &result, &g->ranking));
        assert_ok(ie_record_roam_step(g->tape.recorder, &g->named, roamer, query.position, &result,
                                      &g->ranking));
    } while (result.event == IE_ROAM_INTERRUPTED);
}

static void predict_something(game *g)
{
    ie_prediction p = {"Guard", .now_ms = g->now_ms, .seconds = 2};
    p.last_position = some_place(g);
    p.last_velocity = some_place(g);
    p.longest = below(g, 2) ? 5 : INFINITY;
    assert_ok(ie_predict(p.last_position, p.last_velocity, p.seconds, p.longest, &p.place));
    if (g->has_links) {
        ie_point point = {0};
        p.map = &g->named;
        p.joins_at = ie_map_join(g->map, p.last_position);
        assert_ok(ie_map_predict(g->map, g->finder, p.last_position, 0, p.last_velocity, p.seconds,
                                 p.longest, &point.id));
        if (ie_map_get(g->map, point.id, g->now_ms, &point) != IE_OK)
            return;
        p.place = point.position;
    }
    assert_ok(ie_record_prediction(g->tape.recorder, &p));
}

static void take_turn(game *g)
{
    size_t luck = below(g, 40);
    g->now_ms += (int64_t)below(g, 4) * 100;
    if (g->has_links && below(g, 3) == 0)
        change_something(g, luck < 20   ? IE_MAP_LINK
                            : luck < 30 ? IE_MAP_SEE
                                        : IE_MAP_UNLINK + luck % 4);
    else if (luck <= IE_MAP_REMOVE_AGENT && (luck != IE_MAP_CLEAR || below(g, 8) == 0))
        change_something(g, (ie_map_operation)luck);
    else if (luck < 17)
        change_something(g, luck % 2 ? IE_MAP_ADD : IE_MAP_HEARD);
    else if (!g->tape.recorder)
        return;
    else if (luck < 18)
        predict_something(g);
    else if (luck < 24)
        pick_something(g);
    else
        roam_on(g, luck % ROAMERS);
}

/*
 * The recording begins well into the game, with points warm, visited and claimed. An odd seed's map
 * follows links.
 */
static text record_search(uint64_t seed, size_t turns, ie_detail detail, bool has_callbacks)
{
    ie_map_options options = ie_map_options_default();
    options.decay = 0.4;
    options.visited_ms = 1500;
    options.noise_radius = 4;
    assert_ok(ie_map_options_set_clue(&options, 0, 6, 3));
    assert_ok(ie_map_options_set_clue(&options, 1, 3, 1));
    assert_ok(ie_map_options_set_clue(&options, 2, 5, 0));
    static char room[1 << 15], finder_room[1 << 12];
    ie_map_counts capacity = {POINTS - 2, 100, 5, .links = LINKS - 8};
    options.follow_links = seed % 2;
    game g = {seed,
              -5000,
              has_callbacks,
              options.follow_links,
              ie_way_finder_init(finder_room, sizeof finder_room, POINTS),
              .map = ie_map_init(room, sizeof room, &capacity, &options)};
    g.named = (ie_named_map){g.map, .points = {point_names, .count = LENGTH_OF(point_names)},
                             .tags = {tag_names, .count = LENGTH_OF(tag_names)},
                             .kinds = {kind_names, .count = LENGTH_OF(kind_names)}};
    g.ranking = (ie_ranking){g.leaders, .capacity = LEADERS};
    for (size_t i = 0; i < 30; i++)
        change_something(&g, IE_MAP_ADD);
    for (size_t i = 0; i < 150; i++)
        take_turn(&g);
    taping_begin(&g.tape, detail, 0, 0);
    assert_ok(ie_record_map(g.tape.recorder, &g.named, g.now_ms));
    while (turns-- > 0)
        take_turn(&g);
    return taping_end(&g.tape);
}

static void assert_passes(text *trace)
{
    outcome found = audit_of(trace, SIZE_MAX);
    if (found.refused || found.violations)
        fail_msg("line %zu: %s", found.first_line, found.first_message);
    text_free(trace);
}

TEST(the_audit_agrees_with_the_library_on_random_games_at_every_detail)
{
    for (uint64_t seed = 0; seed < 80; seed++) {
        text trace = record_search(seed, 300, seed < 8 ? (ie_detail)(seed / 2) : IE_DETAIL_FULL,
                                   seed % 3 == 0);
        assert_passes(&trace);
    }
}

TEST(those_games_meet_every_operation_event_veto_and_status)
{
    text trace = record_search(1, 6000, IE_DETAIL_FULL, true);
    const char *(*const vocabularies[])(int) = {operation_word, roam_word, input_word, curve_word};
    for (size_t i = 0; i < LENGTH_OF(vocabularies); i++) {
        for (int word = 0; vocabularies[i](word); word++)
            assert_non_null(strstr(text_string(&trace), vocabularies[i](word)));
    }
    for (int veto = IE_VETO_NO_STRENGTH; veto_word(veto); veto++)
        assert_non_null(strstr(trace.bytes, veto_word(veto)));
    for (int status = IE_TIME_WENT_BACKWARDS; status <= IE_UNKNOWN_ID; status++)
        assert_non_null(strstr(trace.bytes, status_word(status)));
    assert_passes(&trace);
}

TEST(a_full_trace_cut_down_to_a_detail_is_what_the_game_writes_at_that_detail)
{
    text full = record_search(5, 200, IE_DETAIL_FULL, true);
    for (ie_detail detail = IE_DETAIL_CHANGES; detail <= IE_DETAIL_FULL; detail++) {
        text own = record_search(5, 200, detail, true), cut = rewritten(&full, detail, true);
        assert_string_equal(text_string(&cut), text_string(&own));
        assert_int_equal(!strstr(own.bytes, "\"bump_near\""), detail == IE_DETAIL_CHANGES);
        assert_int_equal(!strstr(own.bytes, "\"factors\""), detail < IE_DETAIL_INPUTS);
        text_free(&own);
        text_free(&cut);
    }
    text_free(&full);
}

/* What a game works out, as against what it is told. */
static bool is_a_result(json_line *line, const field *own)
{
    if (type_is(line, "best"))
        return key_is(own, "point") || key_is(own, "score") || key_is(own, "strongest");
    if (type_is(line, "factors"))
        return !key_is(own, "type");
    if (type_is(line, "roam"))
        return key_is(own, "point");
    return key_is(own, "status") || key_is(own, "place") ||
           (key_is(own, "bumped") && !optional(line, "status"));
}

/* Another value of the same kind. A number moves by a part in a million, or by 1 if it is whole. */
static void put_altered(text *out, const field *own)
{
    const char *value = own->value + (own->value[0] == '[');
    text_add(out, own->value, (size_t)(value - own->value));
    if (key_is(own, "status")) {
        text_put(out, starts_with(value, "\"Unknown") ? "\"InvalidArgument\"" : "\"UnknownId\"");
    } else if (key_is(own, "veto")) {
        text_put(out, starts_with(value, "\"Visited") ? "\"Claimed\"" : "\"Visited\"");
    } else if (key_is(own, "point") || key_is(own, "agent")) {
        text_put(out, starts_with(value, "\"7") ? "\"8\"" : "\"7\"");
    } else {
        double number = *value == '"' ? 0 : strtod(value, NULL);
        text_print(out, "%.17g", number == floor(number) ? number + 1 : number + 1e-6);
        const char *rest = value + strcspn(value, ",]}");
        text_add(out, rest, (size_t)(own->value + own->length - rest));
    }
}

static void assert_caught(text *trace, const json_line *line, size_t number, const field *own)
{
    text altered = {0};
    text_add(&altered, trace->bytes, (size_t)(own->value - trace->bytes));
    put_altered(&altered, own);
    text_put(&altered, own->value + own->length);
    outcome found = audit_of(&altered, number + 1);
    bool shows_in_the_next = key_is(own, "point") && found.first_line == number + 1;
    if (!found.violations || found.first_rule == RULE_SYNTAX ||
        (found.first_line != number && !shows_in_the_next))
        fail_msg("missed \"%.*s\" in %.*s", (int)own->key_length, own->key, (int)line->length,
                 line->line);
    text_free(&altered);
}

static void alter_each_result(uint64_t seed)
{
    text trace = record_search(seed, 90, IE_DETAIL_FULL, false);
    names pool = {0};
    json_line line = {.pool = &pool};
    size_t number = 1, mutants = 0;
    for (const char *at = text_string(&trace); *at; at += line.length + 1, number++) {
        assert_true(json_line_split(&line, at, strcspn(at, "\n")));
        EACH (const field, own, line) {
            if (!is_a_result(&line, own))
                continue;
            assert_caught(&trace, &line, number, own);
            mutants++;
        }
    }
    assert_in_range(mutants, 500, 5000);
    json_line_free(&line);
    names_free(&pool);
    text_free(&trace);
}

TEST(the_audit_catches_a_change_to_any_one_result_at_its_line)
{
    alter_each_result(2);
    alter_each_result(3);
}

TEST(the_recorder_refuses_what_it_cannot_write_and_leaves_the_trace_whole)
{
    taping tape;
    taping_begin(&tape, IE_DETAIL_FULL, 0, 0);
    ie_map *map = fresh_map(1, 1, 1, NULL);
    ie_named_map named = {.map = map};
    ie_map_change unknown = {.operation = IE_MAP_REMOVE_AGENT + 1};
    ie_query no_range = {0};
    add_at(map, 1, 0, 1);
    assert_invalid(ie_map_apply(map, &unknown));
    assert_invalid(ie_record_map_change(tape.recorder, &named, &unknown));
    assert_invalid(ie_record_map(tape.recorder, &(ie_named_map){0}, 0));
    assert_int_equal(ie_record_map(tape.recorder, &named, -1), IE_TIME_WENT_BACKWARDS);
    assert_invalid(ie_record_best(tape.recorder, &named, &no_range, 0, &(ie_pick){0}, NULL));
    assert_invalid(ie_record_roam_step(tape.recorder, &named, &(ie_roamer){0}, along_x(0),
                                       &(ie_roam_result){.event = 99}, NULL));
    text trace = taping_end(&tape);
    assert_non_null(strstr(text_string(&trace), "\"full\"}\n{\"type\":\"end\""));
    assert_passes(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_audit_agrees_with_the_library_on_random_games_at_every_detail),
        cmocka_unit_test(those_games_meet_every_operation_event_veto_and_status),
        cmocka_unit_test(a_full_trace_cut_down_to_a_detail_is_what_the_game_writes_at_that_detail),
        cmocka_unit_test(the_audit_catches_a_change_to_any_one_result_at_its_line),
        cmocka_unit_test(the_recorder_refuses_what_it_cannot_write_and_leaves_the_trace_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
