/* Structs and names as few bytes, for this process to read back. Each call moves its cursor on. */
#ifndef IE_RECORDER_FLIGHT_PACK_H
#define IE_RECORDER_FLIGHT_PACK_H

#include <interest/base.h>

#include <string.h>

/* Four bytes at a time, with a bit for each that says whether it differs from the base's. */
#define IE_PACKED_SIZE(size) ((size) + ((size) + 31) / 32)

/* `size` is a multiple of 4. With no `base`, it is zeroes. */
static inline void ie_pack(unsigned char **cursor, const void *item, const void *base, size_t size)
{
    unsigned char *out = *cursor;
    for (size_t at = 0; at < size;) {
        unsigned char *flags = out++;
        unsigned differing = 0;
        for (unsigned bit = 0; bit < 8 && at < size; bit++, at += 4) {
            uint32_t word, base_word = 0;
            memcpy(&word, (const char *)item + at, 4);
            if (base)
                memcpy(&base_word, (const char *)base + at, 4);
            memcpy(out, &word, 4);
            out += word != base_word ? 4 : 0;
            differing |= (unsigned)(word != base_word) << bit;
        }
        *flags = (unsigned char)differing;
    }
    *cursor = out;
}

/* The item must hold the base. */
static inline void ie_unpack(const unsigned char **cursor, void *item, size_t size)
{
    for (size_t at = 0; at < size;) {
        unsigned differing = *(*cursor)++;
        for (unsigned bit = 0; bit < 8 && at < size; bit++, at += 4) {
            if (differing >> bit & 1) {
                memcpy((char *)item + at, *cursor, 4);
                *cursor += 4;
            }
        }
    }
}

/* Whole characters of what a trace keeps of a text, so that it is cut in the same place. */
#define IE_PACKED_TEXT_SIZE(most_bytes) ((most_bytes) + 5)

static inline void ie_pack_text(unsigned char **cursor, const char *text, size_t most_bytes)
{
    unsigned char *out = *cursor;
    *out++ = text != NULL;
    for (size_t i = 0; text && text[i] && i < most_bytes + 3; i++)
        *out++ = (unsigned char)text[i];
    if (text)
        *out++ = 0;
    *cursor = out;
}

static inline const char *ie_unpack_text(const unsigned char **cursor)
{
    if (!*(*cursor)++)
        return NULL;
    const char *text = (const char *)*cursor;
    *cursor += strlen(text) + 1;
    return text;
}

#endif
