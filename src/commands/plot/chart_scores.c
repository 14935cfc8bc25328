/* The panel of a chart that has the scores. */
#include "commands/plot/canvas.h"
#include "commands/plot/line_labels.h"

#include <stdlib.h>

/* The lines that are nobody's, as the ink knows them. */
enum { INK_OTHERS = MOST_SCORE_LINES, INK_RULES };
enum { WIDEST_LABEL = 150 };

static bool is_last_of_stroke(const curve *curve, const curve_point *point)
{
    return point + 1 == curve->points.items + curve->points.count || point[1].begins;
}

static bool is_amid_a_level_stretch(frame panel, const curve *curve, const curve_point *point)
{
    if (point->begins || is_last_of_stroke(curve, point))
        return false;
    long tenths[3];
    for (int i = 0; i < 3; i++)
        tenths[i] = (long)(panel_y(panel, point[i - 1].value) * 10 + 0.5);
    return tenths[0] == tenths[1] && tenths[1] == tenths[2];
}

static void draw_curve(text *out, const char *class, frame panel, const curve *curve)
{
    if (curve->points.count == 0)
        return;
    text_print(out, "<path class=\"%s\" d=\"", class);
    EACH (const curve_point, point, curve->points) {
        if (is_amid_a_level_stretch(panel, curve, point))
            continue;
        /* A stroke of no length shows a point that stands alone. */
        text_print(out, "%s%s %s%s", point->begins ? "M" : " ",
                   as_pixels(panel_x(panel, point)).text,
                   as_pixels(panel_y(panel, point->value)).text,
                   point->begins && is_last_of_stroke(curve, point) ? "h0" : "");
    }
    text_put(out, "\"/>\n");
}

static void draw_grid(sheet *sheet, frame panel)
{
    for (int quarter = 0; quarter <= 4; quarter++) {
        float value = (float)quarter / 4;
        double y = panel_y(panel, value);
        svg_line(&sheet->front, quarter ? "grid" : "axis", panel.left, y, panel.left + panel.width,
                 y);
        svg_text(&sheet->front, "faint end",
                 (frame){panel.left - 38, y - LABEL_HEIGHT / 2.0, 30, LABEL_HEIGHT},
                 as_rounded(value, 2).text);
    }
}

/* One threshold's rule, with its label in the right margin. */
typedef struct threshold {
    const char *name, *owner; /* no owner if every side has it */
    const curve *curve;
    int side;
    float value; /* the last */
    size_t serial;
} threshold;

static int highest_first(const void *first, const void *second)
{
    const threshold *a = first, *b = second;
    return a->value != b->value ? ORDER(b->value, a->value) : ORDER(a->serial, b->serial);
}

static size_t list_thresholds(const sheet *sheet, const sitter *sitter, int first, int last,
                              threshold *list)
{
    size_t count = 0;
    for (int which = CURVE_ACQUIRE; which <= CURVE_RELEASE; which++) {
        bool shared = curves_agree(&sitter->portraits[first].curves[which],
                                   &sitter->portraits[last].curves[which]);
        for (int side = first; side <= (shared ? first : last); side++) {
            const curve *curve = &sitter->portraits[side].curves[which];
            if (curve->points.count == 0)
                continue;
            list[count] = (threshold){which == CURVE_ACQUIRE ? "acquire" : "release",
                                      shared ? NULL : sheet->gallery->side_names[side],
                                      curve,
                                      side,
                                      curve->points.items[curve->points.count - 1].value,
                                      count};
            count++;
        }
    }
    sort(list, count, sizeof *list, highest_first);
    return count;
}

static void draw_thresholds(sheet *sheet, ink *ink, const sitter *sitter, int first, int last)
{
    threshold list[2 * SIDES];
    size_t count = list_thresholds(sheet, sitter, first, last, list);
    frame panel = ink->panel;
    frame label = {panel.left + panel.width + 8, 0, CHART_RIGHT - 12, LABEL_HEIGHT};
    double rows_left = 0, free_from = 0;
    for (size_t i = 0; i < count; i++)
        rows_left += list[i].owner ? 2 : 1;
    for (const threshold *rule = list; rule < list + count; rule++) {
        const char *colour = rule->owner ? side_class(rule->side) : "both";
        char class[32];
        snprintf(class, sizeof class, "rule %s %s", rule->name, colour);
        draw_curve(&sheet->front, class, panel, rule->curve);
        ink_add(ink, INK_RULES, rule->curve);

        /* Each goes by its rule, but below the last one and with room for those to come. */
        double lowest = panel.top + panel.height + 6 - rows_left * LABEL_HEIGHT;
        bool shares_place = rule + 1 < list + count && rule[1].value == rule->value;
        label.top = panel_y(panel, rule->value) - LABEL_HEIGHT * (shares_place ? 1 : 0.5);
        label.top = label.top > lowest ? lowest : label.top < free_from ? free_from : label.top;
        snprintf(class, sizeof class, "start %s", colour);
        svg_text(&sheet->front, class, label,
                 sheet_words(sheet, "%s %.*f", rule->name,
                             strlen(as_float(rule->value).text) > 4 ? 3 : 2, rule->value));
        if (rule->owner) {
            label.top += LABEL_HEIGHT;
            svg_text(
                &sheet->front, class, label,
                label_within(&sheet->room, sheet_words(sheet, "in %s", rule->owner), label.width));
        }
        free_from = label.top + LABEL_HEIGHT;
        rows_left -= rule->owner ? 2 : 1;
    }
}

static void label_line(sheet *sheet, ink *ink, unsigned line, const curve *curve, const char *class,
                       const char *name)
{
    const char *words = label_within(&sheet->room, name, WIDEST_LABEL);
    line_label label;
    if (!ink_place_label(ink, line, curve, label_width(words), &label))
        return;
    frame at = label.frame;
    if (label.is_apart)
        svg_line(&sheet->front, "leader", label.x, label.y, label.x,
                 at.top < label.y ? at.top + at.height : at.top);
    /* Among thin lines, a dot says which one is meant. */
    if (!strstr(class, "strong"))
        svg_line(&sheet->front, "anchor", label.x, label.y, label.x, label.y);
    svg_text(&sheet->front, class, at, words);
}

static bool was_looked_at(const portrait *portrait, size_t line)
{
    return portrait->merits.items[portrait->lines.items[line].who].steps_held > 0;
}

/* `twin` has the same lines, and may be the same portrait. */
static void label_lines(sheet *sheet, ink *ink, const portrait *portrait,
                        const struct portrait *twin)
{
    /* Those that were looked at have the first choice of places. */
    for (int looked_at = 1; looked_at >= 0; looked_at--) {
        for (unsigned i = 0; i < portrait->lines.count; i++) {
            const score_line *line = &portrait->lines.items[i];
            char class[40];
            snprintf(class, sizeof class, "name %s who%zu", looked_at ? "strong" : "plain",
                     line->who);
            if ((was_looked_at(portrait, i) || was_looked_at(twin, i)) == looked_at)
                label_line(sheet, ink, i, &line->curve, class,
                           portrait->timeline.labels.labels.items[line->who]);
        }
    }
    label_line(
        sheet, ink, INK_OTHERS, &portrait->curves[CURVE_OTHERS], "name faint",
        sheet_words(sheet, "best of %zu other%s", portrait->others, plural(portrait->others)));
}

/* With two sides, each has its colour only where the other has another target. */
static void draw_targets(sheet *sheet, ink *ink, const sitter *sitter, int first, int last)
{
    for (int which = CURVE_TARGET; which <= CURVE_ON_GRACE; which++) {
        const char *class = which == CURVE_TARGET ? "target" : "target on-grace";
        for (int side = first; side <= last; side++) {
            const curve *own = &sitter->portraits[side].curves[which];
            draw_curve(&sheet->front, sheet_words(sheet, "%s %s", class, side_class(side)),
                       ink->panel, own);
            if (which == CURVE_ON_GRACE)
                ink_add(ink, INK_RULES, own);
        }
    }
    if (first == last)
        return;
    curve agreed = curve_in_common(&sitter->portraits[first].curves[CURVE_TARGET],
                                   &sitter->portraits[last].curves[CURVE_TARGET]);
    draw_curve(&sheet->front, "target both", ink->panel, &agreed);
    free(agreed.points.items);
}

void draw_scores(sheet *sheet, const sitter *sitter, int side, int last)
{
    const portrait *portrait = &sitter->portraits[side];
    text *out = &sheet->front;
    frame panel = {CHART_LEFT, sheet->y, sheet->width - CHART_LEFT - CHART_RIGHT,
                   sheet->panel_height};
    ink ink = {.panel = panel};
    text_print(out, "<g class=\"scores of-%s\">\n", side_class(side));
    draw_grid(sheet, panel);
    draw_curve(out, "others", panel, &portrait->curves[CURVE_OTHERS]);
    ink_add(&ink, INK_OTHERS, &portrait->curves[CURVE_OTHERS]);
    draw_thresholds(sheet, &ink, sitter, side, last);
    for (unsigned i = 0; i < portrait->lines.count; i++) {
        const score_line *line = &portrait->lines.items[i];
        draw_curve(out, sheet_words(sheet, "score who%zu", line->who), panel, &line->curve);
        ink_add(&ink, i, &line->curve);
    }
    draw_targets(sheet, &ink, sitter, side, last);
    label_lines(sheet, &ink, portrait, &sitter->portraits[last]);
    text_put(out, "</g>\n");
    ink_free(&ink);
    sheet->y += panel.height + PANEL_GAP;
}
