#include "lib/common/sort.h"

static void sift_down(uint32_t *heap, size_t at, size_t count, ie_precedes *precedes,
                      const void *context)
{
    uint32_t sinking = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && precedes(context, heap[child], heap[child + 1]))
            child++;
        if (!precedes(context, sinking, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

void ie_sort_indices(uint32_t *order, size_t count, ie_precedes *precedes, const void *context)
{
    bool sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        sorted = sorted && (i == 0 || !precedes(context, i, i - 1));
    }
    if (sorted)
        return;
    for (size_t at = count / 2; at-- > 0;)
        sift_down(order, at, count, precedes, context);
    while (--count > 0) {
        uint32_t last = order[count];
        order[count] = order[0];
        order[0] = last;
        sift_down(order, 0, count, precedes, context);
    }
}
