#include "bench/statistics.h"

#include <stdlib.h>
#include <string.h>

bool samples_add(samples *taken, const step_times *times, size_t count)
{
    size_t total = taken->count + count;
    step_times *more_times = realloc(taken->times, total * sizeof *more_times);
    taken->times = more_times ? more_times : taken->times;
    double *more_sorted = realloc(taken->sorted, total * sizeof *more_sorted);
    taken->sorted = more_sorted ? more_sorted : taken->sorted;
    if (!more_times || !more_sorted) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        taken->times[taken->count++] = times[i];
        taken->total_ms += times[i].frame_ms;
    }
    return true;
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double quantile(const samples *taken, double share)
{
    double place = share * (double)(taken->count - 1);
    size_t below = (size_t)place;
    size_t above = below + (below + 1 < taken->count);
    return taken->sorted[below] + (place - (double)below) * (taken->sorted[above] - taken->sorted[below]);
}

timing samples_summarise(samples *taken, size_t offset, double repeats)
{
    for (size_t i = 0; i < taken->count; i++) {
        memcpy(&taken->sorted[i], (const char *)&taken->times[i] + offset, sizeof(double));
    }
    qsort(taken->sorted, taken->count, sizeof(double), compare_numbers);
    double median = quantile(taken, 0.5);
    return (timing){
        .median_ms = median / repeats,
        .spread = median > 0 ? 0.5 * (quantile(taken, 0.75) - quantile(taken, 0.25)) / median : 0,
        .worst_ms = quantile(taken, 1) / repeats,
    };
}

void samples_free(samples *taken)
{
    free(taken->times);
    free(taken->sorted);
    *taken = (samples){0};
}
