/* Looks a word up in an array of names, for the ie_*_name() functions. */
#ifndef IE_NAMES_H
#define IE_NAMES_H

#include <stddef.h>

#define IE_NAME_AT(names, index) \
    ((size_t)(index) < sizeof(names) / sizeof *(names) ? (names)[index] : NULL)

#endif
