/* Bits and bytes, in either byte order. */
#ifndef IE_COMMON_BITS_H
#define IE_COMMON_BITS_H

#include <stdint.h>
#include <string.h>

/* For bits other than 0. */
static inline unsigned ie_lowest_bit(uint64_t bits)
{
#if defined(__GNUC__) && UINTPTR_MAX > UINT32_MAX
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned bit = 0;
    for (; !(bits & 1); bits >>= 1)
        bit++;
    return bit;
#endif
}

static inline uint32_t ie_bits_of(float real)
{
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static inline float ie_float_of(uint32_t bits)
{
    float real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* The first (0) or second (1) half of a number, as it lies in memory. */
static inline uint32_t ie_half(uint64_t bits, unsigned which)
{
    uint32_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    return halves[which];
}

/* What a 1 is worth in this byte of a 32-bit word. */
static inline uint32_t ie_byte_unit(unsigned byte)
{
    return UINT32_C(1) << 8 * (ie_half(1, 0) ? byte : 3 - byte);
}

#endif
