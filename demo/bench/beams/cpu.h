// A rival in plain GL: every ribbon of every beam, expanded on the CPU into one mapped buffer and drawn in one call.
// The run's input is a crowd.
#ifndef BENCH_BEAMS_CPU_H
#define BENCH_BEAMS_CPU_H

#include "bench/case.h"

extern const bench_contender beams_on_the_cpu;

#endif
