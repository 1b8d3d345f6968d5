// The contenders of the tile cases. Their workload is a tile_workload.
#ifndef BENCH_TILES_CONTENDERS_H
#define BENCH_TILES_CONTENDERS_H

#include "bench/case.h"

extern const bench_contender tiles_ours;
extern const bench_contender tiles_nearest; // Ours without the workload's filter.
extern const bench_contender tiles_still;   // Ours without its animation.
extern const bench_contender tiles_loader;
extern const bench_contender tiles_quads;
extern const bench_contender tiles_floor;

// The cases' `prepare`: what LÖVE and Godot read, and the map for the loader.
bool write_peer_files(const void *workload);
bool write_tiled_map(const void *workload);

// The `advance` of the loader's cases.
void unload_map(bench_run *run, uint32_t step);

#endif
