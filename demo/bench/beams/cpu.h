// A rival in plain GL: every ribbon of every beam, expanded on the CPU into one mapped buffer and drawn in one call,
// and likewise every halo. The run's input is a crowd, and its workload a beam_workload.
#ifndef BENCH_BEAMS_CPU_H
#define BENCH_BEAMS_CPU_H

#include "bench/case.h"

// How far a halo reaches past the edge of its strand: as many widths as in the plugin's default material.
#define GLOW_WIDTH (2.5f * CROWD_WIDTH)

typedef struct beam_workload {
    uint32_t count;
    bool navmesh;
    bool chains;
    float zoom;
    float intensity;
    float glow;
    uint32_t segments;       // To a turn. 0 is the default, which leaves the detail to the plugin.
    uint32_t rival_segments; // A multiple of 8.
} beam_workload;

extern const bench_contender beams_on_the_cpu;

#endif
