/* Looks a word up in an array of names, for the ie_*_name() functions. */
#ifndef IE_COMMON_ENUM_NAMES_H
#define IE_COMMON_ENUM_NAMES_H

#include <stddef.h>

#define IE_NAME_AT(names, index) \
    ((size_t)(index) < sizeof(names) / sizeof *(names) ? (names)[index] : NULL)

#endif
