#include "commands/plot/line_labels.h"

#include <math.h>
#include <stdlib.h>

enum { CELL = 3, CLEARANCE = 3, NEIGHBOURHOOD = 7, PLACES_TRIED = 60 };

double panel_x(frame panel, const curve_point *point)
{
    return panel.left + point->along * panel.width;
}

double panel_y(frame panel, float value)
{
    return panel.top + (1 - (double)value) * panel.height;
}

static size_t cell_along(double offset, double length)
{
    return (size_t)((offset < 0 ? 0 : offset > length ? length : offset) / CELL);
}

static size_t column_at(const ink *ink, double x)
{
    return cell_along(x - ink->panel.left, ink->panel.width);
}

static size_t row_at(const ink *ink, double y)
{
    return cell_along(y - ink->panel.top, ink->panel.height);
}

static uint16_t *cell_at(const ink *ink, size_t column, size_t row)
{
    return &ink->cells[row * (column_at(ink, INFINITY) + 1) + column];
}

void ink_add(ink *ink, unsigned line, const curve *curve)
{
    if (!ink->cells)
        ink->cells = allocate((column_at(ink, INFINITY) + 1) * (row_at(ink, INFINITY) + 1),
                              sizeof *ink->cells);
    EACH (const curve_point, point, curve->points) {
        const curve_point *from = point->begins ? point : point - 1;
        double x = panel_x(ink->panel, from), y = panel_y(ink->panel, from->value);
        double dx = panel_x(ink->panel, point) - x, dy = panel_y(ink->panel, point->value) - y;
        int parts = (int)((dx + fabs(dy)) / CELL) + 1;
        for (int i = 0; i <= parts; i++)
            *cell_at(ink, column_at(ink, x + dx * i / parts), row_at(ink, y + dy * i / parts)) |=
                (uint16_t)(1u << line);
    }
}

static double cells_inked(const ink *ink, frame area, double margin, unsigned lines)
{
    size_t count = 0;
    size_t first = column_at(ink, area.left - margin);
    size_t last = column_at(ink, area.left + area.width + margin);
    size_t bottom = row_at(ink, area.top + area.height + margin);
    for (size_t row = row_at(ink, area.top - margin); row <= bottom; row++) {
        const uint16_t *cells = cell_at(ink, 0, row);
        for (size_t column = first; column <= last; column++)
            count += (cells[column] & lines) != 0;
    }
    return (double)count;
}

typedef struct search {
    const ink *ink;
    unsigned own;
    double width, least_cost;
    line_label best;
} search;

static frame leader_of(line_label label)
{
    double bottom = label.frame.top + label.frame.height;
    return label.y < bottom ? (frame){label.x, label.y, 0, label.frame.top - label.y}
                            : (frame){label.x, bottom, 0, label.y - bottom};
}

/* Covering a line is worst, and lying near another's, which it might seem to name, is next. */
static void consider(search *search, line_label label, double cost)
{
    const ink *ink = search->ink;
    frame at = label.frame, panel = ink->panel;
    if (cost >= search->least_cost || at.left < panel.left + CLEARANCE ||
        at.left + at.width > panel.left + panel.width || at.top < panel.top - LABEL_HEIGHT - 4 ||
        at.top + at.height > panel.top + panel.height || !frame_is_free(&ink->labels, at))
        return;
    if (label.is_apart && !frame_is_free(&ink->labels, leader_of(label)))
        cost += 400;
    if (at.top + at.height > panel.top)
        cost += 14 * cells_inked(ink, at, 0, ~0u);
    cost += 2 * cells_inked(ink, at, NEIGHBOURHOOD, ~search->own) +
            8 * cells_inked(ink, (frame){label.x, label.y, 0, 0}, CLEARANCE, ~search->own);
    if (cost < search->least_cost) {
        search->least_cost = cost;
        search->best = label;
    }
}

static void consider_around(search *search, double x, double y, double cost)
{
    double width = search->width, side = 2 * CLEARANCE;
    const double lefts[] = {x - width / 2, x - CLEARANCE, x - width + CLEARANCE};
    for (int rows = 0; rows * LABEL_HEIGHT < search->ink->panel.height; rows++) {
        double reach = CLEARANCE + 1 + rows * LABEL_HEIGHT;
        double far = cost + (rows ? 50 + 14 * rows : 0);
        for (size_t i = 0; i < COUNT_OF(lefts); i++) {
            frame above = {lefts[i], y - reach - LABEL_HEIGHT, width, LABEL_HEIGHT};
            frame below = {lefts[i], y + reach, width, LABEL_HEIGHT};
            consider(search, (line_label){above, x, y, rows > 0}, far + (i ? 8 : 0));
            consider(search, (line_label){below, x, y, rows > 0}, far + (i ? 24 : 16));
        }
    }
    frame beside = {x + side, y - LABEL_HEIGHT / 2.0, width, LABEL_HEIGHT};
    consider(search, (line_label){beside, x, y, false}, cost + 12);
    beside.left = x - side - width;
    consider(search, (line_label){beside, x, y, false}, cost + 12);
}

bool ink_place_label(ink *ink, unsigned line, const curve *curve, double width, line_label *found)
{
    search search = {ink, 1u << line, width, .least_cost = INFINITY};
    const curve_point *peak = curve->points.items;
    EACH (const curve_point, point, curve->points)
        peak = point->value > peak->value ? point : peak;
    size_t stride = curve->points.count / PLACES_TRIED + 1;
    for (size_t i = 0; i < curve->points.count + stride && peak; i += stride) {
        const curve_point *point = i ? &curve->points.items[i - stride] : peak;
        double y = panel_y(ink->panel, point->value);
        consider_around(&search, panel_x(ink->panel, point), y,
                        (y - panel_y(ink->panel, peak->value)) * 0.8);
    }
    *found = search.best;
    if (search.least_cost == INFINITY)
        return false;
    APPEND(ink->labels) = found->frame;
    if (found->is_apart)
        APPEND(ink->labels) = leader_of(*found);
    return true;
}

void ink_free(ink *ink)
{
    free(ink->cells);
    free(ink->labels.items);
}
