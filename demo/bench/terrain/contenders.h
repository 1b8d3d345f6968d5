// The terrain cases' workload and contenders.
#ifndef BENCH_TERRAIN_CONTENDERS_H
#define BENCH_TERRAIN_CONTENDERS_H

#include "bench/case.h"

enum {
    LAND_OCTAVES = 5,
    LAND_WAVELENGTH = 200,
    LAND_HEIGHT = 40,
    LAND_CELLS = 64, // Along a chunk, of one unit each.
    LAND_CHUNK_POINTS = (LAND_CELLS + 1) * (LAND_CELLS + 1),
    NOISE_CHUNKS = 32, // In a step.
    WALK_FRAMES = 600,
};

// Adds the terrain to the run's scene.
bool land_create(bench_run *run, double view_distance, float pixel_error, tsz_terrain *terrain);

// Between two frames of the walk.
void land_walk_pause(bench_run *run, uint32_t step);

extern const bench_contender land_noise_ours;
extern const bench_contender land_noise_stb;
extern const bench_contender land_frame_ours;
extern const bench_contender land_frame_full;
extern const bench_contender land_walk_ours;

#endif
