/* A crowd's chart: the share of those present that watches each target, over time. */
#include "commands/plot/chart.h"

#include <math.h>
#include <stdlib.h>

/* A target that never has this share of the crowd is one of the others. */
static const double least_share = 0.05;

static size_t slice_from(const chart_data *data, int64_t time_ms)
{
    return (size_t)ceil(share_of_time(data, time_ms) * (CROWD_SLICES - 1));
}

/* What lasts to the chart's end counts at its end too. */
static void count_between(const chart_data *data, crowd_counts *counts, int64_t from_ms,
                          int64_t to_ms)
{
    size_t end = to_ms >= data->to_ms ? CROWD_SLICES : slice_from(data, to_ms);
    for (size_t i = slice_from(data, from_ms); i < end; i++)
        counts->at[i]++;
}

typedef struct watched_target {
    const char *name;
    crowd_counts watching[SIDES];
    uint32_t peak;
    uint64_t total;
} watched_target;

static int most_at_once_first(const void *first, const void *second)
{
    const watched_target *a = first, *b = second;
    return a->peak != b->peak     ? ORDER(b->peak, a->peak)
           : a->total != b->total ? ORDER(b->total, a->total)
                                  : strcmp(a->name, b->name);
}

static int most_in_all_first(const void *first, const void *second)
{
    const watched_target *a = first, *b = second;
    return a->total != b->total ? ORDER(b->total, a->total) : most_at_once_first(a, b);
}

typedef ARRAY(watched_target) watched_targets;

static void count_side(const chart_data *data, int side, crowd_data *crowd, names *known,
                       watched_targets *targets)
{
    EACH (const charted_observer, observer, data->observers) {
        const observer_series *series = &observer->series[side];
        EACH (const episode, stay, series->stays)
            count_between(data, &crowd->present[side], stay->from_ms, stay->to_ms);
        EACH (const episode, held, series->timeline.episodes) {
            if (held->kind != EPISODE_TARGET)
                continue;
            size_t number = names_add(known, held->name);
            AT(*targets, number).name = held->name;
            /* One that a step at the very end lets go is not held there. */
            int64_t to_ms = held->ended && held->to_ms == data->to_ms && data->to_ms > data->from_ms
                                ? held->to_ms - 1
                                : held->to_ms;
            count_between(data, &targets->items[number].watching[side], held->from_ms, to_ms);
        }
    }
    EACH (watched_target, target, *targets) {
        for (size_t i = 0; i < CROWD_SLICES; i++) {
            uint32_t count = target->watching[side].at[i];
            target->peak = count > target->peak ? count : target->peak;
            target->total += count;
        }
    }
}

crowd_data *count_crowd(const chart_data *data)
{
    crowd_data *crowd = allocate(1, sizeof *crowd);
    names known = {0};
    watched_targets targets = {0};
    for (int side = 0; side < data->sides; side++)
        count_side(data, side, crowd, &known, &targets);
    sort(targets.items, targets.count, sizeof *targets.items, most_at_once_first);
    size_t named = 0;
    while (named < CROWD_BANDS && named < targets.count && targets.items[named].peak > 1 &&
           targets.items[named].peak >= least_share * (double)data->observers.count)
        named++;
    /* The steadiest lie lowest, where they are easiest to read. */
    sort(targets.items, named, sizeof *targets.items, most_in_all_first);
    crowd->target_count = named;
    for (size_t i = 0; i < targets.count; i++) {
        if (i < named)
            crowd->targets[i] = targets.items[i].name;
        for (size_t k = 0; k < (size_t)SIDES * CROWD_SLICES; k++)
            crowd->watching[k % SIDES][i < named ? i : named].at[k / SIDES] +=
                targets.items[i].watching[k % SIDES].at[k / SIDES];
    }
    EACH (const differing_span, span, data->differences.spans)
        count_between(data, &crowd->differing, span->from_ms,
                      span->until_ms > span->to_ms ? span->until_ms : span->to_ms);
    names_free(&known);
    free(targets.items);
    return crowd;
}

static double share_at(const crowd_counts *part, const crowd_counts *whole, size_t slice)
{
    return whole->at[slice] ? fmin(1, (double)part->at[slice] / whole->at[slice]) : 0;
}

static void draw_area(canvas *canvas, const char *class, rect panel, const crowd_counts *part,
                      const crowd_counts *whole)
{
    text *out = &canvas->back;
    spelled bottom = as_pixels(panel_y(panel, 0));
    text_print(out, "<path class=\"area %s\" d=\"M%s %s", class, as_pixels(panel.left).text,
               bottom.text);
    for (size_t i = 0; i < CROWD_SLICES; i++) {
        double share = share_at(part, whole, i);
        if (i == 0 || share != share_at(part, whole, i - 1))
            text_print(out, "H%sV%s",
                       as_pixels(panel.left + panel.width * (double)i / (CROWD_SLICES - 1)).text,
                       as_pixels(panel_y(panel, (float)share)).text);
    }
    text_print(out, "H%sV%sz\"/>\n", as_pixels(panel.left + panel.width).text, bottom.text);
}

static rect draw_panel(canvas *canvas, double height, int lines)
{
    rect panel = {CHART_LEFT, canvas->y, canvas->width - CHART_LEFT - CHART_RIGHT, height};
    for (int line = 0; line <= lines; line++) {
        double y = panel_y(panel, (float)line / (float)lines);
        svg_line(&canvas->front, line ? "grid" : "axis", panel.left, y, panel.left + panel.width,
                 y);
        svg_text(&canvas->front, "faint start",
                 (rect){panel.left + panel.width + 8, y - LABEL_HEIGHT / 2.0, 30, LABEL_HEIGHT},
                 canvas_words(canvas, "%d%%", 100 * line / lines));
    }
    return panel;
}

static const char *band_class(const crowd_data *crowd, size_t band)
{
    return band < crowd->target_count
               ? WORD_AT(band, "band0", "band1", "band2", "band3", "band4", "band5")
               : "rest-of-them";
}

static void draw_key(canvas *canvas)
{
    enum { SWATCH = 10, GAP = 18, WIDEST_KEY = 200 };
    const crowd_data *crowd = canvas->data->crowd;
    double x = CHART_LEFT;
    canvas_caption(canvas, "faint end", "looking at", LABEL_HEIGHT);
    for (size_t band = 0; band <= crowd->target_count; band++) {
        const char *name = band < crowd->target_count ? crowd->targets[band]
                           : band                     ? "anything else"
                                                      : "anything";
        name = label_within(&canvas->room, name, WIDEST_KEY);
        double width = SWATCH + 5 + label_width(name);
        if (x + width > canvas->width - CHART_MARGIN) {
            x = CHART_LEFT;
            canvas->y += LABEL_HEIGHT + 2;
        }
        svg_rect(&canvas->front, band_class(crowd, band), (rect){x, canvas->y + 2, SWATCH, SWATCH},
                 NULL);
        svg_text(&canvas->front, "strong start", (rect){x + SWATCH + 5, canvas->y, 0, LABEL_HEIGHT},
                 name);
        x += width + GAP;
    }
    canvas->y += LABEL_HEIGHT + PANEL_GAP;
}

static void draw_shares(canvas *canvas, int side)
{
    const chart_data *data = canvas->data;
    const crowd_data *crowd = data->crowd;
    rect panel = draw_panel(canvas, canvas->panel_height / (data->sides == 1 ? 1 : 1.6),
                            data->sides == 1 ? 4 : 2);
    crowd_counts stacked[CROWD_BANDS + 1];
    canvas_side_caption(canvas, side, data->sides == 1 ? "share" : data->side_names[side],
                        panel.height);
    for (size_t band = 0; band <= crowd->target_count; band++) {
        for (size_t i = 0; i < CROWD_SLICES; i++)
            stacked[band].at[i] =
                crowd->watching[side][band].at[i] + (band ? stacked[band - 1].at[i] : 0);
    }
    /* Each covers all but the top of the one before. */
    for (size_t band = crowd->target_count + 1; band-- > 0;)
        draw_area(canvas, band_class(crowd, band), panel, &stacked[band], &crowd->present[side]);
    canvas->y += panel.height + PANEL_GAP + (data->sides == 1 ? 0 : 6);
}

void draw_crowd(canvas *canvas)
{
    enum { DIFFERING_HEIGHT = 44 };
    const chart_data *data = canvas->data;
    draw_key(canvas);
    for (int side = 0; side < data->sides; side++)
        draw_shares(canvas, side);
    if (data->sides == 1)
        return;
    canvas_caption(canvas, "cause end", "who differ", DIFFERING_HEIGHT);
    draw_area(canvas, "differing", draw_panel(canvas, DIFFERING_HEIGHT, 1), &data->crowd->differing,
              &data->crowd->present[SIDE_A]);
    canvas->y += DIFFERING_HEIGHT + PANEL_GAP;
}
