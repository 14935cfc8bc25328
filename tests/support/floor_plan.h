/* A seeded building of square cells: rooms, doors between them, and what can be seen from where. */
#ifndef TESTS_FLOOR_PLAN_H
#define TESTS_FLOOR_PLAN_H

#include <interest/links.h>

enum {
    PLAN_WIDTH = 20,
    PLAN_DEPTH = 15,
    CELLS = PLAN_WIDTH * PLAN_DEPTH,
    CELL_M = 3,
    SIGHT_M = 10
};

/* Which cells a search may aim for, as tags. Every cell has the first. */
enum { ANY_CELL = 1, EVERY_OTHER_CELL = 2, EVERY_THIRD_CELL = 4, ROOM_CENTRE = 8 };

/* Cells are numbered from 0, and a cell's point has its number plus 1 as its id. */
typedef struct floor_plan {
    bool wall_east[CELLS], wall_north[CELLS];
    uint64_t tags[CELLS];
    bool sees[CELLS][CELLS];
    uint16_t next[CELLS][CELLS]; /* the first step of the shortest way */
    double distance[CELLS][CELLS];
} floor_plan;

void make_floor_plan(floor_plan *plan, uint64_t seed);
ie_vector centre_of(size_t cell);

/* Adds every cell as a point, and links each to the neighbours that it can see. */
void lay_floor_plan(const floor_plan *plan, ie_map *map, double strength);

#endif
