// A natural merge sort. The points of an outline rise and fall in long runs, so it needs only a few passes.
#include "base/point_sort.h"

#include <string.h>

// Returns the end of the run that starts at `first`, which it turns round if it falls.
static size_t take_run(indexed_point *points, size_t first, size_t count)
{
    size_t end = first + 1;
    bool falls = end < count && xy_precedes(points[end].at, points[first].at);
    while (end < count && xy_precedes(points[end].at, points[end - 1].at) == falls) {
        end++;
    }
    for (size_t low = first, high = end - 1; falls && low < high; low++, high--) {
        indexed_point swapped = points[low];
        points[low] = points[high];
        points[high] = swapped;
    }
    return end;
}

static void merge(const indexed_point *first, const indexed_point *middle, const indexed_point *end, indexed_point *out)
{
    const indexed_point *second = middle;
    while (first < middle && second < end) {
        *out++ = xy_precedes(second->at, first->at) ? *second++ : *first++;
    }
    memcpy(out, first, (size_t)(middle - first) * sizeof *out);
    memcpy(out + (middle - first), second, (size_t)(end - second) * sizeof *out);
}

tsz_status point_sort(owner *owner, indexed_point_array *points)
{
    size_t count = points->count;
    if (count < 2) {
        return TSZ_OK;
    }
    indexed_point *spare = memory_uninitialized(owner, count, sizeof *spare);
    size_t *ends = spare ? memory_uninitialized(owner, count / 2 + 1, sizeof *ends) : NULL;
    if (!ends) {
        memory_release(spare);
        return TSZ_OUT_OF_MEMORY;
    }
    size_t runs = 0;
    for (size_t first = 0; first < count; runs++) {
        first = ends[runs] = take_run(points->items, first, count);
    }
    for (; runs > 1; runs = (runs + 1) / 2) {
        indexed_point *from = points->items;
        for (size_t i = 0, first = 0; i < runs; i += 2) {
            size_t end = ends[i + 1 < runs ? i + 1 : i];
            merge(from + first, from + ends[i], from + end, spare + first);
            first = ends[i / 2] = end;
        }
        *points = (indexed_point_array){spare, count, count};
        spare = from;
    }
    memory_release(spare);
    memory_release(ends);
    return TSZ_OK;
}
