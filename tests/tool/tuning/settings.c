/* The model of a setting: names, values, differences, and the files that hold them. */
#include "support/runs.h"
#include "support/unit.h"

#include <stdlib.h>
#include <unistd.h>

static const char level[] =
    "{'clock': {'end': 120}, 'contexts': {'idle': {'affinity': {'cat': 0.7}, 'exclude': 'dog'}},"
    " 'profiles': {'calm': {'lost_grace': 1, 'full_range': 9}, 'wary': {'acquire': 0.4,"
    "   'contexts': {'idle': {'fallback_affinity': 0.2}}}},"
    " 'map': {'decay': 0.5, 'clues': {'Door.2': {'radius': 9, 'heat': 3}},"
    "   'points': [{'name': 'A', 'position': [7, 0], 'tags': 'post'},"
    "              {'name': 'B', 'position': [0, 13], 'tags': 'post'},"
    "              {'name': 'C', 'position': [5, 5]}],"
    "   'states': {'Patrol': {'speed': 2.35, 'linger': [1, 3], 'claim': true, 'tags': 'post',"
    "     'range': 50, 'duration': 9, 'then': 'Patrol', 'exclude': 'C',"
    "     'considerations': [{'input': 'Distance', 'max': 99, 'invert': true}]}}},"
    " 'roamers': [{'name': 'Ada', 'state': 'Patrol'}, {'name': 'Bo', 'range': 40}],"
    " 'observers': [{'name': 'Eye', 'profile': 'calm', 'on_lost': {'seconds': 1.5, 'amount': 6}}],"
    " 'candidates': [{'name': 'Cat', 'position': [1, 0], 'attraction': 1,"
    "   'present': [{'at': 0, 'value': true}, {'at': 1, 'value': false}]}],"
    " 'events': [{'at': 119, 'type': 'best', 'agent': 'Ada', 'range': 3}]}";

static text problem;
static source *loaded;
static const tuning *written;
static arena scratch;
static tag_table scratch_tags;
static char path[] = "/tmp/interest-tuning-XXXXXX";

static int set_up(__attribute__((unused)) void **state)
{
    loaded = try_scenario(level, &problem);
    written = loaded ? &loaded->scenario->tuning : NULL;
    return !loaded || close(mkstemp(path));
}

static int tear_down(__attribute__((unused)) void **state)
{
    source_close(loaded);
    arena_free(&scratch);
    text_free(&problem);
    return remove(path);
}

static setting called(const char *name)
{
    setting parsed;
    if (!setting_parse(name, &scratch, &parsed, &problem))
        fail_msg("%s", text_string(&problem));
    return parsed;
}

static double value_in(const tuning *tuning, const char *name)
{
    setting own = called(name);
    double value = 0;
    if (!setting_get(&own, tuning, &value))
        fail_msg("there is no %s", name);
    return value;
}

static tuning blank(void)
{
    return empty_tuning((profile_home){&scratch, &scratch_tags, 1});
}

static tuning changed(const char *name, double value)
{
    tuning copy = blank();
    setting own = called(name);
    copy_search(&copy, written);
    assert_true(setting_put(&own, value, &copy));
    return copy;
}

/* Such as "map.decay 0.5>1; ". Frees the second. */
static const char *differences_from(const tuning *a, tuning *b)
{
    text all = {0};
    tuning_differences found = search_differences(a, b, &scratch);
    EACH (const tuning_difference, one, found)
        text_print(&all, "%s %s>%s; ", one->name, one->shown[0], one->shown[1]);
    const char *kept = arena_text(&scratch, text_string(&all), all.size);
    text_free(&all);
    free(found.items);
    tuning_free(b);
    return kept;
}

TEST(the_tables_defaults_are_the_librarys)
{
    roam_tuning roam = {.options = ie_roam_options_default(), .query = ie_query_default()};
    ie_consideration consideration = ie_consideration_default();
    for (size_t i = 0; i < ROAM_FIELD_COUNT; i++)
        assert_exactly(ie_field_get(&roam_fields[i], &roam), roam_fields[i].initial);
    for (size_t i = 0; i < PICK_FIELD_COUNT; i++)
        assert_exactly(ie_field_get(&pick_fields[i], &roam), pick_fields[i].initial);
    for (size_t i = 0; i < CONSIDERATION_FIELD_COUNT; i++)
        assert_exactly(ie_field_get(&consideration_fields[i], &consideration),
                       consideration_fields[i].initial);
}

TEST(every_setting_of_the_search_reads_back_its_own_name_and_changes_only_itself)
{
    setting_list all = search_settings(written);
    /* Options, a clue, a state with a span and a consideration, two roamers, and an on_lost. */
    assert_int_equal(all.count, IE_MAP_FIELD_COUNT + CLUE_FIELD_COUNT +
                                    2 * (ROAM_FIELD_COUNT + PICK_FIELD_COUNT) + 1 +
                                    CONSIDERATION_FIELD_COUNT + 1 + ON_LOST_FIELD_COUNT);
    EACH (const setting, own, all) {
        const char *name = setting_name(own, &scratch);
        double old = value_in(written, name), read;
        double value = own->field->flags & IE_FIELD_FLAG       ? old == 0
                       : own->field->flags & IE_FIELD_DURATION ? 2500
                                                               : 0.75;
        assert_true(setting_parse_value(own, setting_spell(own, value).text, &read, &problem));
        tuning other = changed(name, read);
        assert_exactly(value_in(&other, name), value);
        const char *found = differences_from(written, &other);
        assert_true(starts_with(found, name));
        assert_string_equal(strchr(found, ';'), "; ");
    }
    free(all.items);
}

TEST(a_setting_has_one_value_only_where_all_that_it_names_agree)
{
    assert_exactly(value_in(written, "wary.acquire"), 0.4);
    assert_true(isnan(value_in(written, "acquire")));
    assert_exactly(value_in(written, "calm.contexts.idle.affinity.cat"), 0.7);
    assert_exactly(value_in(written, "wary.contexts.idle.affinity.cat"), 0.2);
    assert_true(isnan(value_in(written, "map.states.Patrol.linger")));
    assert_exactly(value_in(written, "map.states.Patrol.linger.max"), 3000);
    assert_exactly(value_in(written, "roamers.speed"), 1.4);
    assert_exactly(value_in(written, "roamers.range"), 40); /* Ada's is her state's */
}

TEST(one_end_of_a_span_pushes_the_other)
{
    tuning other = changed("map.states.Patrol.linger.min", 5000);
    assert_string_equal(differences_from(written, &other),
                        "map.states.Patrol.linger.min 1>5; map.states.Patrol.linger.max 3>5; ");
    other = changed("map.states.Patrol.duration", 0);
    assert_string_equal(differences_from(written, &other), "map.states.Patrol.duration 9>none; ");
}

static tuning from_file(const char *contents)
{
    tuning read = blank();
    assert_true(write_file(path, contents, strlen(contents), &problem));
    if (!load_tuning(&read, path, &problem))
        fail_msg("%s", text_string(&problem));
    return read;
}

TEST(a_written_tuning_loads_as_the_same)
{
    text file = {0};
    scratch_tags = loaded->scenario->tags;
    write_tuning(&file, written);
    tuning read = from_file(text_string(&file));
    assert_int_equal(read.profiles.count, 2);
    EACH (const profile *const, own, written->profiles)
        assert_true(profiles_agree(*own, profile_called(&read, (*own)->name)));
    assert_exactly(value_in(&read, "map.states.Patrol.considerations.1.max"), 99);
    assert_exactly(value_in(&read, "roamers.Bo.range"), 40);
    assert_exactly(value_in(&read, "on_lost.seconds"), 1500);
    assert_string_equal(differences_from(written, &read), "");
    text_free(&file);
}

TEST(keys_that_are_not_numbers_differ_too)
{
    tuning read = from_file("{\"map\": {\"decay\": 0.5, \"states\": {\"Patrol\": {\"speed\": 2.35,"
                            "\"linger\": [1, 3], \"claim\": true, \"range\": 50, \"duration\": 9,"
                            "\"tags\": [\"b\", \"a\"], \"exclude\": \"C\"}}}}");
    assert_string_equal(differences_from(written, &read),
                        "map.states.Patrol.tags post>a, b; "
                        "map.states.Patrol.considerations Linear Distance>none; "
                        "map.states.Patrol.then Patrol>none; ");
}

TEST(a_recording_shows_the_tuning_that_made_it)
{
    catalog catalog = {0};
    tuner *learning = tuner_open(&(overrides){0}, NULL, &catalog, &problem);
    run *run = run_open(loaded, &(run_options){0}, &problem);
    for (const record *record; (record = run_next(run));) {
        if (record->type == RECORD_NOTE)
            tuner_learn(learning, record->note);
    }
    assert_true(tuner_settle(learning));
    const tuning *seen = tuner_tuning(learning);
    assert_exactly(value_in(seen, "map.states.Patrol.speed"), 2.35);
    assert_exactly(value_in(seen, "map.states.Patrol.duration"), 9000);
    assert_in_range(value_in(seen, "map.states.Patrol.linger.min"), 1000, 2000);
    assert_in_range(value_in(seen, "map.states.Patrol.linger.max"), 2000, 3000);
    assert_exactly(value_in(seen, "roamers.Bo.speed"), 1.4);
    assert_exactly(value_in(seen, "observers.Eye.on_lost.seconds"), 1500);
    assert_exactly(value_in(seen, "observers.Eye.on_lost.amount"), 6);
    /* The game's own pick at the end, with a range of 3, is not the state's. */
    tuning copy = blank();
    copy_search(&copy, seen);
    assert_string_equal(differences_from(written, &copy), "");
    tuner_close(learning);
    catalog_free(&catalog);
    run_close(run);
}

static void assert_edit(const char *before, const char *name, const char *after)
{
    document file = {.name = path, .problem = &problem};
    setting own = called(name);
    for (const char *at = before; *at; at++)
        text_add(&file.source, *at == '\'' ? "\"" : at, 1);
    assert_true(document_parse(&file) && edit_setting(&file, &own, written));
    for (char *quote; (quote = memchr(file.source.bytes, '"', file.source.size));)
        *quote = '\'';
    assert_string_equal(text_string(&file.source), after);
    document_free(&file);
}

TEST(an_edit_changes_one_value_or_adds_its_whole_owner)
{
    assert_edit("{'map': {'Decay': 3 /* fast */}}", "map.decay",
                "{'map': {'Decay': 0.5 /* fast */}}");
    assert_edit("{'map': {'states': {'Patrol': {'duration': '20ms'}}}}", "map.states.duration",
                "{'map': {'states': {'Patrol': {'duration': '9000ms'}}}}");
    assert_edit("{'map': {'states': {'Patrol': {}}}}", "map.states.Patrol.linger.max",
                "{'map': {'states': {'Patrol': {'linger': [1, 3]}}}}");
    assert_edit("{'map': {}}", "map.clues.Door.2.heat",
                "{'map': {'clues': {'Door.2': {'radius': 9, 'heat': 3}}}}");
    assert_edit("{}", "roamers.claim", "{'roamers': {'*': {'claim': false}}}");
    assert_edit("{'profiles': {}}", "calm.lost_grace",
                "{'profiles': {'calm': {'full_range': 9, 'lost_grace': 1}}}");
    assert_edit("{'profiles': {'calm': 'calm.json'}}", "calm.lost_grace",
                "{'profiles': {'calm': {'extends': 'calm.json', 'lost_grace': 1}}}");
    assert_edit("{'acquire': 0.9}", "wary.acquire", "{'acquire': 0.4}");
}

TEST(over_many_runs_an_override_is_wrong_only_if_none_has_what_it_names)
{
    source *plain = try_scenario("{'clock': {'end': 0}}", &problem);
    const char *const words[] = {"wary.acquire=0.6", "map.decay=1", "contexts.idle.affinity.cat=1",
                                 "map.states.Patrl.claim=true"};
    for (size_t count = 3; count <= 4; count++) {
        run_options options = {.overrides.settings = {words, count}};
        problem.size = 0;
        options.overrides.tally = tally_open(&options.overrides);
        assert_true(run_close(run_open(plain, &options, &problem)));
        assert_true(run_close(run_open(loaded, &options, &problem)));
        assert_int_equal(tally_close(options.overrides.tally, &problem), count == 3);
    }
    assert_string_equal(text_string(&problem),
                        "unknown state \"Patrl\"; did you mean \"Patrol\"?\n");
    source_close(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_defaults_are_the_librarys),
        cmocka_unit_test(
            every_setting_of_the_search_reads_back_its_own_name_and_changes_only_itself),
        cmocka_unit_test(a_setting_has_one_value_only_where_all_that_it_names_agree),
        cmocka_unit_test(one_end_of_a_span_pushes_the_other),
        cmocka_unit_test(a_written_tuning_loads_as_the_same),
        cmocka_unit_test(keys_that_are_not_numbers_differ_too),
        cmocka_unit_test(a_recording_shows_the_tuning_that_made_it),
        cmocka_unit_test(an_edit_changes_one_value_or_adds_its_whole_owner),
        cmocka_unit_test(over_many_runs_an_override_is_wrong_only_if_none_has_what_it_names),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
