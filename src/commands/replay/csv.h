/* A run as a table: a row a step, or at detail `full` a row a candidate. */
#ifndef REPLAY_CSV_H
#define REPLAY_CSV_H

#include "tool/trace/trace.h"

typedef struct csv {
    text *out;
    ie_detail detail;
    bool of_the_map; /* a row for each of the map's records instead */
    record_text record_text;
    names pool;
    json_line line;
    text cells;
} csv;

void csv_open(csv *table, const catalog *catalog, ie_detail detail, bool of_the_map, text *out);
void csv_add(csv *table, const record *record);
void csv_close(csv *table);

#endif
