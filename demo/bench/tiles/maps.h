// Where the tile cases' maps come from.
#ifndef BENCH_TILES_MAPS_H
#define BENCH_TILES_MAPS_H

#include "bench/case.h"

enum { OWN_MAP_COUNT = 5 };

typedef struct placed_map {
    tsz_tilemap map;
    double middle[2]; // What the camera moves about.
} placed_map;

typedef struct map_source {
    const char *name;
    const char *file_name; // Starts the names of the files that LÖVE reads it from.
    const char *summary;
    // Adds the map to the run's scene, so that the world's coordinates are its texels, with y down.
    bool (*make)(bench_run *run, const struct map_source *source, placed_map *made);
    const void *recipe;
} map_source;

// Turns the scene's y axis down, and finds the map's middle.
bool map_place(bench_run *run, placed_map *placed);

extern const map_source own_maps[OWN_MAP_COUNT];
extern const map_source world_map; // See world.h.
extern const map_source world_map_with_water;

#endif
