/* A 10,000-profile policy sweep of the showcase, against stepping each profile in full. */
#include "commands/sweep/cache.h"
#include "commands/sweep/grid.h"
#include "support/timing.h"
#include "tool/base/base.h"
#include "tool/options/options.h"

#include <stdlib.h>
#include <sys/resource.h>

enum { ROUNDS = 3, PROFILES = 10000 };

/* Every combination is valid, so none is cheap. */
static const char *const varied[] = {"acquire=0.42:0.6:0.02", "release=0.22:0.4:0.02",
                                     "switch_margin=0.03:0.3:0.03", "min_dwell=0:1.8:0.2"};
static const char showcase[] = "scenarios/showcase.json";
static text problem;
extern const command sweep_command;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s%s\n", text_string(&problem), what);
    exit(EXIT_FAILURE);
}

/* Runs the real command, from loading to the last row, and returns its peak memory. */
static double run_command(const char *jobs, const char *one_more)
{
    const char *words[] = {"interest",  sweep_command.name,
                           showcase,    "--vary",
                           varied[0],   "--vary",
                           varied[1],   "--vary",
                           varied[2],   "--vary",
                           varied[3],   "--format",
                           "csv",       "-o",
                           "/dev/null", "-j",
                           jobs,        "--vary",
                           one_more};
    int count = (int)COUNT_OF(words) - (one_more ? 0 : 2);
    require(interest_main(count, (char **)words) == EXIT_FINE, "the sweep failed");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss;
}

static void sweep_by_command(void *unused)
{
    (void)unused;
    run_command("1", NULL);
}

typedef struct sweeping {
    evaluator_plan plan;
    measures *results;
} sweeping;

static void sweep_by_evaluator(void *context)
{
    sweeping *own = context;
    evaluator *evaluator = evaluator_open(&own->plan, &problem);
    for (size_t number = 0; number < PROFILES; number++) {
        grid_row row;
        require(measure_rows(evaluator, NULL, number, &row, 1) && !row.invalid,
                "a profile is invalid");
        own->results[number] = row.measures;
    }
    evaluator_close(evaluator);
}

/* The least that stepping could cost: ie_step() on inputs that are ready in memory. */
typedef struct stepping {
    const evaluator *evaluator;
    const measures *results;
    ie_candidate *candidates;
    ie_workspace *workspace;
    judge *judge; /* with none, it neither measures nor judges */
    meter meter;
} stepping;

static void measure_step(stepping *own, const cached_step *cached, step *step)
{
    const cached_candidate *const *candidates =
        own->evaluator->baselines->inputs.entries.items + cached->first_entry;
    step->named.previous = step->named.target;
    for (size_t i = 0; step_is_change(step) && i < cached->count; i++) {
        if (candidates[i]->candidate.id == step->decision.selected)
            step->named.target = candidates[i]->name;
    }
    step->named.target = step->decision.selected ? step->named.target : NULL;
    meter_steps(&own->meter, step, 1);
    judge_step(own->judge, step);
}

static void step_one_profile(stepping *own, const ie_prepared *prepared, const measures *expected)
{
    const baseline *baseline = own->evaluator->baselines;
    step step = {.inputs.prepared = prepared};
    ie_memory memory = {0};
    measures measured = {0};
    EACH (const cached_step, next, baseline->inputs.observers.items[0].steps) {
        step.inputs.candidates = own->candidates + next->first_entry;
        step.inputs.count = next->count;
        step.inputs.now_ms = next->now_ms;
        step.inputs.observer = next->observer;
        ie_step(own->workspace, &step.inputs, &memory, &step.decision, NULL);
        if (own->judge)
            measure_step(own, next, &step);
    }
    if (!own->judge)
        return;
    meter_read(&own->meter, &baseline->base, &measured);
    measured.of[MEASURE_EXPECT_FAILED] = judge_finish(own->judge).failed;
    require(memcmp(&measured, expected, sizeof measured) == 0, "the kernel disagrees");
    meter_restart(&own->meter);
    judge_restart(own->judge);
}

static void step_the_kernel(void *context)
{
    stepping *own = context;
    for (uint64_t number = 0; number < PROFILES; number++) {
        ie_profile fields = own->evaluator->baselines->profiles.items[0]->prepared.profile;
        ie_prepared prepared;
        EACH (const parameter, changed, own->evaluator->plan.parameters)
            ie_field_set(changed->setting.field, &fields, value_in_row(changed, number));
        ie_prepare(&fields, &prepared);
        step_one_profile(own, &prepared, &own->results[number]);
    }
}

static void measure_speed(void)
{
    arena arena = {0};
    source *run = source_open(showcase, &problem);
    sweeping fast = {{&run, 1, .jobs = 1}, arena_allocate(&arena, PROFILES, sizeof(measures))};
    require(run &&
                parse_grid((word_list){varied, COUNT_OF(varied)}, &arena, &fast.plan.parameters,
                           &problem) &&
                fast.plan.parameters.rows == PROFILES,
            "cannot set the sweep up");
    sweeping full = {fast.plan, arena_allocate(&arena, PROFILES, sizeof(measures))};
    full.plan.in_full = true;
    sweep_by_evaluator(&fast);

    evaluator *kept = evaluator_open(&fast.plan, &problem);
    const input_cache *inputs = &kept->baselines[0].inputs;
    size_t size = ie_workspace_size(inputs->widest);
    stepping bare = {
        kept, fast.results, arena_allocate(&arena, inputs->entries.count, sizeof(ie_candidate)),
        ie_workspace_init(arena_allocate(&arena, size, 1), size, inputs->widest), .judge = NULL};
    for (size_t i = 0; i < inputs->entries.count; i++)
        bare.candidates[i] = inputs->entries.items[i]->candidate;

    stepping judged = bare;
    judged.judge = judge_open(run->scenario, 0, NULL);

    workload work[] = {{sweep_by_command, NULL, 0},
                       {step_the_kernel, &judged, 0},
                       {step_the_kernel, &bare, 0},
                       {sweep_by_evaluator, &full, 0}};
    time_workloads(work, 3, ROUNDS);
    time_workloads(work + 3, 1, 1);
    require(memcmp(fast.results, full.results, PROFILES * sizeof(measures)) == 0,
            "the results differ from those of a replay");
    report_at_least("speed over a replay for each, with identical results",
                    work[3].seconds / work[0].seconds, 20);
    report_at_least("  over ie_step() on ready inputs, with identical results",
                    work[1].seconds / work[0].seconds, 20);
    report_at_least("  over that with nothing measured, judged or written",
                    work[2].seconds / work[0].seconds, 0);
    judge_close(judged.judge);
    meter_free(&judged.meter);
    evaluator_close(kept);
    source_close(run);
    arena_free(&arena);
}

/* Threads save time on the clock and not on the processor, so this needs an idle machine. */
static void measure_jobs(void)
{
    double fastest[2] = {0};
    for (int round = 0; round < 12 * ROUNDS; round++) {
        double start = wall_seconds();
        run_command(round % 2 ? "2" : "1", NULL);
        double seconds = wall_seconds() - start;
        if (round < 2 || seconds < fastest[round % 2])
            fastest[round % 2] = seconds;
    }
    report_at_least("speed of -j 2 over -j 1", fastest[0] / fastest[1],
                    processor_count() > 1 ? 1.7 : 0);
}

int main(void)
{
    printf("Sweep: %d policies over the showcase, from loading to the last row of CSV\n", PROFILES);
    /* First, since a peak never falls. */
    double small = run_command("1", "override_margin=1");
    report_at_most("peak memory for 50 times the profiles",
                   run_command("1", "override_margin=0.51:1:0.01") / small, 1.1);
    measure_speed();
    measure_jobs();
    return 0;
}
