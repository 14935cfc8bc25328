/* The panel of a chart that has the scores. */
#include "commands/plot/chart.h"

#include <stdlib.h>

/* In the label grid, these come after the candidates' lines. */
enum { BIT_OF_OTHERS = MOST_SCORE_LINES, BIT_OF_THRESHOLDS };
enum { WIDEST_LABEL = 150 };

static bool is_last_of_stroke(const polyline *polyline, const polyline_point *point)
{
    return point + 1 == polyline->points.items + polyline->points.count || point[1].begins;
}

static bool is_amid_a_level_stretch(rect panel, const polyline *polyline,
                                    const polyline_point *point)
{
    if (point->begins || is_last_of_stroke(polyline, point))
        return false;
    long tenths[3];
    for (int i = 0; i < 3; i++)
        tenths[i] = (long)(panel_y(panel, point[i - 1].value) * 10 + 0.5);
    return tenths[0] == tenths[1] && tenths[1] == tenths[2];
}

static void draw_polyline(text *out, const char *class, rect panel, const polyline *polyline)
{
    if (polyline->points.count == 0)
        return;
    text_print(out, "<path class=\"%s\" d=\"", class);
    EACH (const polyline_point, point, polyline->points) {
        if (is_amid_a_level_stretch(panel, polyline, point))
            continue;
        /* A stroke of no length shows a point that stands alone. */
        text_print(out, "%s%s %s%s", point->begins ? "M" : " ",
                   as_pixels(panel_x(panel, point)).text,
                   as_pixels(panel_y(panel, point->value)).text,
                   point->begins && is_last_of_stroke(polyline, point) ? "h0" : "");
    }
    text_put(out, "\"/>\n");
}

static void draw_grid(canvas *canvas, rect panel)
{
    for (int quarter = 0; quarter <= 4; quarter++) {
        float value = (float)quarter / 4;
        double y = panel_y(panel, value);
        svg_line(&canvas->front, quarter ? "grid" : "axis", panel.left, y, panel.left + panel.width,
                 y);
        svg_text(&canvas->front, "faint end",
                 (rect){panel.left - 38, y - LABEL_HEIGHT / 2.0, 30, LABEL_HEIGHT},
                 as_rounded(value, 2).text);
    }
}

/* One threshold's rule, with its label in the right margin. */
typedef struct threshold {
    const char *name, *owner; /* no owner if every side has it */
    const polyline *polyline;
    int side;
    float value; /* the last */
    size_t serial;
} threshold;

static int highest_first(const void *first, const void *second)
{
    const threshold *a = first, *b = second;
    return a->value != b->value ? ORDER(b->value, a->value) : ORDER(a->serial, b->serial);
}

static size_t list_thresholds(const canvas *canvas, const charted_observer *observer, int first,
                              int last, threshold *list)
{
    size_t count = 0;
    for (int which = LINE_ACQUIRE; which <= LINE_RELEASE; which++) {
        bool shared = polylines_agree(&observer->series[first].fixed_lines[which],
                                      &observer->series[last].fixed_lines[which]);
        for (int side = first; side <= (shared ? first : last); side++) {
            const polyline *polyline = &observer->series[side].fixed_lines[which];
            if (polyline->points.count == 0)
                continue;
            list[count] = (threshold){which == LINE_ACQUIRE ? "acquire" : "release",
                                      shared ? NULL : canvas->data->side_names[side],
                                      polyline,
                                      side,
                                      polyline->points.items[polyline->points.count - 1].value,
                                      count};
            count++;
        }
    }
    sort(list, count, sizeof *list, highest_first);
    return count;
}

static void draw_thresholds(canvas *canvas, label_grid *grid, const charted_observer *observer,
                            int first, int last)
{
    threshold list[2 * SIDES];
    size_t count = list_thresholds(canvas, observer, first, last, list);
    rect panel = grid->panel;
    rect label = {panel.left + panel.width + 8, 0, CHART_RIGHT - 12, LABEL_HEIGHT};
    double rows_left = 0, free_from = 0;
    for (size_t i = 0; i < count; i++)
        rows_left += list[i].owner ? 2 : 1;
    for (const threshold *rule = list; rule < list + count; rule++) {
        const char *colour = rule->owner ? side_class(rule->side) : "both";
        char class[32];
        snprintf(class, sizeof class, "rule %s %s", rule->name, colour);
        draw_polyline(&canvas->front, class, panel, rule->polyline);
        label_grid_add(grid, BIT_OF_THRESHOLDS, rule->polyline);

        /* Each goes by its rule, but below the last one and with room for those to come. */
        double lowest = panel.top + panel.height + 6 - rows_left * LABEL_HEIGHT;
        bool shares_place = rule + 1 < list + count && rule[1].value == rule->value;
        label.top = panel_y(panel, rule->value) - LABEL_HEIGHT * (shares_place ? 1 : 0.5);
        label.top = label.top > lowest ? lowest : label.top < free_from ? free_from : label.top;
        snprintf(class, sizeof class, "start %s", colour);
        svg_text(&canvas->front, class, label,
                 canvas_words(canvas, "%s %.*f", rule->name,
                              strlen(as_float(rule->value).text) > 4 ? 3 : 2, rule->value));
        if (rule->owner) {
            label.top += LABEL_HEIGHT;
            svg_text(&canvas->front, class, label,
                     label_within(&canvas->room, canvas_words(canvas, "in %s", rule->owner),
                                  label.width));
        }
        free_from = label.top + LABEL_HEIGHT;
        rows_left -= rule->owner ? 2 : 1;
    }
}

static void label_line(canvas *canvas, label_grid *grid, unsigned line, const polyline *polyline,
                       const char *class, const char *name)
{
    const char *words = label_within(&canvas->room, name, WIDEST_LABEL);
    line_label label;
    if (!place_label(grid, line, polyline, label_width(words), &label))
        return;
    rect at = label.rect;
    if (label.is_apart)
        svg_line(&canvas->front, "leader", label.x, label.y, label.x,
                 at.top < label.y ? at.top + at.height : at.top);
    /* Among thin lines, a dot says which one is meant. */
    if (!strstr(class, "strong"))
        svg_line(&canvas->front, "anchor", label.x, label.y, label.x, label.y);
    svg_text(&canvas->front, class, at, words);
}

static bool was_looked_at(const observer_series *series, size_t line)
{
    return series->totals.items[series->lines.items[line].who].steps_held > 0;
}

/* `other_side` has the same lines, and may be the same series. */
static void label_lines(canvas *canvas, label_grid *grid, const observer_series *series,
                        const observer_series *other_side)
{
    /* Those that were looked at have the first choice of places. */
    for (int looked_at = 1; looked_at >= 0; looked_at--) {
        for (unsigned i = 0; i < series->lines.count; i++) {
            const score_line *line = &series->lines.items[i];
            char class[40];
            snprintf(class, sizeof class, "name %s who%zu", looked_at ? "strong" : "plain",
                     line->who);
            if ((was_looked_at(series, i) || was_looked_at(other_side, i)) == looked_at)
                label_line(canvas, grid, i, &line->polyline, class,
                           series->timeline.labels.labels.items[line->who]);
        }
    }
    label_line(canvas, grid, BIT_OF_OTHERS, &series->fixed_lines[LINE_OTHERS], "name faint",
               canvas_words(canvas, "best of %zu other%s", series->others, plural(series->others)));
}

/* With two sides, each has its colour only where the other has another target. */
static void draw_targets(canvas *canvas, label_grid *grid, const charted_observer *observer,
                         int first, int last)
{
    for (int which = LINE_TARGET; which <= LINE_ON_GRACE; which++) {
        const char *class = which == LINE_TARGET ? "target" : "target on-grace";
        for (int side = first; side <= last; side++) {
            const polyline *own = &observer->series[side].fixed_lines[which];
            draw_polyline(&canvas->front, canvas_words(canvas, "%s %s", class, side_class(side)),
                          grid->panel, own);
            if (which == LINE_ON_GRACE)
                label_grid_add(grid, BIT_OF_THRESHOLDS, own);
        }
    }
    if (first == last)
        return;
    polyline agreed = polyline_in_common(&observer->series[first].fixed_lines[LINE_TARGET],
                                         &observer->series[last].fixed_lines[LINE_TARGET]);
    draw_polyline(&canvas->front, "target both", grid->panel, &agreed);
    free(agreed.points.items);
}

void draw_scores(canvas *canvas, const charted_observer *observer, int side, int last)
{
    const observer_series *series = &observer->series[side];
    text *out = &canvas->front;
    rect panel = {CHART_LEFT, canvas->y, canvas->width - CHART_LEFT - CHART_RIGHT,
                  canvas->panel_height};
    label_grid grid = label_grid_open(panel);
    text_print(out, "<g class=\"scores of-%s\">\n", side_class(side));
    draw_grid(canvas, panel);
    draw_polyline(out, "others", panel, &series->fixed_lines[LINE_OTHERS]);
    label_grid_add(&grid, BIT_OF_OTHERS, &series->fixed_lines[LINE_OTHERS]);
    draw_thresholds(canvas, &grid, observer, side, last);
    for (unsigned i = 0; i < series->lines.count; i++) {
        const score_line *line = &series->lines.items[i];
        draw_polyline(out, canvas_words(canvas, "score who%zu", line->who), panel, &line->polyline);
        label_grid_add(&grid, i, &line->polyline);
    }
    draw_targets(canvas, &grid, observer, side, last);
    label_lines(canvas, &grid, series, &observer->series[last]);
    text_put(out, "</g>\n");
    label_grid_free(&grid);
    canvas->y += panel.height + PANEL_GAP;
}
