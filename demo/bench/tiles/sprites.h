// Turning any tile map into what a careful LÖVE game would keep of it.
#ifndef BENCH_TILES_SPRITES_H
#define BENCH_TILES_SPRITES_H

#include "bench/tiles/maps.h"

// Writes the files of sprite_file.h. It hides the map.
bool write_map_as_sprites(bench_run *run, const placed_map *placed, const char *name);

#endif
