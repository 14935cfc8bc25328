/* FNV-1a, for telling texts apart without keeping them. */
#ifndef IE_COMMON_HASH_H
#define IE_COMMON_HASH_H

#include <stdint.h>

/* 0 for NULL. */
static inline uint64_t ie_hash_text(const char *text)
{
    if (!text)
        return 0;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash;
}

#endif
