#include "commands/plot/plot.h"

enum { POINTS_A_SLICE = 3 };

static int slice_of(double along)
{
    return (int)(along * CURVE_SLICES);
}

static bool is_between(float value, float a, float b)
{
    return (a <= value && value <= b) || (b <= value && value <= a);
}

/* Of three points, drops the middling one, which leaves the lowest and the highest in order. */
static void keep_extremes(curve_point three[POINTS_A_SLICE])
{
    if (is_between(three[2].value, three[0].value, three[1].value))
        return;
    if (!is_between(three[1].value, three[0].value, three[2].value)) {
        three[1].begins = three[0].begins;
        three[0] = three[1];
    }
    three[1] = three[2];
}

void curve_add(curve *curve, double along, float value)
{
    if (!(value >= 0 && value <= 1)) {
        curve_break(curve);
        return;
    }
    size_t count = curve->points.count;
    bool shares_slice = count && slice_of(curve->points.items[count - 1].along) == slice_of(along);
    if (!shares_slice) {
        curve->slice_start = count;
    } else if (count - curve->slice_start == POINTS_A_SLICE) {
        keep_extremes(&curve->points.items[curve->slice_start]);
        curve->points.count--;
    }
    APPEND(curve->points) = (curve_point){along, value, !curve->joined && !shares_slice};
    curve->joined = true;
}

void curve_break(curve *curve)
{
    curve->joined = false;
}

curve curve_in_common(const curve *a, const curve *b)
{
    curve common = {0};
    size_t place = 0;
    EACH (const curve_point, point, a->points) {
        while (place + 1 < b->points.count && b->points.items[place].along < point->along)
            place++;
        const curve_point *other = b->points.count ? &b->points.items[place] : NULL;
        bool is_shared = other && other->along == point->along && other->value == point->value;
        if (is_shared)
            APPEND(common.points) = (curve_point){point->along, point->value,
                                                  point->begins || other->begins || !common.joined};
        common.joined = is_shared;
    }
    return common;
}

bool curves_agree(const curve *a, const curve *b)
{
    for (size_t i = 0; a->points.count == b->points.count && i < a->points.count; i++) {
        const curve_point *p = &a->points.items[i], *q = &b->points.items[i];
        if (p->along != q->along || p->value != q->value || p->begins != q->begins)
            return false;
    }
    return a->points.count == b->points.count;
}
