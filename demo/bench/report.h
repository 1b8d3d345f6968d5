// Printing what was measured.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdio.h>

#include "bench/results.h"

// `in_detail` adds the times, work and memory of each contender.
void report_tables(FILE *output, const bench_results *results, bool in_detail);
void report_json(FILE *output, const bench_results *results);

// A line for each contender that is missing or has failed, after `lead`.
void report_absences(FILE *output, const char *lead, const case_result *result);

#endif
