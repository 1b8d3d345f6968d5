// tsuzura-bench as a contender's process.
#ifndef BENCH_SERVE_H
#define BENCH_SERVE_H

#include "bench/case.h"

// Takes the contender's turns until the harness has no more.
bool serve(const bench_case *benchmark, const bench_contender *contender, uint32_t scale, bool es);

#endif
