// A map's layers in the order in which they are drawn.
#ifndef BENCH_TILES_LAYERS_H
#define BENCH_TILES_LAYERS_H

#include "bench/case.h"

typedef struct shown_layer {
    uint32_t index;
    tsz_tilemap_layer desc;
} shown_layer;

// Lists those that can show something, for the caller to free. Returns null after bench_fail.
shown_layer *list_shown_layers(bench_run *run, tsz_tilemap map, uint32_t *count);

#endif
