/* The reader and the writer by themselves, on crowds, parts, coverage and notes. */
#include "support/unit.h"

#include "support/recordings.h"

#include <math.h>
#include <stdlib.h>

typedef struct reading {
    input_file file;
    reader lines;
    catalog catalog;
    text problem;
    trace_reader *trace;
} reading;

/* In `bytes`, ' stands for ". */
static reading *open_reading(const char *bytes)
{
    reading *r = allocate(1, sizeof *r);
    r->file = (input_file){scratch_file(), "trace", true};
    for (; *bytes; bytes++)
        fputc(*bytes == '\'' ? '"' : *bytes, r->file.file);
    rewind(r->file.file);
    r->lines.input = &r->file;
    r->trace = trace_open(&r->lines, &r->catalog, &r->problem);
    return r;
}

static void close_reading(reading *r)
{
    trace_close(r->trace);
    reader_free(&r->lines);
    catalog_free(&r->catalog);
    text_free(&r->problem);
    fclose(r->file.file);
    free(r);
}

static const step *next_step(reading *r)
{
    for (const record *record; (record = trace_next(r->trace));) {
        if (record->type == RECORD_DAMAGE)
            fail_msg("line %zu: %s", record->line, record->damage.message);
        if (record->type == RECORD_STEP)
            return record->step;
    }
    return NULL;
}

/* With each note spelled afresh from its members. */
static void assert_copy_is(const char *bytes, ie_detail detail, const char *expected)
{
    text out = {0};
    reading *r = open_reading(bytes);
    trace_writer writer = trace_writer_open(&r->catalog, detail, &out);
    if (r->catalog.says_coverage)
        trace_write_coverage(&writer, r->catalog.covers);
    for (const record *record; (record = trace_next(r->trace));) {
        assert_int_not_equal(record->type, RECORD_DAMAGE);
        if (record->type == RECORD_NOTE)
            record->note->as_read = NULL;
        trace_write(&writer, record);
    }
    ie_count_unwritten_steps(writer.recorder, r->catalog.unseen_steps);
    trace_writer_close(&writer, true);
    assert_string_equal(text_string(&out), expected);
    text_free(&out);
    close_reading(r);
}

TEST(a_crowd_reads_back_to_the_same_bytes_and_gives_its_trace_of_changes)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        text frames = record_crowd(IE_DETAIL_FRAMES, seed, seed % 2);
        text changes = record_crowd(IE_DETAIL_CHANGES, seed, seed % 2);
        assert_non_null(strstr(frames.bytes, "\"members\""));
        assert_copy_is(frames.bytes, IE_DETAIL_FRAMES, frames.bytes);
        assert_copy_is(frames.bytes, IE_DETAIL_CHANGES, changes.bytes);
        assert_copy_is(changes.bytes, IE_DETAIL_CHANGES, changes.bytes);
        text_free(&frames);
        text_free(&changes);
    }
}

TEST(a_skim_gives_the_same_records_on_the_same_lines_even_when_truncated)
{
    text traces[] = {record_crowd(IE_DETAIL_FRAMES, 1, true), record_playtest(IE_DETAIL_FULL),
                     record_crowd(IE_DETAIL_CHANGES, 1, true), record_playtest(IE_DETAIL_INPUTS)};
    for (size_t i = 0; i < 5 * LENGTH_OF(traces); i++) {
        text *trace = &traces[i / 5];
        reading *whole = open_reading(trace->bytes), *skim = open_reading(trace->bytes);
        trace_skim(skim->trace);
        for (const record *a; (a = trace_next(whole->trace));) {
            const record *b = trace_next(skim->trace);
            int64_t times[2];
            assert_non_null(b);
            assert_int_equal(a->line, b->line);
            assert_int_equal(a->type, b->type);
            assert_int_equal(record_time(a, &times[0]), record_time(b, &times[1]));
            assert_int_equal(times[0], times[1]);
            assert_true(same_text(record_subject(a), record_subject(b)));
        }
        assert_null(trace_next(skim->trace));
        close_reading(whole);
        close_reading(skim);
        trace->bytes[trace->size /= 2] = '\0';
    }
    for (size_t i = 0; i < LENGTH_OF(traces); i++)
        text_free(&traces[i]);
}

#define HEADER(detail) \
    "{'type':'header','format':'interest-trace','version':1,'detail':'" detail "'}\n"
#define CROWD_START                                                                               \
    HEADER("frames")                                                                              \
    "{'type':'profile','name':'p','attraction_weight':1,'salience_weight':1,'affinity_weight':1," \
    "'full_range':0,'max_range':30,'angle_floor':0,'angle_sharpness':1,'novelty_beta':0.5,"       \
    "'novelty_half_life_ms':1000,'acquire':0.5,'release':0.35,'switch_margin':0.12,"              \
    "'override_margin':1,'min_dwell_ms':0,'contexts':1}\n"                                        \
    "{'type':'context','profile':'p','name':'c','affinity':{},'fallback_affinity':0.5}\n"         \
    "{'type':'frame','t_ms':0,'changed':3}\n"                                                     \
    "{'type':'input','id':'1','name':'Ann','position':[1,2,3]}\n"                                 \
    "{'type':'input','id':'2','name':'Dog','perception':0.5}\n"                                   \
    "{'type':'input','id':'3','name':'Cat'}\n"                                                    \
    "{'type':'member','slot':4,'observer':'Ann','decision':'Acquire','reason':'HighestScore',"    \
    "'target':'Dog','target_id':'2','previous':null,'profile':'p','context':'c','self':'1',"      \
    "'at_self':true,'answers':{'2':0.5}}\n"

TEST(a_member_follows_its_self_and_keeps_its_target_and_answers)
{
    reading *r = open_reading(CROWD_START "{'type':'frame','t_ms':50,'changed':1}\n"
                                          "{'type':'input','id':'1','position':[7,2,3]}\n"
                                          "{'type':'members','from':4,'count':1}\n"
                                          "{'type':'member','slot':4,'answers':{'3':2}}\n");
    candidate_list room = {0};
    assert_exactly(next_step(r)->inputs.observer.position.x, 1);
    step kept = *next_step(r);
    assert_int_equal(kept.inputs.now_ms, 50);
    assert_exactly(kept.inputs.observer.position.x, 7);
    assert_int_equal(kept.decision.kind, IE_KEEP);
    assert_string_equal(kept.named.target, "Dog");
    assert_int_equal(kept.inputs.count, 2);
    list_own_candidates(&kept, &room);
    assert_int_equal(kept.inputs.count, 2);
    assert_string_equal(kept.names[0], "Dog");
    assert_exactly(kept.inputs.candidates[0].perception, 0.25);
    assert_exactly(kept.inputs.candidates[1].perception, 1);
    assert_true(!kept.unasked[0] && kept.unasked[1]);
    kept = *next_step(r);
    list_own_candidates(&kept, &room);
    assert_exactly(kept.inputs.candidates[0].perception, 0.5);
    assert_true(isnan(kept.inputs.candidates[1].perception));
    candidate_list_free(&room);
    close_reading(r);
}

TEST(one_who_left_or_began_a_part_is_forgotten)
{
    static const char *const partings[] = {"{'type':'leave','t_ms':5,'observer':'Ann'}",
                                           "{'type':'part','t_ms':5,'name':null}"};
    for (size_t i = 0; i < LENGTH_OF(partings); i++) {
        text trace = {0};
        text_put(&trace, CROWD_START);
        text_put(&trace, partings[i]);
        text_put(&trace, "\n{'type':'step','t_ms':9,'observer':'Ann','decision':'None','reason':"
                         "'BelowAcquireThreshold','target':null,'previous':null,'profile':'p',"
                         "'context':'c'}\n");
        reading *r = open_reading(text_string(&trace));
        next_step(r);
        const step *back = next_step(r);
        assert_false(back->before.has_stepped || back->held || back->frame);
        assert_exactly(back->inputs.observer.position.x, 0);
        close_reading(r);
        text_free(&trace);
    }
}

TEST(a_trace_of_changes_states_its_window_and_when_each_observer_was_there)
{
    reading *r = open_reading(
        HEADER("changes") "{'type':'covers','first_part':2,'from_ms':-5,'observers':'G*'}\n"
                          "{'type':'first_step','t_ms':10,'observer':'Guard'}\n"
                          "{'type':'last_step','t_ms':90,'observer':'Guard'}\n"
                          "{'type':'end','steps':9,'changes':0,'others':3}\n");
    window covers = r->catalog.covers;
    assert_true(r->catalog.says_coverage && covers.first_part == 2 && covers.last_part == 0);
    assert_true(covers.from_ms == -5 && covers.to_ms == INT64_MAX);
    assert_string_equal(covers.observer, "G*");
    assert_int_equal(next_step(r)->inputs.now_ms, 10);
    assert_int_equal(next_step(r)->inputs.now_ms, 90);
    assert_null(next_step(r));
    assert_int_equal(r->catalog.unseen_steps, 7);
    close_reading(r);
}

TEST(an_absurd_record_is_refused_with_its_line_and_its_fault)
{
    static const char *const cases[][2] = {
        {"{'type':'member','slot':3}", "9: no member record says who has the slot 3"},
        {"{'type':'member','slot':-1}", "9: \"slot\" is -1, expected 0 to 16777215"},
        {"{'type':'members','from':4,'count':1e9}", "9: \"count\" is 1e9"},
        {"{'type':'members','from':4,'count':2}", "9: no member record says who has the slot 5"},
        {"{'type':'member','slot':0,'observer':'Bo','profile':'p','context':'c'}",
         "9: Bo has no decision to go on from"},
        {"{'type':'member','slot':4,'answers':{'9':1}}", "id 9, which is not in this frame"},
        {"{'type':'member','slot':4,'answers':{'2':1,'2':0}}",
         "9: Ann has an answer about the id 2 twice"},
        {"{'type':'member','slot':4,'answers':[1]}", "expected an object from id to number"},
        {"{'type':'member','slot':4,'self':'3'}", "9: Ann stands at its self, which is no point"},
        {"{'type':'member','slot':4,'profile':'q'}", "gives the profile \"q\""},
        {"{'type':'frame','t_ms':1,'gone':['8']}", "9: \"gone\" is"},
        {"{'type':'frame','t_ms':1,'changed':1}\n{'type':'end'}", "0 of its 1 input records"},
        {"{'type':'rollback','t_ms':0}\n{'type':'member','slot':4}", "10: no frame comes before"},
        {"{'type':'leave','t_ms':0,'observer':'Ann'}\n{'type':'member','slot':4}", "the slot 4"},
        {"{'type':'leave','t_ms':0,'observer':null}", "9: \"observer\" is null, expected text"},
        {"{'type':'rollback'}", "9: \"t_ms\" is missing"},
        {"{'type':'part','t_ms':0,'name':7}", "9: \"name\" is 7, expected text"},
        {"{'type':'covers'}", "9: this covers record is repeated or out of place"}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        text trace = {0}, said = {0};
        text_put(&trace, CROWD_START);
        text_put(&trace, cases[i][0]);
        reading *r = open_reading(text_string(&trace));
        for (const record *record; !said.size && (record = trace_next(r->trace));) {
            if (record->type == RECORD_DAMAGE && record->damage.fatal)
                text_print(&said, "%zu: %s", record->line, record->damage.message);
        }
        if (!strstr(text_string(&said), cases[i][1]))
            fail_msg("%s gives: %s", cases[i][0], said.bytes);
        close_reading(r);
        text_free(&trace);
        text_free(&said);
    }
}

TEST(a_games_own_records_and_malformed_marks_pass_as_unknown)
{
    reading *r = open_reading(HEADER("inputs") "{'type':'frame','t_ms':3,'observer':'A','fps':60}\n"
                                               "{'type':'mark','t_ms':3,'text':7}\n");
    const record *record = trace_next(r->trace);
    assert_string_equal(record_type_name(record), "frame");
    assert_string_equal(record_subject(record), "A");
    assert_non_null(strstr(record->note->as_read, "\"fps\":60"));
    assert_non_null(note_of(trace_next(r->trace), NOTE_UNKNOWN));
    close_reading(r);
}

static void record_changes(ie_recorder *recorder, ie_map *map, const ie_named_map *named)
{
    for (unsigned i = 0; i < 2 * (IE_MAP_REMOVE_AGENT + 1); i++) {
        ie_map_change change = {i,
                                1,
                                1U + i / 12,
                                1,
                                3,
                                {1, 2, 3},
                                9,
                                0.5,
                                .kind = i / 12,
                                .operation = (uint8_t)(i % (IE_MAP_REMOVE_AGENT + 1))};
        ie_map_add(map, 1, (ie_vector){0}, 1, 1, i);
        ie_map_apply(map, &change);
        ie_record_map_change(recorder, named, &change);
        ie_record_map(recorder, named, i + 1);
    }
}

static void record_links(ie_recorder *recorder, ie_map *map, const ie_named_map *named)
{
    ie_link door = {1, 1, 2, 6, true, true, true, {0}}, hall = {.id = 2, .from = 1, .to = 3};
    ie_suspicion suspicion = {.since_ms = 50, .speed = 1, .radius = 9, .amount = 2};
    ie_map_change changes[] = {
        {.operation = IE_MAP_LINK, .link = &door},
        {.operation = IE_MAP_LINK, .link = &hall},
        {.operation = IE_MAP_OPEN, .link = &door},
        {.operation = IE_MAP_SUSPECT, .suspicion = &suspicion},
        {.operation = IE_MAP_SEE, .seen = (uint64_t[]){2, 3}, .seen_count = 2},
        {.operation = IE_MAP_CLOSE, .link = &door},
        {.operation = IE_MAP_UNLINK, .link = &door}};
    for (uint64_t id = 1; id < 9; id++)
        ie_map_add(map, id, (ie_vector){(double)id, 0, 0}, 1, 1, 100);
    for (size_t i = 0; i < LENGTH_OF(changes); i++) {
        changes[i].now_ms = 100;
        assert_int_equal(ie_map_apply(map, &changes[i]), IE_OK);
        ie_record_map_change(recorder, named, &changes[i]);
        ie_record_map(recorder, named, 100);
    }
}

static void record_roam(ie_recorder *recorder, ie_map *map, const ie_named_map *named)
{
    ie_consideration considerations[IE_CURVE_LOGISTIC + 1];
    for (size_t i = 0; i < LENGTH_OF(considerations); i++) {
        considerations[i] = ie_consideration_default();
        considerations[i].curve = (uint8_t)i;
        considerations[i].input = (uint8_t)(i % IE_INPUT_CALLBACK);
        considerations[i].invert = i == 1;
        considerations[i].min = -50;
        considerations[i].max = 50;
    }
    ie_query query = {(uint64_t[]){7, 8},        2,           considerations,
                      LENGTH_OF(considerations), .range = 50, .tags = 1,
                      .ignore_strength = true};
    ie_roam_options options = {900, 900, 100, 100, .stray = 0.5, .then = 1, .claim = true};
    ie_factors leaders[2];
    ie_ranking ranking = {.leaders = leaders, .capacity = 2};
    ie_roamer roamer;
    ie_roam_result result;
    options.interrupt = 0.25;
    query.shared_visits = true;
    ie_roam_begin(&roamer, &options, 1, 1, 100);
    ie_record_roam_begin(recorder, named, &roamer, query.position, 1);
    for (int64_t now_ms = 100; roamer.phase != IE_ROAM_DONE; now_ms += 100) {
        ie_roam_step(map, &roamer, &query, now_ms % 300 ? IE_REPORT_ARRIVED : IE_REPORT_UNREACHABLE,
                     now_ms, &result, &ranking);
        ie_record_roam_step(recorder, named, &roamer, query.position, &result, &ranking);
    }
}

TEST(every_note_is_spelled_as_the_library_spells_it)
{
    static char room[1 << 16];
    static const char *const words[] = {"zero", "one"};
    ie_map_options options = ie_map_options_default();
    options.follow_links = true;
    ie_map_options_set_clue(&options, 0, 5, 1);
    ie_map_options_set_clue(&options, 9, 6, 2);
    ie_map *map = ie_map_init(room, sizeof room, &(ie_map_counts){9, 9, 9, .links = 9}, &options);
    ie_names known = {.list = words, .count = 2};
    ie_named_map named = {map, known, known, known, known, .states = known};
    taping tape;
    taping_begin(&tape, IE_DETAIL_FULL, 1, 1);
    record_changes(tape.recorder, map, &named);
    record_links(tape.recorder, map, &named);
    record_roam(tape.recorder, map, &named);
    ie_record_walk(tape.recorder, &named, 1, 5, (ie_vector){1, 0, 0}, (ie_vector){0, 2, 0});
    ie_record_prediction(tape.recorder, &(ie_prediction){"G", .seconds = 2, .longest = INFINITY});
    ie_record_mark(tape.recorder, 5, "bug");
    text trace = taping_end(&tape);
    static const char *const rare[] = {"claimant",  "written",      "status", "stray_factor",
                                       "leave_out", "midpoint",     "then",   "through",
                                       "joins",     "shared_visits"};
    for (size_t i = 0; i < LENGTH_OF(rare); i++)
        assert_string_equal(strstr(trace.bytes, rare[i]) ? rare[i] : "missing", rare[i]);
    assert_copy_is(trace.bytes, IE_DETAIL_FULL, trace.bytes);
    text_free(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_reads_back_to_the_same_bytes_and_gives_its_trace_of_changes),
        cmocka_unit_test(a_skim_gives_the_same_records_on_the_same_lines_even_when_truncated),
        cmocka_unit_test(a_member_follows_its_self_and_keeps_its_target_and_answers),
        cmocka_unit_test(one_who_left_or_began_a_part_is_forgotten),
        cmocka_unit_test(a_trace_of_changes_states_its_window_and_when_each_observer_was_there),
        cmocka_unit_test(an_absurd_record_is_refused_with_its_line_and_its_fault),
        cmocka_unit_test(a_games_own_records_and_malformed_marks_pass_as_unknown),
        cmocka_unit_test(every_note_is_spelled_as_the_library_spells_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
