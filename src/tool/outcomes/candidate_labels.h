/* Numbers the candidates that one observer meets, and tells namesakes apart. Start from {0}. */
#ifndef OUTCOMES_CANDIDATE_LABELS_H
#define OUTCOMES_CANDIDATE_LABELS_H

#include "tool/base/string_table.h"

typedef struct roster_hint {
    const char *name;
    uint64_t id;
    size_t number;
} roster_hint;

typedef struct roster {
    /* By number. The first of a name has it to itself, and the next is "Crow #12". */
    ARRAY(const char *) labels;
    names keys, taken;
    ARRAY(roster_hint) hints;
    text scratch;
} roster;

size_t roster_number(roster *roster, const char *name, uint64_t id);
/* The same, but quick if the last step had this candidate at this place in its list. */
size_t roster_number_at(roster *roster, size_t place, const char *name, uint64_t id);
void roster_free(roster *roster);

#endif
