/* The project's own trigonometry, since libm's bits differ between platforms. */
#include "tool/run/player.h"

/* The Taylor series that starts at x^first, over that term. Within 45 degrees, nine terms do. */
static double series(double x, int first)
{
    double sum = 1;
    for (int n = first + 16; n > first; n -= 2)
        sum = 1 - ie_mul(x * x / (n * (n - 1)), sum);
    return sum;
}

turn turn_of(double degrees)
{
    static const double radians_a_degree = 0x1.1df46a2529d39p-6;
    double quarters = round(degrees / 90);
    double x = (degrees - ie_mul(quarters, 90)) * radians_a_degree;
    turn result = {series(x, 0), x * series(x, 1)};
    for (uint64_t left = (uint64_t)(int64_t)quarters % 4; left > 0; left--)
        result = (turn){-result.sin, result.cos};
    return result;
}

ie_vector turned(ie_vector vector, up_axis up, double degrees)
{
    turn by = turn_of(degrees);
    double *from = up == UP_Z ? &vector.x : &vector.z;
    double *toward = up == UP_Z ? &vector.y : &vector.x;
    double along = *from, across = *toward;
    *from = ie_mul(along, by.cos) - ie_mul(across, by.sin);
    *toward = ie_mul(along, by.sin) + ie_mul(across, by.cos);
    return vector;
}
