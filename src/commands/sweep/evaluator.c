#include "commands/sweep/cache.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Says which part of the parameter's name no run has. */
static bool complain_of_parameter(const evaluator *evaluator, const parameter *parameter,
                                  text *problem)
{
    const setting *setting = &parameter->setting;
    names known[3] = {0};
    for (const baseline *own = evaluator->baselines;
         own < evaluator->baselines + evaluator->plan.source_count; own++) {
        EACH (const profile *const, used, own->profiles) {
            names_add(&known[0], (*used)->name);
            if (setting->profile && !same_text(setting->profile, (*used)->name))
                continue;
            for (size_t i = 0; i < (*used)->prepared.profile.context_count; i++)
                names_add(&known[1], (*used)->context_names[i]);
            for (unsigned bit = 0; parameter_reaches(parameter, *used) && bit < own->tags.count;
                 bit++)
                names_add(&known[2], own->tags.names[bit]);
        }
    }
    const char *const typed[] = {setting->profile, setting->context, setting->tag};
    static const char *const lacking[] = {"no observer has the profile", "there is no context",
                                          "nothing has the tag"};
    size_t part = 0;
    while (part < 3 && (!typed[part] || names_find(&known[part], typed[part]) != NOT_FOUND))
        part++;
    text_print(problem, "--vary %s: ", parameter->name);
    if (part < 3) {
        guess guess = names_guess(&known[part], typed[part]);
        text_print(problem, "%s \"%s\"", lacking[part], typed[part]);
        guess_tell(&guess, problem);
    }
    for (size_t i = 0; i < COUNT_OF(known); i++)
        names_free(&known[i]);
    return complain(problem, "%s", part < 3 ? "" : "no observer takes a step");
}

static bool settle_parameter(const evaluator *evaluator, parameter *parameter, text *problem)
{
    const profile *last = NULL;
    size_t reached = 0;
    for (const baseline *own = evaluator->baselines;
         own < evaluator->baselines + evaluator->plan.source_count; own++) {
        EACH (const profile *const, used, own->profiles) {
            if (!parameter_applies(own, parameter, *used))
                continue;
            double value = parameter_read(parameter, *used, &own->tags);
            parameter->current = reached++ == 0 || value == parameter->current ? value : NAN;
            last = *used;
        }
    }
    if (!reached)
        return complain_of_parameter(evaluator, parameter, problem);
    parameter_settle_range(parameter, last);
    return true;
}

static bool check_expect_profile(const evaluator *evaluator, text *problem)
{
    guess guess = {.typed = evaluator->plan.expect_profile};
    if (!guess.typed || evaluator->expectations.count)
        return true;
    names named = {0};
    for (size_t i = 0; i < evaluator->plan.source_count; i++) {
        const scenario *scenario = evaluator->plan.sources[i]->scenario;
        EACH (const expectation, expected, scenario ? scenario->expect : (value){0})
            names_keep(&named, expected->profile.text);
    }
    guess = names_guess(&named, guess.typed);
    text_print(problem, "no expectation names the profile \"%s\"", guess.typed);
    guess_tell(&guess, problem);
    names_free(&named);
    return complain(problem, "%s", "");
}

evaluator *evaluator_open(const evaluator_plan *plan, text *problem)
{
    evaluator *made = allocate(1, sizeof *made);
    *made = (evaluator){*plan, .baselines = allocate(plan->source_count, sizeof(baseline)),
                        .workers = allocate(plan->jobs, sizeof(struct worker *)), .claim = 1};
    bool fine = true;
    for (size_t i = 0; fine && i < plan->source_count; i++) {
        baseline *own = &made->baselines[i];
        fine = baseline_open(own, plan->sources[i], &made->plan, problem);
        meter_read(&own->base, &own->base, &made->base);
        made->base.of[MEASURE_EXPECT_FAILED] += own->failed_count;
        for (size_t k = 0; k < own->expectation_count; k++)
            APPEND(made->expectations) = own->source->scenario;
    }
    EACH (parameter, own, plan->parameters)
        fine = fine && settle_parameter(made, own, problem);
    if (fine && check_expect_profile(made, problem))
        return made;
    evaluator_close(made);
    return NULL;
}

evaluator *evaluator_from_options(invocation *call, parameters parameters)
{
    size_t count = call->operands.count;
    source **sources = arena_allocate(&call->arena, count, sizeof(source *));
    for (size_t i = 0; i < count; i++) {
        if (!(sources[i] = open_source(call, call->operands.items[i], false)))
            return NULL;
    }
    evaluator_plan plan = {
        sources, count, call->overrides, option(call, "expect"), parameters, .jobs = call->jobs};
    return evaluator_open(&plan, call->problem);
}

void evaluator_close(evaluator *evaluator)
{
    if (!evaluator)
        return;
    for (size_t i = 0; i < evaluator->plan.jobs; i++)
        worker_close(evaluator->workers[i]);
    for (size_t i = 0; i < evaluator->plan.source_count; i++)
        baseline_free(&evaluator->baselines[i]);
    free(evaluator->expectations.items);
    free(evaluator->workers);
    free(evaluator->baselines);
    free(evaluator);
}

typedef struct shared_work {
    evaluator *evaluator;
    size_t count;
    void (*work)(void *context, size_t job, size_t index);
    void *context;
    double until;
    atomic_size_t next;
} shared_work;

/* Whatever is claimed gets done, so what is done has no gaps. */
static void do_share(void *context, size_t job)
{
    shared_work *own = context;
    evaluator *evaluator = own->evaluator;
    while (!was_interrupted()) {
        size_t first = atomic_fetch_add(&own->next, evaluator->claim);
        for (size_t i = first; i < first + evaluator->claim && i < own->count; i++)
            own->work(own->context, job, i);
        if (first + evaluator->claim >= own->count || wall_seconds() > own->until)
            break;
    }
}

size_t evaluator_share_out(evaluator *evaluator, size_t count,
                           void (*work)(void *context, size_t job, size_t index), void *context)
{
    enum { LARGEST_CLAIM = 16 };
    static const double moment = 0.25, quick = 1e-4;
    double start = wall_seconds();
    shared_work shared = {evaluator, count, work, context, start + moment, 0};
    in_parallel(evaluator->plan.jobs, evaluator->plan.jobs, do_share, &shared);
    size_t done = shared.next < count ? shared.next : count;
    evaluator->claim = wall_seconds() - start < quick * (double)done ? LARGEST_CLAIM : 1;
    return done;
}
