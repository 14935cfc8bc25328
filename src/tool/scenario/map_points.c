/* The map's first points, listed or laid as grids. */
#include "tool/scenario/private.h"

#include <string.h>

static void lay_point(map_spec *map, ie_map_change point, const char *name, ie_vector position)
{
    point.point = names_add(&map->point_names, name);
    point.position = position;
    APPEND(map->first_points) = point;
}

/* Spacings such as 0.1 are not exact, and must not cost a grid its last row. */
static double slack_of(const struct grid_spec *grid)
{
    return ie_mul(grid->spacing.number, 1e-9);
}

static double rows_between(const struct grid_spec *grid, double low, double high)
{
    return floor((high - low + slack_of(grid)) / grid->spacing.number) + 1;
}

static bool is_skipped(const struct grid_spec *grid, ie_vector at)
{
    EACH (const box, box, grid->skip) {
        ie_vector above = ie_subtract(at, box->min.vector),
                  below = ie_subtract(box->max.vector, at);
        double inside = fmin(fmin(above.x, below.x), fmin(above.y, below.y));
        if (fmin(inside, fmin(above.z, below.z)) >= -slack_of(grid))
            return true;
    }
    return false;
}

static bool check_grid(scenario *scenario, const point_spec *spec)
{
    bool valid = check_box(scenario, &(box){.min = spec->grid.min, .max = spec->grid.max});
    EACH (const box, skipped, spec->grid.skip)
        valid &= check_box(scenario, skipped);
    return valid &&
           (strlen(spec->name.text) <= IE_MAX_NAME - 8 ||
            mistake(&scenario->document, spec->name.node, "this name leaves no room for a number"));
}

static void lay_grid(scenario *scenario, const point_spec *spec, ie_map_change point)
{
    const struct grid_spec *grid = &spec->grid;
    ie_vector low = grid->min.vector, high = grid->max.vector;
    ie_vector rows = {rows_between(grid, low.x, high.x), rows_between(grid, low.y, high.y),
                      rows_between(grid, low.z, high.z)};
    double count = rows.x * rows.y * rows.z, spacing = grid->spacing.number;
    if (!(count + (double)scenario->map.first_points.count <= MOST_POINTS)) {
        mistake(&scenario->document, grid->spacing.node,
                "at this spacing the map has more points than the limit of %d", MOST_POINTS);
        return;
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        size_t x = i % (size_t)rows.x, line = i / (size_t)rows.x;
        size_t y = line % (size_t)rows.y, z = line / (size_t)rows.y;
        ie_vector at = {low.x + ie_mul((double)x, spacing), low.y + ie_mul((double)y, spacing),
                        low.z + ie_mul((double)z, spacing)};
        char name[IE_MAX_NAME + 1];
        snprintf(name, sizeof name, "%s %zu", spec->name.text, i + 1);
        if (!is_skipped(grid, at))
            lay_point(&scenario->map, point, name, at);
    }
}

void resolve_points(scenario *scenario)
{
    EACH (const point_spec, spec, scenario->map.points) {
        ie_map_change point = {.operation = IE_MAP_ADD,
                               .amount = number_or(spec->strength, 1),
                               .tags = map_tags_in(scenario, &spec->tags)};
        if (!spec->position.node == !spec->grid.node)
            mistake(&scenario->document, spec->node, "give a point a \"position\" or a \"grid\"%s",
                    spec->grid.node ? ", not both" : "");
        else if (spec->position.node)
            lay_point(&scenario->map, point, spec->name.text, spec->position.vector);
        else if (check_grid(scenario, spec))
            lay_grid(scenario, spec, point);
    }
}
