// A rival in plain GL: one mesh, bent along every path on the CPU into one mapped buffer and drawn in one call.
#ifndef BENCH_BEAMS_CHAINS_H
#define BENCH_BEAMS_CHAINS_H

#include "bench/case.h"

// The mesh is one unit long, so this keeps its shape.
#define CHAIN_THICKNESS CROWD_TURN_LENGTH

// Loads the mesh that both contenders bend into the run's scene.
bool chain_load(bench_run *run, tsz_mesh *mesh);

extern const bench_contender chains_on_the_cpu;

#endif
