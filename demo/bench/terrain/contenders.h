// The terrain cases' workload and contenders.
#ifndef BENCH_TERRAIN_CONTENDERS_H
#define BENCH_TERRAIN_CONTENDERS_H

#include "bench/case.h"
#include "bench/terrain/hills.h"

enum {
    NOISE_CHUNKS = 32, // In a step.
    WALK_FRAMES = 600,
    FOREST_TREES = 100000,
};

// Its area grows with the run's scale.
tsz_terrain_desc hills_desc(const bench_run *run);
// Adds that terrain to the run's scene.
bool hills_create(bench_run *run, tsz_terrain *terrain);

// Stands FOREST_TREES trees within the view distance of the hills, with default settings.
bool trees_plant(bench_run *run, tsz_terrain terrain);

// Between two frames of the walk.
void terrain_walk_pause(bench_run *run, uint32_t step);

extern const bench_contender terrain_noise_ours;
extern const bench_contender terrain_noise_stb;
extern const bench_contender terrain_frame_ours;
extern const bench_contender terrain_frame_file; // The `prepare` that writes HILLS_FILE.
extern const bench_contender terrain_horizon_ours;
extern const bench_contender terrain_horizon_near;
extern const bench_contender terrain_walk_ours;
extern const bench_contender terrain_forest_ours;
extern const bench_contender terrain_forest_bare;

#endif
