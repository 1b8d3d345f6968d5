// From the times of single steps to a median and a spread.
#ifndef BENCH_STATISTICS_H
#define BENCH_STATISTICS_H

#include <stddef.h>

#include "bench/results.h"

typedef struct samples {
    step_times *times;
    double *sorted; // Room to work in.
    size_t count;
    double total_ms;
} samples;

bool samples_add(samples *taken, const step_times *times, size_t count);

// Of the member of step_times at `offset`, divided by `repeats`. There must be a sample.
timing samples_summarise(samples *taken, size_t offset, double repeats);

void samples_free(samples *taken);

#endif
