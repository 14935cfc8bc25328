#include "commands/explain/internal.h"

#include <stdlib.h>

enum { BAR_COLUMNS = 40, SCREENFUL = 10 };

typedef struct score_bar {
    const char *name;
    uint64_t id;
    size_t place; /* among the candidates, or NOT_FOUND */
    double raw, score;
    uint8_t priority;
} score_bar;

typedef struct bar_chart {
    text *out;
    const step *step;
    const step_notes *notes;
    ARRAY(score_bar) bars;
    size_t unlisted, unlisted_ineligible;
    int name_width, release_column, acquire_column;
} bar_chart;

static int columns_for(double score)
{
    return score > 0 ? (int)ie_clamp(ie_mul(score, BAR_COLUMNS) + 0.5, 0, BAR_COLUMNS) : 0;
}

static bool is_on_grace(const step *step)
{
    return step->decision.lost && step->trace.current_eligible;
}

static void add_role(bar_chart *chart, const char *name, uint64_t id, double score,
                     uint8_t priority)
{
    const ie_decision *decision = &chart->step->decision;
    double raw = id == decision->selected ? decision->raw : score;
    APPEND(chart->bars) = (score_bar){name, id, NOT_FOUND, raw, score, priority};
}

static void add_current(bar_chart *chart)
{
    const step *step = chart->step;
    add_role(chart, step->named.previous, step->decision.previous, step->trace.current_score,
             step->trace.current_priority);
}

static void list_roles(bar_chart *chart)
{
    const step *step = chart->step;
    const ie_trace *trace = &step->trace;
    bool has_current = step->named.previous && trace->current_eligible;
    bool current_first = trace->current_score >= trace->challenger_score;
    if (has_current && current_first)
        add_current(chart);
    if (step->named.challenger)
        add_role(chart, step->named.challenger, trace->challenger, trace->challenger_score,
                 trace->challenger_priority);
    if (has_current && !current_first)
        add_current(chart);
}

static void list_candidates(bar_chart *chart)
{
    const step *step = chart->step;
    size_t most = chart->notes->most_listed ? chart->notes->most_listed : SCREENFUL;
    size_t *places = rank_candidates(step);
    bool on_grace = is_on_grace(step) && step->named.previous, is_featured = false;
    if (on_grace)
        add_current(chart);
    for (size_t i = 0; i < step->inputs.count; i++) {
        size_t place = places[i];
        const ie_candidate *candidate = &step->inputs.candidates[place];
        const ie_values *values = &step->trace.values[place];
        uint64_t id = candidate->id;
        bool is_ineligible = values->eligibility != IE_ELIGIBLE;
        bool was_target = id && id == step->decision.previous;
        bool matters = was_target || (id && id == step->trace.challenger) ||
                       (!is_featured && same_text(step->names[place], chart->notes->featured));
        is_featured |= same_text(step->names[place], chart->notes->featured);
        if (was_target && on_grace)
            continue;
        if (i < most || matters) {
            APPEND(chart->bars) = (score_bar){
                step->names[place], id, place, values->raw, values->score, candidate->priority};
        } else {
            chart->unlisted++;
            chart->unlisted_ineligible += is_ineligible;
        }
    }
    free(places);
}

/* A threshold's mark stands in the last column that a score equal to it would fill. */
static void draw_scale(const bar_chart *chart)
{
    const ie_profile *profile = &chart->step->profile->prepared.profile;
    char left[64];
    int length = snprintf(left, sizeof left, "release %s ", as_score(profile->release).text);
    int spaces = chart->name_width + 9 + chart->release_column - length;
    int between = chart->acquire_column - chart->release_column;
    print_styled(chart->out, DIM, "%*s%s|%*s acquire %s", spaces > 0 ? spaces : 0, "",
                 spaces >= 0 ? left : "", between, between > 0 ? "|" : "",
                 as_score(profile->acquire).text);
    text_put(chart->out, "\n");
}

/* A bar covers a threshold's mark only if its score reaches the threshold. */
static void draw_length(const bar_chart *chart, const score_bar *bar)
{
    const ie_profile *profile = &chart->step->profile->prepared.profile;
    int raw = columns_for(bar->raw), whole = columns_for(bar->score);
    for (int column = 1; column <= BAR_COLUMNS; column++) {
        bool is_mark = (column == chart->release_column && !(bar->score >= profile->release)) ||
                       (column == chart->acquire_column && !(bar->score >= profile->acquire));
        text_put(chart->out, is_mark ? "|" : column > whole ? "." : column > raw ? "+" : "#");
    }
}

static void draw_bar(const bar_chart *chart, const score_bar *bar)
{
    text *out = chart->out;
    const step *step = chart->step;
    bool is_target = bar->id && bar->id == step->decision.selected;
    bool is_listed = bar->place != NOT_FOUND;
    bool is_ineligible = is_listed && step->trace.values[bar->place].eligibility != IE_ELIGIBLE;
    text_style(out, is_target ? GOOD : is_ineligible ? DIM : PLAIN);
    text_put(out, is_target ? "> " : "  ");
    text_pad(out, bar->name, chart->name_width);
    if (is_ineligible) {
        text_put(out, "     -  ");
        say_ineligible(out, step, bar->place, chart->notes->tags);
    } else {
        text_print(out, "  %.2f  ", bar->score);
        draw_length(chart, bar);
        if (bar->id == step->decision.previous && is_on_grace(step))
            text_put(out, "  as last perceived");
        else if (bar->score - bar->raw >= 0.005)
            text_print(out, "  raw %.2f + novelty", bar->raw);
        if (is_listed && is_unasked(step, bar->place))
            text_put(out, "  at most: never asked about");
        if (bar->id && bar->id == step->decision.noticing)
            text_print(out, "  awareness %s", as_awareness(&step->decision).text);
        if (bar->priority)
            text_print(out, "  priority %d", bar->priority);
    }
    text_style(out, PLAIN);
    text_put(out, "\n");
}

static int mark_column(float threshold)
{
    int column = columns_for(threshold);
    return column > 0 ? column : 1;
}

void draw_score_bars(text *out, const step *step, const step_notes *notes)
{
    const ie_profile *profile = &step->profile->prepared.profile;
    bar_chart chart = {out,
                       step,
                       notes,
                       .name_width = 6,
                       .release_column = mark_column(profile->release),
                       .acquire_column = mark_column(profile->acquire)};
    (step->trace.values && step->inputs.candidates ? list_candidates : list_roles)(&chart);
    EACH (const score_bar, bar, chart.bars)
        widen_column(&chart.name_width, bar->name, WIDEST_NAME);
    if (chart.bars.count) {
        text_put(out, "\n");
        draw_scale(&chart);
    }
    EACH (const score_bar, bar, chart.bars)
        draw_bar(&chart, bar);
    if (chart.unlisted)
        text_print(out, "  and %zu more, %zu of them ineligible\n", chart.unlisted,
                   chart.unlisted_ineligible);
    free(chart.bars.items);
}
