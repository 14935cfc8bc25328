#include "commands/plot/chart.h"
#include "chart_style.h"

#include <inttypes.h>

enum { FILE_WIDTH = 960, FILE_PANEL = 260, PAGE_WIDTH = 1280, PAGE_PANEL = 124 };

/* `scale` is the size of the class's text, as a multiple of a label's. */
static void draw_heading_line(canvas *canvas, const char *class, double scale, const char *words)
{
    rect line = {CHART_MARGIN, canvas->y, canvas->width - 2 * CHART_MARGIN, LABEL_HEIGHT * scale};
    svg_text(&canvas->front, class, line, label_within(&canvas->room, words, line.width / scale));
    canvas->y += line.height + 2;
}

static uint64_t changes_in(const observer_series *series)
{
    return changes_among(series->timeline.decisions);
}

static void say_one_side(text *out, const chart_data *data, const charted_observer *observer)
{
    const observer_series *series = &observer->series[SIDE_A];
    if (series->profile)
        text_print(out, "Profile %s%s: ", series->profile,
                   series->changes_profile ? " at first" : "");
    say_changes(out, series->timeline.decisions);
    text_put(out, ".");
    if (data->is_brief)
        return;
    if (data->details[SIDE_A] == IE_DETAIL_CHANGES)
        text_put(out, " This trace has no scores.");
    else if (data->details[SIDE_A] == IE_DETAIL_STEPS)
        text_put(out, " This trace has only the scores of the target and its challenger.");
    else if (series->unscored)
        text_print(out, " %zu candidate%s never scored.", series->unscored,
                   plural(series->unscored));
}

static void say_differences(text *out, const comparison *found, const char *name)
{
    EACH (const compared_observer, observer, found->observers) {
        if (!same_text(observer->name, name))
            continue;
        text_print(out, " They differ on %" PRIu64 " of %" PRIu64 " steps%s", observer->differing,
                   observer->steps, observer->differing ? " (shaded)" : "");
        for (size_t i = 0; found->observers.count == 1 && i < found->causes.count; i++)
            text_print(out, "%s %" PRIu64 " %s %s", i ? "," : ":", found->causes.items[i].steps,
                       i ? "to" : "owed to", found->causes.items[i].cause);
        text_put(out, ".");
    }
}

static void say_both_sides(text *out, const chart_data *data, const charted_observer *observer)
{
    uint64_t changes = changes_in(&observer->series[SIDE_A]);
    text_print(out, "%" PRIu64 " change%s against %" PRIu64 ".", changes, plural(changes),
               changes_in(&observer->series[SIDE_B]));
    say_differences(out, &data->differences, observer->name);
}

static void say_crowd(text *out, const chart_data *data)
{
    for (int side = 0; side < data->sides; side++) {
        uint64_t changes = 0;
        EACH (const charted_observer, observer, data->observers)
            changes += changes_in(&observer->series[side]);
        text_print(out, side ? " against %" PRIu64 "%.0s" : "%" PRIu64 " change%s", changes,
                   plural(changes));
    }
    text_put(out, ".");
    const comparison *found = &data->differences;
    if (data->sides == SIDES)
        text_print(out, " They differ on %" PRIu64 " of %" PRIu64 " steps.", found->differing,
                   found->steps);
    if (found->causes.count)
        text_print(out, " The main cause is %s.", found->causes.items->cause);
}

/* `observer` is NULL for a crowd. */
static void say_summary(text *out, const chart_data *data, const charted_observer *observer)
{
    if (!observer)
        say_crowd(out, data);
    else
        (data->sides == 1 ? say_one_side : say_both_sides)(out, data, observer);
}

static void draw_heading(canvas *canvas, const charted_observer *observer)
{
    const chart_data *data = canvas->data;
    if (observer)
        canvas_words(canvas, "%s: what %s looks at", data->title, observer->name);
    else
        canvas_words(canvas, "%s: what %zu observers look at", data->title, data->observers.count);
    if (data->sides == SIDES)
        text_print(&canvas->words, ", %s against %s", data->side_names[SIDE_A],
                   data->side_names[SIDE_B]);
    draw_heading_line(canvas, "title start", 1.6, text_string(&canvas->words));
    canvas->words.size = 0;
    say_summary(&canvas->words, data, observer);
    draw_heading_line(canvas, "subtitle start", 1.1, text_string(&canvas->words));
    canvas->y += 14;
}

/* One context called "default" is how a run has none. */
static bool has_contexts(const timeline *timeline)
{
    EACH (const episode, episode, timeline->episodes) {
        if (episode->kind == EPISODE_CONTEXT && !same_text(episode->name, "default"))
            return true;
    }
    return false;
}

static void draw_panels(canvas *canvas, const charted_observer *observer)
{
    const chart_data *data = canvas->data;
    bool shared = data->sides == 1 ||
                  series_share_scores(&observer->series[SIDE_A], &observer->series[SIDE_B]);
    double height = canvas->panel_height;
    canvas->panel_height = shared ? height : height * 0.75;
    for (int side = 0; side < (shared ? 1 : SIDES); side++) {
        if (data->details[side] == IE_DETAIL_CHANGES || data->is_brief)
            continue;
        canvas->y += LABEL_HEIGHT + 8;
        if (!shared)
            canvas_side_caption(canvas, side, data->side_names[side], canvas->panel_height / 4);
        draw_scores(canvas, observer, side, shared ? data->sides - 1 : side);
    }
    canvas->panel_height = height;
}

static void draw_observer(canvas *canvas, const charted_observer *observer)
{
    const chart_data *data = canvas->data;
    const timeline *timeline = &observer->series[SIDE_A].timeline;
    double top = canvas->y;
    if (has_contexts(timeline))
        leave_room_for_contexts(canvas);
    double below_bands = canvas->y;
    draw_panels(canvas, observer);
    if (has_contexts(timeline))
        draw_contexts(canvas, &timeline->episodes, top, canvas->y - PANEL_GAP);
    draw_events(canvas, &timeline->episodes);
    for (int side = 0; side < data->sides; side++)
        draw_track(canvas, &observer->series[side].timeline.episodes, &observer->series[side].stays,
                   data->sides == 1 ? "target" : data->side_names[side], side);
    draw_differences(canvas, observer->name, below_bands);
}

static void draw_roamers(canvas *canvas)
{
    const chart_data *data = canvas->data;
    if (data->roamers.count == 0)
        return;
    canvas_words(canvas, "where roamers go");
    if (data->roamer_names.count > data->roamers.count)
        text_print(&canvas->words, " (%zu of %zu)", data->roamers.count, data->roamer_names.count);
    svg_text(&canvas->front, "faint start", (rect){CHART_LEFT, canvas->y + 2, 0, LABEL_HEIGHT},
             text_string(&canvas->words));
    canvas->y += LABEL_HEIGHT + 5;
    text_put(&canvas->back, "<g class=\"tours\">\n");
    text_put(&canvas->front, "<g class=\"tours\">\n");
    EACH (const charted_roamer, roamer, data->roamers) {
        for (int side = 0; side < data->sides; side++)
            draw_track(canvas, &roamer->legs[side], NULL, roamer->name, side);
    }
    text_put(&canvas->back, "</g>\n");
    text_put(&canvas->front, "</g>\n");
}

/* `observer` is NULL for a crowd, or for a map that nobody watches. */
static void draw_part(canvas *canvas, const charted_observer *observer, bool with_roamers)
{
    if (!observer && canvas->data->crowd)
        draw_crowd(canvas);
    if (observer)
        draw_observer(canvas, observer);
    else
        draw_events(canvas, &(episodes){0});
    draw_rollbacks(canvas);
    if (with_roamers)
        draw_roamers(canvas);
    canvas->y += 3;
    draw_time_axis(canvas);
}

/* `observer` is the one to describe to those who cannot see it, and may be NULL. */
static void put_canvas(text *out, canvas *canvas, const charted_observer *observer, bool alone)
{
    spelled width = as_pixels(canvas->width), height = as_pixels((int)canvas->y);
    text_print(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" "
               "viewBox=\"0 0 %s %s\" width=\"%s\" height=\"%s\" data-left=\"%d\" "
               "data-right=\"%s\" aria-label=\"",
               width.text, height.text, width.text, height.text, CHART_LEFT,
               as_pixels(canvas->width - CHART_RIGHT).text);
    canvas_words(canvas, "%s. ", canvas->data->title);
    if (observer || canvas->data->crowd)
        say_summary(&canvas->words, canvas->data, observer);
    put_xml(out, text_string(&canvas->words));
    text_put(out, "\">\n");
    if (alone) {
        text_put(out, "<style>\n");
        const chart_data *data = canvas->data;
        put_chart_style(out, data->crowd || data->rollbacks[SIDE_A].count ||
                                 data->rollbacks[SIDE_B].count);
        text_put(out, "</style>\n");
        text_print(out, "<rect class=\"paper\" width=\"%s\" height=\"%s\" rx=\"8\"/>\n", width.text,
                   height.text);
    }
    text *layers[] = {&canvas->shades, &canvas->back, &canvas->front};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        text_put(out, text_string(layers[i]));
        text_free(layers[i]);
    }
    text_put(out, "</svg>\n");
    text_free(&canvas->words);
    text_free(&canvas->room);
}

void put_chart_style(text *out, bool whole)
{
    text_put(out, (const char *)chart_css);
    text_put(out, whole ? (const char *)crowd_css : "");
}

void write_chart_file(text *out, const chart_data *data)
{
    canvas canvas = {data, FILE_WIDTH, FILE_PANEL, .y = CHART_MARGIN};
    if (data->crowd) {
        draw_heading(&canvas, NULL);
        draw_part(&canvas, NULL, true);
        canvas.y += PANEL_GAP;
        draw_heading_line(&canvas, "subtitle start", 1.1,
                          "For one observer's scores, choose it with --observer.");
        canvas.y += CHART_MARGIN;
        put_canvas(out, &canvas, NULL, true);
        return;
    }
    if (data->observers.count > 1)
        canvas.panel_height *= 0.7;
    EACH (const charted_observer, observer, data->observers) {
        draw_heading(&canvas, observer);
        draw_part(&canvas, observer, observer + 1 == data->observers.items + data->observers.count);
        canvas.y += CHART_MARGIN;
    }
    if (data->observers.count == 0) {
        draw_heading_line(&canvas, "title start", 1.6, data->title);
        canvas.y += 14;
        draw_part(&canvas, NULL, true);
        canvas.y += CHART_MARGIN;
    }
    size_t left_out = data->observer_names.count - data->observers.count;
    if (left_out) {
        draw_heading_line(&canvas, "subtitle start", 1.1,
                          canvas_words(&canvas, "And %zu more observer%s: choose with --observer.",
                                       left_out, plural(left_out)));
        canvas.y += CHART_MARGIN;
    }
    put_canvas(out, &canvas, data->observers.items, true);
}

void write_chart_element(text *out, const chart_data *data, const charted_observer *observer)
{
    canvas canvas = {data, PAGE_WIDTH, PAGE_PANEL, .y = 4};
    /* The scene should still be in sight below the roamers' rows. */
    if (data->roamers.count && !data->crowd)
        canvas.panel_height *= 0.6;
    draw_part(&canvas, observer, !observer || !data->crowd);
    canvas.y += 4;
    put_canvas(out, &canvas, observer, false);
}
