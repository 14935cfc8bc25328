/*
 * Every decimal between a number's midpoints with its neighbours reads back as that number. Scale
 * that interval by a power of ten to a width from 1 to 10: it then holds at most one multiple of
 * ten, which is the shortest answer, and otherwise the nearest whole number is. The scaling is
 * exact, in integers, so no table of powers is needed.
 */
#include "lib/common/decimal.h"

#include <stdbool.h>
#include <string.h>

typedef struct ie_big {
    uint32_t limbs[40]; /* room for 2^1030, lowest first */
    int count;
    bool inexact;
} ie_big;

enum { IE_FIVES_IN_A_LIMB = 13 };
static const uint32_t powers_of_five[IE_FIVES_IN_A_LIMB + 1] = {
    1,     5,      25,      125,     625,      3125,      15625,
    78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};

static int lesser_of(int a, int b)
{
    return a < b ? a : b;
}

static void big_multiply(ie_big *big, uint32_t factor)
{
    uint64_t carry = 0;
    for (int i = 0; i < big->count; i++) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry)
        big->limbs[big->count++] = (uint32_t)carry;
}

static void big_divide(ie_big *big, uint32_t divisor)
{
    uint64_t rest = 0;
    for (int i = big->count - 1; i >= 0; i--) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    big->inexact |= rest != 0;
}

static uint64_t big_limb(const ie_big *big, int index)
{
    return index < big->count ? big->limbs[index] : 0;
}

static uint64_t scale_big(uint64_t x, int twos, int fives)
{
    ie_big big = {{(uint32_t)x, (uint32_t)(x >> 32)}, 2, false};
    for (int left = fives; left > 0; left -= IE_FIVES_IN_A_LIMB)
        big_multiply(&big, powers_of_five[lesser_of(left, IE_FIVES_IN_A_LIMB)]);
    for (int left = twos; left > 0; left -= 31)
        big_multiply(&big, UINT32_C(1) << lesser_of(left, 31));
    for (int left = -fives; left > 0; left -= IE_FIVES_IN_A_LIMB)
        big_divide(&big, powers_of_five[lesser_of(left, IE_FIVES_IN_A_LIMB)]);
    int first = twos < 0 ? -twos / 32 : 0;
    int shift = twos < 0 ? -twos % 32 : 0;
    for (int i = 0; i < first; i++)
        big.inexact |= big_limb(&big, i) != 0;
    uint64_t low = big_limb(&big, first);
    big.inexact |= (low & ((UINT64_C(1) << shift) - 1)) != 0;
    uint64_t high = big_limb(&big, first + 1) | big_limb(&big, first + 2) << 32;
    return high << (32 - shift) | low >> shift | big.inexact;
}

/* x * 2^twos * 5^fives, rounded down, with the lowest bit set if that lost anything. */
static inline uint64_t scale_to_odd(uint64_t x, int twos, int fives)
{
    if (fives < 0 || fives > 2 * IE_FIVES_IN_A_LIMB || twos >= 0 || twos <= -64)
        return scale_big(x, twos, fives);
    uint64_t y = (uint64_t)powers_of_five[fives / 2] * powers_of_five[fives - fives / 2];
    uint64_t middle = (x >> 32) * (uint32_t)y + ((uint64_t)(uint32_t)x * (uint32_t)y >> 32);
    uint64_t crossed = (uint32_t)x * (y >> 32) + (uint32_t)middle;
    uint64_t high = (x >> 32) * (y >> 32) + (middle >> 32) + (crossed >> 32);
    uint64_t low = x * y;
    return high << (64 + twos) | low >> -twos | (low << (64 + twos) != 0);
}

typedef struct ie_decimal {
    uint64_t digits;
    int exponent;
} ie_decimal;

/* For mantissa * 2^exponent. At a power of two, the neighbour below is half as far away. */
static inline ie_decimal shortest_decimal(uint64_t mantissa, int exponent, bool lopsided)
{
    /* floor(log10(the interval's width)), in fixed point and biased to keep the shift positive */
    int64_t scaled = (int64_t)exponent * 1262611 - (lopsided ? 524031 : 0);
    int k = (int)((scaled + ((int64_t)400 << 22)) >> 22) - 400;
    /* In quarters, so that the odd bit cannot be mistaken for a half. */
    uint64_t middle = scale_to_odd(4 * mantissa, exponent - k, -k);
    uint64_t lower = scale_to_odd(4 * mantissa - (lopsided ? 1 : 2), exponent - k, -k);
    uint64_t upper = scale_to_odd(4 * mantissa + 2, exponent - k, -k);
    uint64_t open = mantissa & 1; /* a midpoint reads back as the even neighbour */
    uint64_t least = (lower + open + 3) / 4;
    uint64_t most = (upper - open) / 4;

    ie_decimal result = {most / 10, k + 1};
    if (result.digits * 10 < least) {
        uint64_t nearest = (middle + 1 + (middle >> 2 & 1)) / 4;
        return (ie_decimal){nearest < least ? least : nearest, k};
    }
    for (; result.digits % 10000 == 0; result.exponent += 4)
        result.digits /= 10000;
    for (; result.digits % 10 == 0; result.exponent++)
        result.digits /= 10;
    return result;
}

/* Writes backwards from `end`, two digits at a time, and returns the start. */
static inline char *digits_ending_at(char *end, uint64_t value)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    for (; value >= 100; value /= 100)
        memcpy(end -= 2, pairs + value % 100 * 2, 2);
    memcpy(end - 2, pairs + value * 2, 2);
    return end - (value >= 10 ? 2 : 1);
}

/* Copying a fixed size is much faster than copying just the digits. */
enum { IE_DIGITS_ROOM = 24 };

char *ie_format_unsigned(char *out, uint64_t value)
{
    char room[2 * IE_DIGITS_ROOM] = {0};
    const char *digits = digits_ending_at(room + IE_DIGITS_ROOM, value);
    memcpy(out, digits, IE_DIGITS_ROOM);
    return out + (room + IE_DIGITS_ROOM - digits);
}

char *ie_format_signed(char *out, int64_t value)
{
    if (value < 0)
        *out++ = '-';
    return ie_format_unsigned(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

static char *spell_decimal(char *out, ie_decimal number)
{
    char room[2 * IE_DIGITS_ROOM];
    memset(room, '0', sizeof room);
    const char *digits = digits_ending_at(room + IE_DIGITS_ROOM, number.digits);
    int count = (int)(room + IE_DIGITS_ROOM - digits);
    int point = count + number.exponent;
    if (point <= 0 && point > -6) {
        memcpy(out, "0.00000", 8);
        memcpy(out + 2 - point, digits, IE_DIGITS_ROOM);
        return out + 2 - point + count;
    }
    memcpy(out, digits, IE_DIGITS_ROOM);
    if (point >= count && point <= 21)
        return out + point;
    bool scientific = point <= 0 || point > 21;
    int before = scientific ? 1 : point;
    out[before] = '.';
    memcpy(out + before + 1, digits + before, (size_t)(count - before));
    out += count + (count > 1);
    if (!scientific)
        return out;
    int power = point > 0 ? point - 1 : 1 - point;
    const char *power_digits = digits_ending_at(room + IE_DIGITS_ROOM, (uint64_t)power);
    *out++ = 'e';
    *out++ = point > 0 ? '+' : '-';
    while (power_digits < room + IE_DIGITS_ROOM)
        *out++ = *power_digits++;
    return out;
}

static char *put_word(char *out, const char *word)
{
    while (*word)
        *out++ = *word++;
    return out;
}

static inline char *format_bits(char *out, uint64_t bits, int fraction_bits, int exponent_bits)
{
    uint64_t hidden_bit = UINT64_C(1) << fraction_bits;
    uint64_t fraction = bits & (hidden_bit - 1);
    int all_ones = (1 << exponent_bits) - 1;
    int biased = (int)(bits >> fraction_bits) & all_ones;
    if (biased == 0 && fraction == 0)
        return put_word(out, "0");
    if (biased == all_ones && fraction)
        return put_word(out, "NaN");
    if (bits >> (fraction_bits + exponent_bits))
        *out++ = '-';
    if (biased == all_ones)
        return put_word(out, "Infinity");
    int exponent = (biased ? biased : 1) - all_ones / 2 - fraction_bits;
    uint64_t mantissa = biased ? hidden_bit | fraction : fraction;
    return spell_decimal(out, shortest_decimal(mantissa, exponent, fraction == 0 && biased > 1));
}

char *ie_format_double(char *out, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return format_bits(out, bits, 52, 11);
}

char *ie_format_float(char *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    /* The one float whose shortest text, 7.038531e-26, is its neighbour once read as a double. */
    if ((bits & 0x7fffffff) == 0x15ae43fd)
        return put_word(out, bits >> 31 ? "-7.0385307e-26" : "7.0385307e-26");
    return format_bits(out, bits, 23, 8);
}
