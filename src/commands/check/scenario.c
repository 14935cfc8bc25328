/* Checking one scenario: its golden files, its expectations and its determinism. */
#include "commands/check/determinism.h"
#include "commands/check/plan.h"
#include "commands/explain/explain.h"
#include "tool/words/words.h"

typedef struct checking {
    const check_plan *plan;
    const suite_entry *entry;
    source *source;
    file_results *results;
    arena *arena;
} checking;

/* The profile that the scenario names for a run goes first, so that -p can replace it. */
static overrides tuning_for(const checking *checking, const char *profile)
{
    overrides overrides = checking->plan->overrides;
    if (!profile)
        return overrides;
    const char **choices =
        arena_allocate(checking->arena, overrides.profiles.count + 1, sizeof *choices);
    choices[0] = profile;
    for (size_t i = 0; i < overrides.profiles.count; i++)
        choices[i + 1] = overrides.profiles.items[i];
    overrides.profiles = (word_list){choices, overrides.profiles.count + 1};
    return overrides;
}

static void trouble(result *result, const char *headline)
{
    result->outcome = TROUBLED;
    result->headline.size = 0;
    text_put(&result->headline, headline);
}

static void offer_to_accept(const checking *checking, text *out)
{
    const check_plan *plan = checking->plan;
    if (overrides_change_profiles(&plan->overrides) || plan->overrides.hz > 0)
        return;
    text_print(out, "accept:   interest check --update%s %s", plan->repeated_options,
               checking->entry->operand[0] == '-' ? "-- " : "");
    put_shell(out, checking->entry->operand);
    text_put(out, "\n");
}

static void settle_golden(const checking *checking, const golden_file *golden,
                          const golden_finding *finding, result *result)
{
    describe_golden(result, finding, checking->plan->suite.golden_folder);
    result->outcome = checking->plan->update ? MENDED : FAILED;
    if (!checking->plan->update) {
        offer_to_accept(checking, &result->details);
    } else if (!golden_write(checking->source, golden, &result->details)) {
        trouble(result, "it could not be written");
    } else if (finding->state == GOLDEN_MISSING) {
        result->headline.size = 0;
        text_put(&result->headline, "new");
    }
}

static void check_golden(const checking *checking, const golden_run *run, const char *path)
{
    const char *profile = run->profile.text;
    golden_file golden = {
        path,
        tuning_for(checking, profile),
        {run->observer.text, ms_or(run->from, INT64_MIN), ms_or(run->to, INT64_MAX)},
        run->detail.node ? (ie_detail)run->detail.word : checking->plan->detail};
    result *result = add_result(checking->results, OF_GOLDEN_FILE, "%s", path);
    const char *rival =
        golden_rival(&checking->plan->suite, checking->entry, profile, checking->arena);
    golden_finding finding = {0};
    if (rival) {
        trouble(result, "two scenarios would share this file");
        complain(&result->details, "rename this one or %s", rival);
    } else if (!golden_compare(checking->source, &golden, &finding, &result->details)) {
        trouble(result, "it could not be compared");
    } else if (finding.state != GOLDEN_SAME) {
        settle_golden(checking, &golden, &finding, result);
    }
    golden_finding_free(&finding);
}

static void explain_miss(const checking *checking, const overrides *overrides,
                         const verdict *verdict, text *out)
{
    if (verdict->observer == NOT_FOUND || verdict->clause == CLAUSE_NO_STEP)
        return;
    const expectation *expected = verdict->expected;
    window window = {observer_at(checking->source->scenario, verdict->observer)->name.text,
                     verdict->time_ms, verdict->time_ms};
    run *run =
        run_open(checking->source, &(run_options){*overrides, &window, .candidates = true}, out);
    const step *step = run ? run_next_step(run) : NULL;
    const char *featured = expected->score.node      ? expected->score.name.text
                           : expected->acquires.node ? expected->acquires.text
                                                     : expected->target.text;
    if (step)
        explain_step(
            out, step,
            &(step_notes){.tags = &run_catalog(run)->tags, .featured = featured, .most_listed = 4});
    run_close(run);
}

static void report_verdict(const checking *checking, const overrides *overrides,
                           const verdict *verdict, bool explained)
{
    const scenario *scenario = checking->source->scenario;
    const expectation *expected = verdict->expected;
    result *result = add_result(checking->results, OF_EXPECTATION, "expect[%zu]",
                                (size_t)(expected - (const expectation *)scenario->expect.items));
    if (verdict->misses == 0)
        return;
    result->outcome = FAILED;
    if (expected->profile.node)
        text_print(&result->headline, "with %s, ", expected->profile.text);
    say_verdict(&result->headline, scenario, verdict);
    text_print(&result->details, "%s:%zu%s%s\n", checking->entry->path,
               line_of(&scenario->document, expected->node), expected->note.node ? ": " : "",
               expected->note.node ? expected->note.text : "");
    if (explained && is_about_the_map(expected))
        explain_missed_pick(checking->source, overrides, verdict, &result->details);
    else if (explained)
        explain_miss(checking, overrides, verdict, &result->details);
}

static void report_replay_trouble(const checking *checking, subject subject, const char *what,
                                  const char *profile, text *problem)
{
    result *result = add_result(checking->results, subject, "%s%s%s", what, profile ? " with " : "",
                                profile ? profile : "");
    trouble(result, "the scenario could not be replayed");
    text_put(&result->details, text_string(problem));
}

static void check_expectations(const checking *checking, const char *profile)
{
    enum { MOST_EXPLAINED = 20 }; /* each takes a replay of its own */
    overrides overrides = tuning_for(checking, profile);
    judge *judge = judge_open(checking->source->scenario, overrides.hz, profile);
    text problem = {0};
    if (judge_expectation_count(judge) > 0) {
        run *run = run_open(checking->source,
                            &(run_options){overrides, .candidates = judge_needs_candidates(judge),
                                           .only_changes = true},
                            &problem);
        for (const record *record; run && (record = run_next(run));)
            judge_record(judge, record);
        verdicts verdicts = run_failed(run) ? (struct verdicts){0} : judge_finish(judge);
        size_t failed = 0;
        EACH (const verdict, verdict, verdicts)
            report_verdict(checking, &overrides, verdict,
                           verdict->misses && failed++ < MOST_EXPLAINED);
        if (!run_close(run))
            report_replay_trouble(checking, OF_EXPECTATION, "expect", profile, &problem);
    }
    text_free(&problem);
    judge_close(judge);
}

static void check_ways(const checking *checking, const char *profile)
{
    overrides overrides = tuning_for(checking, profile);
    field_difference found[WAY_COUNT];
    names pool = {0};
    text problem = {0};
    bool ran = check_determinism(checking->source, &overrides, &pool, found, &problem);
    if (!ran)
        report_replay_trouble(checking, OF_DETERMINISM, "determinism", profile, &problem);
    for (way way = WAY_USUAL; ran && way <= WAY_CROWD; way++) {
        result *result = add_result(checking->results, OF_DETERMINISM, "%s%sstepped %s",
                                    profile ? profile : "", profile ? ", " : "", way_words(way));
        if (!found[way].type)
            continue;
        result->outcome = FAILED;
        say_field_difference(&result->headline, &found[way], "the first run", "this one");
    }
    names_free(&pool);
    text_free(&problem);
}

/* The observers' own profiles, and then each that an expectation or a golden run names. */
static void check_each_profile(const checking *checking)
{
    const scenario *scenario = checking->source->scenario;
    names named = {0};
    EACH (const expectation, expected, scenario->expect)
        names_keep(&named, expected->profile.text);
    EACH (const golden_run, run, scenario->golden)
        names_keep(&named, run->profile.text);
    for (size_t i = 0; i <= named.count; i++) {
        const char *profile = i ? named.items[i - 1] : NULL;
        check_expectations(checking, profile);
        if (checking->plan->determinism)
            check_ways(checking, profile);
    }
    names_free(&named);
}

static void check_loaded(const checking *checking, checked *checked)
{
    static const golden_run usual;
    const value *listed = &checking->source->scenario->golden;
    for (size_t i = 0; i < (listed->node ? listed->count : 1); i++) {
        const golden_run *run = listed->node ? (const golden_run *)listed->items + i : &usual;
        const char *path = golden_path(&checking->plan->suite, checking->entry, run->profile.text,
                                       checking->arena);
        APPEND(checked->claims) = path;
        if (checking->results)
            check_golden(checking, run, path);
    }
    if (checking->results)
        check_each_profile(checking);
}

/* It need not be valid as it stands, since another may extend it. */
static bool profile_file_loads(const char *path, arena *arena, text *problem)
{
    tag_table tags = {0};
    profile_home home = {arena, &tags, 1};
    draft draft = default_draft(&home);
    bool loads = apply_profile_file(&home, path, &draft, problem);
    draft_free(&draft);
    return loads;
}

static void claim_all_its_files(const check_plan *plan, const suite_entry *entry, checked *checked)
{
    const char *path = golden_path(&plan->suite, entry, NULL, &checked->arena);
    const char *up_to_the_dot = arena_text(&checked->arena, path, strlen(path) - strlen("jsonl"));
    APPEND(checked->claims) = up_to_the_dot;
}

void check_scenario(const check_plan *plan, const suite_entry *entry, checked *checked)
{
    text problem = {0};
    bool is_profile_file;
    source *source = source_open_unless_profile(entry->path, false, &is_profile_file, &problem);
    bool loaded = source && source->scenario;
    if (source && !loaded)
        complain(&problem, "%s is a trace; `interest audit` checks those", entry->path);
    bool passed_over =
        is_profile_file && profile_file_loads(entry->path, &checked->arena, &problem);
    if (checked->results && !passed_over) {
        result *result = add_result(checked->results, OF_SCENARIO, "%s",
                                    is_profile_file ? "profile file" : "scenario");
        if (!loaded)
            trouble(result, "it does not load");
        text_put(&result->details, text_string(&problem));
    }
    if (loaded && checked->results)
        warn_of_scenario(source->scenario, overrides_change_profiles(&plan->overrides),
                         &checked->warnings);
    if (loaded)
        check_loaded(&(checking){plan, entry, source, checked->results, &checked->arena}, checked);
    else if (!passed_over)
        claim_all_its_files(plan, entry, checked);
    source_close(source);
    text_free(&problem);
}
