#include "commands/plot/chart.h"

enum { POINTS_A_SLICE = 3 };

static int slice_of(double along)
{
    return (int)(along * POLYLINE_SLICES);
}

static bool is_between(float value, float a, float b)
{
    return (a <= value && value <= b) || (b <= value && value <= a);
}

/* Of three points, drops the middling one, which leaves the lowest and the highest in order. */
static void keep_extremes(polyline_point three[POINTS_A_SLICE])
{
    if (is_between(three[2].value, three[0].value, three[1].value))
        return;
    if (!is_between(three[1].value, three[0].value, three[2].value)) {
        three[1].begins = three[0].begins;
        three[0] = three[1];
    }
    three[1] = three[2];
}

void polyline_add(polyline *polyline, double along, float value)
{
    if (!(value >= 0 && value <= 1)) {
        polyline->joined = false;
        return;
    }
    size_t count = polyline->points.count;
    bool shares_slice =
        count && slice_of(polyline->points.items[count - 1].along) == slice_of(along);
    if (!shares_slice) {
        polyline->slice_start = count;
    } else if (count - polyline->slice_start == POINTS_A_SLICE) {
        keep_extremes(&polyline->points.items[polyline->slice_start]);
        polyline->points.count--;
    }
    APPEND(polyline->points) = (polyline_point){along, value, !polyline->joined && !shares_slice};
    polyline->joined = true;
}

polyline polyline_in_common(const polyline *a, const polyline *b)
{
    polyline common = {0};
    size_t place = 0;
    EACH (const polyline_point, point, a->points) {
        while (place + 1 < b->points.count && b->points.items[place].along < point->along)
            place++;
        const polyline_point *other = b->points.count ? &b->points.items[place] : NULL;
        bool is_shared = other && other->along == point->along && other->value == point->value;
        if (is_shared)
            APPEND(common.points) = (polyline_point){
                point->along, point->value, point->begins || other->begins || !common.joined};
        common.joined = is_shared;
    }
    return common;
}

bool polylines_agree(const polyline *a, const polyline *b)
{
    for (size_t i = 0; a->points.count == b->points.count && i < a->points.count; i++) {
        const polyline_point *p = &a->points.items[i], *q = &b->points.items[i];
        if (p->along != q->along || p->value != q->value || p->begins != q->begins)
            return false;
    }
    return a->points.count == b->points.count;
}
