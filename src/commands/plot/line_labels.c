#include "commands/plot/chart.h"

#include <math.h>
#include <stdlib.h>

enum { CELL = 3, CLEARANCE = 3, NEIGHBOURHOOD = 7, PLACES_TRIED = 60 };

double panel_x(rect panel, const polyline_point *point)
{
    return panel.left + point->along * panel.width;
}

double panel_y(rect panel, float value)
{
    return panel.top + (1 - (double)value) * panel.height;
}

static size_t cell_along(double offset, double length)
{
    return (size_t)((offset < 0 ? 0 : offset > length ? length : offset) / CELL);
}

static size_t column_at(const label_grid *grid, double x)
{
    return cell_along(x - grid->panel.left, grid->panel.width);
}

static size_t row_at(const label_grid *grid, double y)
{
    return cell_along(y - grid->panel.top, grid->panel.height);
}

static uint16_t *cell_at(const label_grid *grid, size_t column, size_t row)
{
    return &grid->cells[row * (column_at(grid, INFINITY) + 1) + column];
}

label_grid label_grid_open(rect panel)
{
    label_grid grid = {.panel = panel};
    grid.cells = allocate((column_at(&grid, INFINITY) + 1) * (row_at(&grid, INFINITY) + 1),
                          sizeof *grid.cells);
    return grid;
}

void label_grid_add(label_grid *grid, unsigned line, const polyline *polyline)
{
    EACH (const polyline_point, point, polyline->points) {
        const polyline_point *from = point->begins ? point : point - 1;
        double x = panel_x(grid->panel, from), y = panel_y(grid->panel, from->value);
        double dx = panel_x(grid->panel, point) - x, dy = panel_y(grid->panel, point->value) - y;
        int parts = (int)((dx + fabs(dy)) / CELL) + 1;
        for (int i = 0; i <= parts; i++)
            *cell_at(grid, column_at(grid, x + dx * i / parts), row_at(grid, y + dy * i / parts)) |=
                (uint16_t)(1u << line);
    }
}

static double cells_crossed(const label_grid *grid, rect area, double margin, unsigned lines)
{
    size_t count = 0;
    size_t first = column_at(grid, area.left - margin);
    size_t last = column_at(grid, area.left + area.width + margin);
    size_t bottom = row_at(grid, area.top + area.height + margin);
    for (size_t row = row_at(grid, area.top - margin); row <= bottom; row++) {
        const uint16_t *cells = cell_at(grid, 0, row);
        for (size_t column = first; column <= last; column++)
            count += (cells[column] & lines) != 0;
    }
    return (double)count;
}

typedef struct label_search {
    const label_grid *grid;
    unsigned own;
    double width, least_cost;
    line_label best;
} label_search;

static rect leader_of(line_label label)
{
    double bottom = label.rect.top + label.rect.height;
    return label.y < bottom ? (rect){label.x, label.y, 0, label.rect.top - label.y}
                            : (rect){label.x, bottom, 0, label.y - bottom};
}

/* Covering a line is worst, and lying near another's, which it might seem to name, is next. */
static void consider(label_search *search, line_label label, double cost)
{
    const label_grid *grid = search->grid;
    rect at = label.rect, panel = grid->panel;
    if (cost >= search->least_cost || at.left < panel.left + CLEARANCE ||
        at.left + at.width > panel.left + panel.width || at.top < panel.top - LABEL_HEIGHT - 4 ||
        at.top + at.height > panel.top + panel.height || !rect_is_free(&grid->labels, at))
        return;
    if (label.is_apart && !rect_is_free(&grid->labels, leader_of(label)))
        cost += 400;
    if (at.top + at.height > panel.top)
        cost += 14 * cells_crossed(grid, at, 0, ~0u);
    cost += 2 * cells_crossed(grid, at, NEIGHBOURHOOD, ~search->own) +
            8 * cells_crossed(grid, (rect){label.x, label.y, 0, 0}, CLEARANCE, ~search->own);
    if (cost < search->least_cost) {
        search->least_cost = cost;
        search->best = label;
    }
}

static void consider_around(label_search *search, double x, double y, double cost)
{
    double width = search->width, side = 2 * CLEARANCE;
    const double lefts[] = {x - width / 2, x - CLEARANCE, x - width + CLEARANCE};
    for (int rows = 0; rows * LABEL_HEIGHT < search->grid->panel.height; rows++) {
        double reach = CLEARANCE + 1 + rows * LABEL_HEIGHT;
        double far = cost + (rows ? 50 + 14 * rows : 0);
        for (size_t i = 0; i < COUNT_OF(lefts); i++) {
            rect above = {lefts[i], y - reach - LABEL_HEIGHT, width, LABEL_HEIGHT};
            rect below = {lefts[i], y + reach, width, LABEL_HEIGHT};
            consider(search, (line_label){above, x, y, rows > 0}, far + (i ? 8 : 0));
            consider(search, (line_label){below, x, y, rows > 0}, far + (i ? 24 : 16));
        }
    }
    rect beside = {x + side, y - LABEL_HEIGHT / 2.0, width, LABEL_HEIGHT};
    consider(search, (line_label){beside, x, y, false}, cost + 12);
    beside.left = x - side - width;
    consider(search, (line_label){beside, x, y, false}, cost + 12);
}

bool place_label(label_grid *grid, unsigned line, const polyline *polyline, double width,
                 line_label *found)
{
    label_search search = {grid, 1u << line, width, .least_cost = INFINITY};
    const polyline_point *peak = polyline->points.items;
    EACH (const polyline_point, point, polyline->points)
        peak = point->value > peak->value ? point : peak;
    size_t stride = polyline->points.count / PLACES_TRIED + 1;
    for (size_t i = 0; i < polyline->points.count + stride && peak; i += stride) {
        const polyline_point *point = i ? &polyline->points.items[i - stride] : peak;
        double y = panel_y(grid->panel, point->value);
        consider_around(&search, panel_x(grid->panel, point), y,
                        (y - panel_y(grid->panel, peak->value)) * 0.8);
    }
    *found = search.best;
    if (search.least_cost == INFINITY)
        return false;
    APPEND(grid->labels) = found->rect;
    if (found->is_apart)
        APPEND(grid->labels) = leader_of(*found);
    return true;
}

void label_grid_free(label_grid *grid)
{
    free(grid->cells);
    free(grid->labels.items);
}
