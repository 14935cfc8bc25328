#include "commands/plot/chart.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_ROAMERS = 8 };

double share_of_time(const chart_data *data, int64_t time_ms)
{
    if (time_ms <= data->from_ms || time_ms >= data->to_ms)
        return time_ms > data->from_ms;
    return (double)((uint64_t)time_ms - (uint64_t)data->from_ms) /
           (double)((uint64_t)data->to_ms - (uint64_t)data->from_ms);
}

static void include_time(chart_data *data, int64_t time_ms)
{
    if (!data->has_time || time_ms < data->from_ms)
        data->from_ms = time_ms;
    if (!data->has_time || time_ms > data->to_ms)
        data->to_ms = time_ms;
    data->has_time = true;
}

static bool is_a_sample(const chart_plan *plan, const observer_series *series, const step *step)
{
    uint8_t reason = step->decision.reason;
    bool is_there =
        series->stays.count && series->stays.items[series->stays.count - 1].to_ms == INT64_MAX;
    if (plan->sample_ms <= 0)
        return plan->sample_ms == 0;
    return !is_there || step_is_change(step) || step->status != IE_OK ||
           step->inputs.now_ms / plan->sample_ms != series->sampled_ms / plan->sample_ms ||
           (reason == IE_LOST_GRACE) != (series->last_reason == IE_LOST_GRACE) ||
           (reason == IE_REACTING) != (series->last_reason == IE_REACTING);
}

/* The step with only those that it names and its best candidates. */
static const step *with_leaders(const step *step, kept_step *room)
{
    const char *kept[SAMPLED_LEADERS + 3] = {step->named.target, step->named.previous,
                                             step->named.challenger};
    if (!step->trace.values)
        return step;
    size_t *ranked = rank_candidates(step);
    for (size_t i = 0; i < SAMPLED_LEADERS && i < step->inputs.count; i++)
        kept[3 + i] = step->names[ranked[i]];
    free(ranked);
    keep_step_of(room, step, kept, COUNT_OF(kept));
    return &room->step;
}

static void survey_step(chart_data *data, const chart_plan *plan, run *run, charted_record *seen,
                        kept_step *room)
{
    const step *step = seen->record->step;
    size_t place = names_add(&data->observer_names, step->observer_name);
    if (place >= plan->most_observers)
        return;
    charted_observer *observer = &AT(data->observers, place);
    observer->name = data->observer_names.items[place];
    observer_series *series = &observer->series[seen->side];
    bool is_sampled = is_a_sample(plan, series, step);
    if (data->is_brief && is_sampled)
        step = with_leaders(run_add_candidates(run), room);
    if (!series_add(series, step))
        return;
    if (!data->is_brief)
        series_survey(series);
    include_time(data, step->inputs.now_ms);
    series->last_reason = step->decision.reason;
    if (is_sampled) {
        series->sampled_ms = step->inputs.now_ms;
        seen->step = step;
        seen->observer = place;
        seen->timeline = &series->timeline;
    }
    if (step->profile && !series->profile)
        series->profile = names_keep(&data->pool, step->profile->name);
    series->changes_profile |= step->profile && !same_text(series->profile, step->profile->name);
}

/* A leg lasts until the roamer picks again or stops, and so takes in its stay at the point. */
static void survey_roam(chart_data *data, int side, const note *note)
{
    size_t place = names_add(&data->roamer_names, note->agent);
    int event = note->roam.event;
    if (place >= MOST_ROAMERS)
        return;
    AT(data->roamers, place).name = data->roamer_names.items[place];
    episodes *legs = &data->roamers.items[place].legs[side];
    episode *last = legs->count ? &legs->items[legs->count - 1] : NULL;
    if (last && last->to_ms == INT64_MAX && event != IE_ROAM_ARRIVED)
        last->to_ms = note->time_ms;
    if (event == IE_ROAM_PICKED && note->point)
        APPEND(*legs) = (episode){EPISODE_TARGET, names_keep(&data->pool, note->point),
                                  .from_ms = note->time_ms, .to_ms = INT64_MAX};
}

static void add_moment(chart_data *data, episodes *list, const char *name, int64_t time_ms)
{
    APPEND(*list) = (episode){EPISODE_EVENT, names_keep(&data->pool, name), .from_ms = time_ms,
                              .to_ms = time_ms};
}

/* NULL for an observer that is not charted. */
static observer_series *series_of(chart_data *data, int side, const char *observer)
{
    size_t place = observer ? names_find(&data->observer_names, observer) : NOT_FOUND;
    return place < data->observers.count ? &data->observers.items[place].series[side] : NULL;
}

static void follow_leave(chart_data *data, int side, const record *record)
{
    const note *leave = note_of(record, NOTE_LEAVE);
    observer_series *series = leave ? series_of(data, side, leave->observer) : NULL;
    if (series)
        series_leave(series, leave->time_ms);
}

static void survey_note(chart_data *data, const chart_plan *plan, const charted_record *seen)
{
    const note *note = seen->record->note;
    if (note->type == NOTE_ROAM && note->agent)
        survey_roam(data, seen->side, note);
    if (note->untimed || note->type == NOTE_PART || note->time_ms < plan->runs.window.from_ms)
        return;
    include_time(data, note->time_ms);
    if (seen->side != SIDE_A)
        return;
    if (note->type == NOTE_MARK && note->text)
        add_moment(data, &data->marks, note->text, note->time_ms);
    if (note->type == NOTE_CHANGE && note->change.call.operation == IE_MAP_HEARD)
        add_moment(data, &data->noises, note->change.kind ? note->change.kind : "noise",
                   note->time_ms);
}

/* A map goes on between its notes, for as long as its scenario's clock does. */
static void include_clock(chart_data *data, const scenario *scenario, const window *window)
{
    cadence clock = cadence_of(scenario, 0);
    if (window->from_ms > clock.end_ms || window->to_ms < clock.start_ms)
        return;
    include_time(data, window->from_ms > clock.start_ms ? window->from_ms : clock.start_ms);
    include_time(data, window->to_ms < clock.end_ms ? window->to_ms : clock.end_ms);
}

static run *open_side(const chart_data *data, const chart_plan *plan, int side, window *window,
                      run_options *options, text *problem)
{
    *window = window_of_side(&plan->runs, side);
    *options = (run_options){.overrides = plan->runs.overrides[side],
                             .window = window,
                             .candidates = !data->is_brief,
                             .only_changes = data->is_brief,
                             .to_the_end = true};
    return run_open(plan->runs.sources[side], options, problem);
}

static bool survey_side(chart_data *data, const chart_plan *plan, int side, text *problem)
{
    const source *source = plan->runs.sources[side];
    window window;
    run_options options;
    run *run = open_side(data, plan, side, &window, &options, problem);
    map_state map = {0};
    kept_step leaders = {0};
    bool going = run;
    for (const record *record; going && (record = run_next(run));) {
        charted_record seen = {side, run, record, .map = &map};
        map_follow(&map, record);
        follow_leave(data, side, record);
        if (record->type == RECORD_STEP)
            survey_step(data, plan, run, &seen, &leaders);
        else if (record->type == RECORD_NOTE)
            survey_note(data, plan, &seen);
        going = !plan->watch || plan->watch(plan->user, &seen);
    }
    if (going) {
        bool has_candidates = source->scenario || detail_level(source->outline.detail) >=
                                                      detail_level(IE_DETAIL_INPUTS);
        data->details[side] = has_candidates ? IE_DETAIL_FULL : run_detail(run);
        if (side == SIDE_A)
            data->title = names_keep(&data->pool, run_catalog(run)->name);
    }
    if (map.known && source->scenario)
        include_clock(data, source->scenario, &plan->runs.window);
    map_state_free(&map);
    kept_step_free(&leaders);
    return run_close(run) && going;
}

static bool follow_side(chart_data *data, const chart_plan *plan, int side, text *problem)
{
    EACH (charted_observer, observer, data->observers)
        series_prepare(&observer->series[side]);
    window window;
    run_options options;
    run *run = open_side(data, plan, side, &window, &options, problem);
    for (const record *record; run && (record = run_next(run));) {
        const step *step = record->type == RECORD_STEP ? record->step : NULL;
        observer_series *series = step ? series_of(data, side, step->observer_name) : NULL;
        if (series)
            series_follow(series, step, share_of_time(data, step->inputs.now_ms));
        follow_leave(data, side, record);
    }
    return run_close(run);
}

static bool read_one_side(invocation *call, comparison_plan *plan)
{
    *plan = (comparison_plan){.sources = {open_source(call, call->operands.items[0])},
                              .overrides = {call->overrides}};
    return plan->sources[SIDE_A] && read_window(call, plan->sources[SIDE_A], &plan->window);
}

bool read_chart_sides(invocation *call, comparison_plan *runs)
{
    bool compares =
        call->operands.count > 1 || call->overrides.profiles.count > 1 || option(call, "compare");
    if (!(compares ? read_sides : read_one_side)(call, runs))
        return false;
    if (call->operands.count == 1)
        window_skip_history(&runs->window, runs->sources[SIDE_A]);
    return true;
}

const source *source_of_parts(const comparison_plan *runs)
{
    bool is_b =
        runs->sources[SIDE_B] && (runs->part_shifts[SIDE_A] || runs->sources[SIDE_A]->scenario);
    return runs->sources[is_b ? SIDE_B : SIDE_A];
}

bool is_a_crowd(const comparison_plan *runs)
{
    return observers_shown(runs->sources[SIDE_A], &runs->window) > LARGEST_GROUP;
}

static void end_side(chart_data *data, int side, text *problem)
{
    EACH (charted_observer, observer, data->observers) {
        timeline *timeline = &observer->series[side].timeline;
        timeline_end(timeline);
        if (timeline->steps_back && side == SIDE_A)
            complain(problem, "warning: left out %" PRIu64 " step%s that %s took back in time",
                     timeline->steps_back, plural(timeline->steps_back), observer->name);
    }
}

/* Each stretch of steps that was taken back. */
static bool find_rollbacks(chart_data *data, const chart_plan *plan, int side, text *problem)
{
    if (!plan->runs.sources[side]->outline.rolls_back)
        return true;
    window window = window_of_side(&plan->runs, side);
    run_options options = {.window = &window, .as_written = true, .with_rolled_back = true};
    run *run = run_open(plan->runs.sources[side], &options, problem);
    episodes *all = &data->rollbacks[side];
    int64_t last_ms = INT64_MAX;
    for (const record *record; run && (record = run_next(run));) {
        if (record->type != RECORD_STEP || !record->rolled_back) {
            last_ms = record->type == RECORD_STEP && record->step->inputs.now_ms != last_ms
                          ? INT64_MAX
                          : last_ms;
            continue;
        }
        int64_t now_ms = record->step->inputs.now_ms;
        if (now_ms < last_ms)
            APPEND(*all) = (episode){.from_ms = now_ms};
        all->items[all->count - 1].to_ms = last_ms = now_ms;
    }
    return run_close(run);
}

bool chart_data_read(chart_data *data, const chart_plan *plan, text *problem)
{
    const int sides = data->sides = plan->runs.sources[SIDE_B] ? SIDES : 1;
    data->is_brief = plan->sample_ms && is_a_crowd(&plan->runs);
    for (int side = 0; side < sides; side++) {
        data->side_names[side] = names_keep(&data->pool, plan->runs.names[side]);
        if (!survey_side(data, plan, side, problem))
            return false;
    }
    if (!data->has_time) {
        const window *window = &plan->runs.window;
        return complain(problem, "%s has nothing to draw%s", plan->runs.sources[SIDE_A]->name,
                        window->from_ms > INT64_MIN || window->to_ms < INT64_MAX
                            ? " between --from and --to"
                            : "");
    }
    for (int side = 0; side < sides; side++) {
        if (!(data->is_brief || follow_side(data, plan, side, problem)) ||
            !find_rollbacks(data, plan, side, problem))
            return false;
        end_side(data, side, problem);
    }
    if (data->sides == SIDES && !compare_sides(&plan->runs, &data->differences, problem))
        return false;
    data->crowd = data->observers.count && is_a_crowd(&plan->runs) ? count_crowd(data) : NULL;
    return true;
}

void chart_data_free(chart_data *data)
{
    EACH (charted_observer, observer, data->observers) {
        for (int side = 0; side < SIDES; side++)
            series_free(&observer->series[side]);
    }
    EACH (charted_roamer, roamer, data->roamers) {
        for (int side = 0; side < SIDES; side++)
            free(roamer->legs[side].items);
    }
    free(data->observers.items);
    free(data->roamers.items);
    free(data->noises.items);
    free(data->rollbacks[SIDE_A].items);
    free(data->rollbacks[SIDE_B].items);
    free(data->crowd);
    names_free(&data->roamer_names);
    free(data->marks.items);
    comparison_free(&data->differences);
    names_free(&data->observer_names);
    names_free(&data->pool);
}
