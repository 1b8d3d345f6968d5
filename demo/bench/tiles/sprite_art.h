// The pictures of a map's sprites, as LÖVE gets them: premultiplied, with a rim of one texel that repeats the edge.
#ifndef BENCH_TILES_SPRITE_ART_H
#define BENCH_TILES_SPRITE_ART_H

#include "bench/case.h"

// Writes one frame of a tile, at `size`, which is the tile's own. An autotile has the stored shape of `cell`, or else
// the shape for `joins`: a mask of its neighbours, as in a blob's `sheet`, or of a dual tile's corners.
// Autotiles are drawn by the plugin and read back, so nothing else in the run's scene may be visible.
bool write_sprite_art(bench_run *run, FILE *file, const tsz_tile *tile, uint32_t frame, tsz_cell cell, uint32_t joins);

// The column and row of each neighbour, by its bit in `joins`.
extern const int32_t neighbour_offsets[8][2];

#endif
