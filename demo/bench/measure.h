// Running a case: contenders take turns, so that whatever else the machine does slows all of them alike.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench/options.h"
#include "bench/results.h"

// Appends to `results->cases`, which has room. The current folder is a temporary one.
void measure_case(const bench_options *options, const bench_case *benchmark, bench_results *results);

// Whether the command line leaves this rival in.
bool rival_is_chosen(const bench_options *options, const bench_rival *rival);

#endif
