// The contenders of the tile cases.
#ifndef BENCH_TILES_CONTENDERS_H
#define BENCH_TILES_CONTENDERS_H

#include "bench/tiles/maps.h"
#include "bench/tiles/views.h"

// Drivers may round a sample that lies on the border of two texels either way.
#define SAME_PIXELS 0.0001
// Art that overlaps from one of a rival's chunks into the next may be out of order, and its filter is another.
#define SAME_BLOCKS 0.05

typedef struct tile_workload {
    const map_source *map;
    map_view view;
    bool edits; // The world's cells change.
    bool notes_memory;
} tile_workload;

extern const bench_contender tiles_ours;
extern const bench_contender tiles_still; // Ours on the world without its animation.
extern const bench_contender tiles_love;
extern const bench_contender tiles_quads;
extern const bench_contender tiles_floor;
extern const bench_contender tiles_loader;
extern const bench_contender tiles_inflater;

// The cases' `prepare`.
extern const bench_contender tiles_love_files;
extern const bench_contender tiles_engine_files; // The world, for LÖVE and Godot.
extern const bench_contender tiles_tiled_file;

// The `advance` of the loader's case.
void unload_map(bench_run *run, uint32_t step);

// Our side of the world's edits, and the notes on its memory, which draw with the run's view.
bool edit_world(bench_run *run, tsz_tilemap map, uint32_t step);
void note_world_memory(bench_run *run, tsz_tilemap map);

#endif
