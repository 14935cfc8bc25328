#include "commands/plot/plot.h"

#include <inttypes.h>
#include <stdlib.h>

static void include_time(gallery *gallery, int64_t time_ms)
{
    if (!gallery->has_time || time_ms < gallery->from_ms)
        gallery->from_ms = time_ms;
    if (!gallery->has_time || time_ms > gallery->to_ms)
        gallery->to_ms = time_ms;
    gallery->has_time = true;
}

static void survey_step(gallery *gallery, const gallery_plan *plan, glimpse *seen)
{
    const step *step = seen->record->step;
    size_t place = names_add(&gallery->observers, step->observer_name);
    if (place >= plan->most_sitters)
        return;
    sitter *sitter = &AT(gallery->sitters, place);
    sitter->name = gallery->observers.items[place];
    if (!portrait_survey(&sitter->portraits[seen->side], step))
        return;
    include_time(gallery, step->inputs.now_ms);
    seen->sitter = place;
    seen->timeline = &sitter->portraits[seen->side].timeline;
    const char **profile = &sitter->profiles[seen->side];
    if (step->profile && !*profile)
        *profile = names_keep(&gallery->pool, step->profile->name);
    sitter->changes_profile[seen->side] |=
        step->profile && !same_text(*profile, step->profile->name);
}

/* A leg lasts until the roamer picks again or stops, and so takes in its stay at the point. */
static void survey_roam(gallery *gallery, int side, const map_note *note)
{
    size_t place = names_add(&gallery->roamers, note->agent);
    int event = note->roam.event;
    if (place >= MOST_TOURS)
        return;
    AT(gallery->tours, place).name = gallery->roamers.items[place];
    episodes *legs = &gallery->tours.items[place].legs[side];
    episode *last = legs->count ? &legs->items[legs->count - 1] : NULL;
    if (last && last->to_ms == INT64_MAX && event != IE_ROAM_ARRIVED)
        last->to_ms = note->time_ms;
    if (event == IE_ROAM_PICKED && note->point)
        APPEND(*legs) = (episode){EPISODE_TARGET, names_keep(&gallery->pool, note->point),
                                  .from_ms = note->time_ms, .to_ms = INT64_MAX};
}

static void add_moment(gallery *gallery, episodes *list, const char *name, int64_t time_ms)
{
    APPEND(*list) = (episode){EPISODE_EVENT, names_keep(&gallery->pool, name), .from_ms = time_ms,
                              .to_ms = time_ms};
}

static void survey_note(gallery *gallery, const gallery_plan *plan, const glimpse *seen)
{
    fields *note = seen->record->note;
    const map_note *of_map = seen->map_note;
    int64_t time_ms;
    if (of_map && of_map->type == NOTE_ROAM && of_map->agent)
        survey_roam(gallery, seen->side, of_map);
    if (!note_time(note, &time_ms) || time_ms < plan->runs.window.from_ms)
        return;
    include_time(gallery, time_ms);
    if (seen->side != SIDE_A)
        return;
    const char *words = read_mark(note, &time_ms);
    if (words)
        add_moment(gallery, &gallery->marks, words, time_ms);
    if (of_map && of_map->type == NOTE_CHANGE && of_map->change.call.operation == IE_MAP_HEARD)
        add_moment(gallery, &gallery->noises, of_map->change.kind ? of_map->change.kind : "noise",
                   time_ms);
}

/* A map goes on between its notes, for as long as its scenario's clock does. */
static void include_clock(gallery *gallery, const scenario *scenario, const window *window)
{
    cadence clock = cadence_of(scenario, 0);
    if (window->from_ms > clock.end_ms || window->to_ms < clock.start_ms)
        return;
    include_time(gallery, window->from_ms > clock.start_ms ? window->from_ms : clock.start_ms);
    include_time(gallery, window->to_ms < clock.end_ms ? window->to_ms : clock.end_ms);
}

static run *open_side(const gallery_plan *plan, int side, run_options *options, text *problem)
{
    *options = (run_options){.overrides = plan->runs.overrides[side],
                             .window = &plan->runs.window,
                             .candidates = true,
                             .to_the_end = true};
    return run_open(plan->runs.sources[side], options, problem);
}

static bool survey_side(gallery *gallery, const gallery_plan *plan, int side, text *problem)
{
    run_options options;
    run *run = open_side(plan, side, &options, problem);
    map_state map = {0};
    bool going = run;
    for (const record *record; going && (record = run_next(run));) {
        glimpse seen = {side, run, record, .map = &map, .map_note = map_follow(&map, record)};
        if (record->type == RECORD_STEP)
            survey_step(gallery, plan, &seen);
        else if (record->type == RECORD_NOTE)
            survey_note(gallery, plan, &seen);
        going = !plan->watch || plan->watch(plan->user, &seen);
    }
    if (going) {
        gallery->details[side] = run_detail(run);
        if (side == SIDE_A)
            gallery->title = names_keep(&gallery->pool, run_catalog(run)->name);
    }
    if (map.known && plan->runs.sources[side]->scenario)
        include_clock(gallery, plan->runs.sources[side]->scenario, &plan->runs.window);
    map_state_free(&map);
    return run_close(run) && going;
}

static bool trace_side(gallery *gallery, const gallery_plan *plan, int side, text *problem)
{
    EACH (sitter, sitter, gallery->sitters)
        portrait_prepare(&sitter->portraits[side], gallery->from_ms, gallery->to_ms);
    run_options options;
    run *run = open_side(plan, side, &options, problem);
    for (const step *step; run && (step = run_next_step(run));) {
        size_t place = names_find(&gallery->observers, step->observer_name);
        if (place < gallery->sitters.count)
            portrait_trace(&gallery->sitters.items[place].portraits[side], step);
    }
    EACH (sitter, sitter, gallery->sitters) {
        timeline *timeline = &sitter->portraits[side].timeline;
        timeline_end(timeline);
        if (timeline->steps_back && side == SIDE_A)
            complain(problem, "warning: left out %" PRIu64 " step%s that %s took back in time",
                     timeline->steps_back, plural(timeline->steps_back), sitter->name);
    }
    return run_close(run);
}

bool gallery_fill(gallery *gallery, const gallery_plan *plan, text *problem)
{
    gallery->sides = plan->runs.sources[SIDE_B] ? SIDES : 1;
    for (int side = 0; side < gallery->sides; side++) {
        gallery->side_names[side] = names_keep(&gallery->pool, plan->runs.names[side]);
        if (!survey_side(gallery, plan, side, problem))
            return false;
    }
    if (!gallery->has_time) {
        const window *window = &plan->runs.window;
        return complain(problem, "%s has nothing to draw%s", plan->runs.sources[SIDE_A]->name,
                        window->from_ms > INT64_MIN || window->to_ms < INT64_MAX
                            ? " between --from and --to"
                            : "");
    }
    for (int side = 0; side < gallery->sides; side++) {
        if (!trace_side(gallery, plan, side, problem))
            return false;
    }
    return gallery->sides == 1 || compare_sides(&plan->runs, &gallery->differences, problem);
}

void gallery_free(gallery *gallery)
{
    EACH (sitter, sitter, gallery->sitters) {
        for (int side = 0; side < SIDES; side++)
            portrait_free(&sitter->portraits[side]);
    }
    EACH (tour, tour, gallery->tours) {
        for (int side = 0; side < SIDES; side++)
            free(tour->legs[side].items);
    }
    free(gallery->sitters.items);
    free(gallery->tours.items);
    free(gallery->noises.items);
    names_free(&gallery->roamers);
    free(gallery->marks.items);
    comparison_free(&gallery->differences);
    names_free(&gallery->observers);
    names_free(&gallery->pool);
}
