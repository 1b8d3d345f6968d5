// A layer's "painted": runs of cells over those that its file, its fill or its rows give.
#ifndef TILEMAP_FILE_PAINTED_H
#define TILEMAP_FILE_PAINTED_H

#include "tilemap/file/item.h"

// Applies the "painted" of `at`, if it has one, to a layer that has an origin.
tsz_status read_painted(map_reader *reader, const node *at, uint32_t layer);
// Applies one string of cells. `place` is its key, or null for one of a layer's rows.
tsz_status read_run(map_reader *reader, const node *at, uint32_t layer, bool keys, const int32_t start[2],
                    const char *place);

// What lies under a layer's paint.
typedef enum paint_base {
    OVER_ORIGIN, // the cells that its origin has recorded
    OVER_NOTHING,
    OVER_ITSELF, // its rows say all, and only cells whose place is gone are left to write
} paint_base;

void write_painted(map_writer *output, json_object *target, const map_layer *layer, paint_base base);

#endif
