#include "support/floor_plan.h"

#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

ie_vector centre_of(size_t cell)
{
    size_t row = cell / PLAN_WIDTH;
    return (ie_vector){(double)(cell % PLAN_WIDTH * CELL_M), (double)(row * CELL_M), 0};
}

static size_t cell_at(int x, int y)
{
    return (size_t)y * PLAN_WIDTH + (size_t)x;
}

/* Splits the longer side with a wall, until rooms are 2 to 5 cells. A long wall has two doors. */
static void divide(floor_plan *plan, uint64_t *seed, const int low[2], const int size[2])
{
    int axis = size[1] > size[0], along = !axis;
    if (size[axis] < 4 + (int)random_below(seed, 3)) {
        plan->tags[cell_at(low[0] + size[0] / 2, low[1] + size[1] / 2)] |= ROOM_CENTRE;
        return;
    }
    int first = 2 + (int)random_below(seed, (uint64_t)size[axis] - 3);
    int door = (int)random_below(seed, (uint64_t)size[along]);
    int other_door = size[along] > 5 ? (int)random_below(seed, (uint64_t)size[along]) : door;
    for (int i = 0; i < size[along]; i++) {
        int at[2];
        at[axis] = low[axis] + first - 1;
        at[along] = low[along] + i;
        (axis ? plan->wall_north : plan->wall_east)[cell_at(at[0], at[1])] =
            i != door && i != other_door;
    }
    int part_low[] = {low[0], low[1]}, part_size[] = {size[0], size[1]};
    part_size[axis] = first;
    divide(plan, seed, part_low, part_size);
    part_low[axis] += first;
    part_size[axis] = size[axis] - first;
    divide(plan, seed, part_low, part_size);
}

static bool wall_across_x(const floor_plan *plan, int x, int y, int step)
{
    return plan->wall_east[cell_at(step > 0 ? x : x - 1, y)];
}

static bool wall_across_y(const floor_plan *plan, int x, int y, int step)
{
    return plan->wall_north[cell_at(x, step > 0 ? y : y - 1)];
}

/* Follows the line from cell to cell. A wall that ends at a corner on the line blocks it. */
static bool line_is_clear(const floor_plan *plan, size_t from, size_t to)
{
    int x = (int)(from % PLAN_WIDTH), y = (int)(from / PLAN_WIDTH);
    int dx = (int)(to % PLAN_WIDTH) - x, dy = (int)(to / PLAN_WIDTH) - y;
    int sx = dx > 0 ? 1 : -1, sy = dy > 0 ? 1 : -1;
    for (int i = 0, j = 0; i < abs(dx) || j < abs(dy);) {
        int sooner = (1 + 2 * i) * abs(dy) - (1 + 2 * j) * abs(dx);
        if ((sooner <= 0 && wall_across_x(plan, x, y, sx)) ||
            (sooner >= 0 && wall_across_y(plan, x, y, sy)) ||
            (sooner == 0 &&
             (wall_across_x(plan, x, y + sy, sx) || wall_across_y(plan, x + sx, y, sy))))
            return false;
        x += sooner <= 0 ? sx : 0;
        i += sooner <= 0;
        y += sooner >= 0 ? sy : 0;
        j += sooner >= 0;
    }
    return true;
}

static double straight_between(size_t a, size_t b)
{
    return hypot(centre_of(a).x - centre_of(b).x, centre_of(a).y - centre_of(b).y);
}

static bool are_linked(const floor_plan *plan, size_t a, size_t b)
{
    return a != b && plan->sees[a][b] && straight_between(a, b) < 1.5 * CELL_M;
}

/* By Floyd and Warshall's method, so that walking owes nothing to the library. */
static void find_all_ways(floor_plan *plan)
{
    for (size_t via = 0; via < CELLS; via++) {
        for (size_t a = 0; a < CELLS; a++) {
            for (size_t b = 0; b < CELLS; b++) {
                if (plan->distance[a][via] + plan->distance[via][b] < plan->distance[a][b]) {
                    plan->distance[a][b] = plan->distance[a][via] + plan->distance[via][b];
                    plan->next[a][b] = plan->next[a][via];
                }
            }
        }
    }
}

void make_floor_plan(floor_plan *plan, uint64_t seed)
{
    memset(plan, 0, sizeof *plan);
    divide(plan, &seed, (int[]){0, 0}, (int[]){PLAN_WIDTH, PLAN_DEPTH});
    for (size_t a = 0; a < CELLS; a++) {
        size_t x = a % PLAN_WIDTH, y = a / PLAN_WIDTH;
        plan->tags[a] |= ANY_CELL | (x % 2 && y % 2 ? EVERY_OTHER_CELL : 0) |
                         (x % 3 == 1 && y % 3 == 1 ? EVERY_THIRD_CELL : 0);
        for (size_t b = 0; b < CELLS; b++) {
            plan->sees[a][b] = straight_between(a, b) <= SIGHT_M && line_is_clear(plan, a, b);
            plan->distance[a][b] =
                a == b || are_linked(plan, a, b) ? straight_between(a, b) : INFINITY;
            plan->next[a][b] = (uint16_t)b;
        }
    }
    find_all_ways(plan);
}

void lay_floor_plan(const floor_plan *plan, ie_map *map, double strength)
{
    uint64_t id = 0;
    for (size_t a = 0; a < CELLS; a++) {
        ie_map_add(map, a + 1, centre_of(a), strength, plan->tags[a], 0);
        for (size_t b = a > PLAN_WIDTH ? a - PLAN_WIDTH - 1 : 0; b < a; b++) {
            if (are_linked(plan, a, b))
                ie_map_link(map, &(ie_link){.id = ++id, .from = a + 1, .to = b + 1});
        }
    }
}
