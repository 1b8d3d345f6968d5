// A renderer's copy of a tileset. It gives each cell value its quad and its pictures, and bakes only the tiles that
// maps use.
#ifndef TILEMAP_DRAW_TILESET_MIRROR_H
#define TILEMAP_DRAW_TILESET_MIRROR_H

#include "render/atlas.h"
#include "render/view_cache.h"
#include "tilemap/model/tileset.h"

// The frame that all tiles of one timing show, as of the last question.
typedef struct timing_state {
    time_span span;
    uint32_t frame;
    bool known;
} timing_state;

typedef struct tileset_mirror {
    ARRAY(const tile *) tiles;
    uint32_t tile_size[2];
    uint64_t art_revision;
    bool stale;          // all that follows is of other art
    uint64_t generation; // rises when the numbers of pictures lose their meaning

    atlas atlas;
    hash_map first_pictures; // by tile and stored shape, from 1
    ARRAY(timing_state) timings;
} tileset_mirror;

xy_box tile_quad_box(const tile_quad *quad);

tsz_status tileset_mirror_copy(owner *owner, tileset_mirror *mirror, const tileset *set);
// Call it before maps ask for pictures, and update the atlas after.
void tileset_mirror_begin_upload(gl_device *device, tileset_mirror *mirror);
void tileset_mirror_free(gl_device *device, tileset_mirror *mirror);

// A cell's tile, or null. `mirror` may be null.
const tile *tileset_mirror_tile(const tileset_mirror *mirror, uint32_t value);
bool tile_has_art(const tile *tile);

// From the bottom left corner of the cell.
tile_quad tileset_mirror_quad(const tileset_mirror *mirror, const tile *tile, uint32_t value);
// For a value whose tile has art. Frame f of shape s is picture first + s * frames + f; a value that is not automatic
// has only shape 0.
tsz_status tileset_mirror_find_pictures(owner *owner, tileset_mirror *mirror, uint32_t value, uint32_t *first);
// For an animated tile that has pictures.
const timing_state *tileset_mirror_timing(tileset_mirror *mirror, const tile *tile, double time);

#endif
