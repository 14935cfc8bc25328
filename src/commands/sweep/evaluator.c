#include "commands/sweep/sweep.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Says which part of the knob's name no run has. */
static bool complain_of_knob(const lab *lab, const knob *knob, text *problem)
{
    const setting *setting = &knob->setting;
    names known[3] = {0};
    for (const take *own = lab->takes; own < lab->takes + lab->plan.source_count; own++) {
        EACH (const profile *const, used, own->profiles) {
            names_add(&known[0], (*used)->name);
            if (setting->profile && !same_text(setting->profile, (*used)->name))
                continue;
            for (size_t i = 0; i < (*used)->prepared.profile.context_count; i++)
                names_add(&known[1], (*used)->context_names[i]);
            for (unsigned bit = 0; knob_reaches(knob, *used) && bit < own->tags.count; bit++)
                names_add(&known[2], own->tags.names[bit]);
        }
    }
    const char *const typed[] = {setting->profile, setting->context, setting->tag};
    static const char *const lacking[] = {"no observer has the profile", "there is no context",
                                          "nothing has the tag"};
    size_t part = 0;
    while (part < 3 && (!typed[part] || names_find(&known[part], typed[part]) != NOT_FOUND))
        part++;
    text_print(problem, "--vary %s: ", knob->name);
    if (part < 3) {
        guess guess = names_guess(&known[part], typed[part]);
        text_print(problem, "%s \"%s\"", lacking[part], typed[part]);
        guess_tell(&guess, problem);
    }
    for (size_t i = 0; i < COUNT_OF(known); i++)
        names_free(&known[i]);
    return complain(problem, "%s", part < 3 ? "" : "no observer takes a step");
}

static bool settle_knob(const lab *lab, knob *knob, text *problem)
{
    const profile *last = NULL;
    size_t reached = 0;
    for (const take *own = lab->takes; own < lab->takes + lab->plan.source_count; own++) {
        EACH (const profile *const, used, own->profiles) {
            if (!take_feels(own, knob, *used))
                continue;
            double value = knob_read(knob, *used, &own->tags);
            knob->current = reached++ == 0 || value == knob->current ? value : NAN;
            last = *used;
        }
    }
    if (!reached)
        return complain_of_knob(lab, knob, problem);
    knob_settle_range(knob, last);
    return true;
}

static bool check_expect_profile(const lab *lab, text *problem)
{
    guess guess = {.typed = lab->plan.expect_profile};
    if (!guess.typed || lab->expectation_count)
        return true;
    names named = {0};
    for (size_t i = 0; i < lab->plan.source_count; i++) {
        const scenario *scenario = lab->plan.sources[i]->scenario;
        EACH (const expectation, expected, scenario ? scenario->expect : (value){0})
            names_keep(&named, expected->profile.text);
    }
    guess = names_guess(&named, guess.typed);
    text_print(problem, "no expectation names the profile \"%s\"", guess.typed);
    guess_tell(&guess, problem);
    names_free(&named);
    return complain(problem, "%s", "");
}

lab *lab_open(const lab_plan *plan, text *problem)
{
    lab *made = allocate(1, sizeof *made);
    *made = (lab){*plan, allocate(plan->source_count, sizeof(take)),
                  .rigs = allocate(plan->jobs, sizeof(rig *)), .claim = 1};
    bool fine = true;
    for (size_t i = 0; fine && i < plan->source_count; i++) {
        take *own = &made->takes[i];
        fine = take_record(own, plan->sources[i], &plan->overrides, plan->expect_profile,
                           !plan->in_full, problem);
        meter_read(&own->base, &own->base, &made->base);
        made->base.of[MEASURE_EXPECT_FAILED] += own->failed_count;
        made->expectation_count += own->expectation_count;
    }
    EACH (knob, own, plan->knobs)
        fine = fine && settle_knob(made, own, problem);
    if (fine && check_expect_profile(made, problem)) {
        made->rigs[0] = rig_open(made);
        return made;
    }
    lab_close(made);
    return NULL;
}

void lab_close(lab *lab)
{
    if (!lab)
        return;
    for (size_t i = 0; i < lab->plan.jobs; i++)
        rig_close(lab->rigs[i]);
    for (size_t i = 0; i < lab->plan.source_count; i++)
        take_free(&lab->takes[i]);
    free(lab->rigs);
    free(lab->takes);
    free(lab);
}

typedef struct shift {
    lab *lab;
    size_t count;
    void (*work)(void *context, rig *rig, size_t index);
    void *context;
    double until;
    atomic_size_t next;
} shift;

/* Whatever is claimed gets done, so what is done has no gaps. */
static void work_shift(void *context, size_t job)
{
    shift *own = context;
    lab *lab = own->lab;
    if (!lab->rigs[job])
        lab->rigs[job] = rig_open(lab);
    while (!was_interrupted()) {
        size_t first = atomic_fetch_add(&own->next, lab->claim);
        for (size_t i = first; i < first + lab->claim && i < own->count; i++)
            own->work(own->context, lab->rigs[job], i);
        if (first + lab->claim >= own->count || wall_seconds() > own->until)
            break;
    }
}

size_t lab_work(lab *lab, size_t count, void (*work)(void *context, rig *rig, size_t index),
                void *context)
{
    enum { LARGEST_CLAIM = 16 };
    static const double moment = 0.25, quick = 1e-4;
    double start = wall_seconds();
    shift shared = {lab, count, work, context, start + moment, 0};
    in_parallel(lab->plan.jobs, lab->plan.jobs, work_shift, &shared);
    size_t done = shared.next < count ? shared.next : count;
    lab->claim = wall_seconds() - start < quick * (double)done ? LARGEST_CLAIM : 1;
    return done;
}
