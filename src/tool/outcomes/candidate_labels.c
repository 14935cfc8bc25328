#include "tool/outcomes/outcomes.h"

#include <inttypes.h>
#include <stdlib.h>

size_t labels_number(labels *labels, const char *name, uint64_t id)
{
    text *key = &labels->scratch;
    key->size = 0;
    text_put(key, name);
    text_print(key, " #%" PRIu64, id);
    size_t number = names_add(&labels->keys, text_string(key));
    if (number == labels->labels.count) {
        bool is_namesake = names_find(&labels->taken, name) != NOT_FOUND;
        APPEND(labels->labels) =
            is_namesake ? labels->keys.items[number] : names_keep(&labels->taken, name);
    }
    return number;
}

size_t labels_number_at(labels *labels, size_t place, const char *name, uint64_t id)
{
    labels_hint *hint = &AT(labels->hints, place);
    if (hint->name != name || hint->id != id)
        *hint = (labels_hint){name, id, labels_number(labels, name, id)};
    return hint->number;
}

void labels_free(labels *labels)
{
    free(labels->labels.items);
    free(labels->hints.items);
    names_free(&labels->keys);
    names_free(&labels->taken);
    text_free(&labels->scratch);
}
