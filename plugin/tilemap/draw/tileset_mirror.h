// A renderer's copy of a tileset. It turns a cell's value into the number that an index texture holds, and bakes only
// the tiles that maps use. There are two numberings, in both of which 0 shows nothing:
// - Slots, for the one-pass shader: pictures of one size, with their flips baked. Shape s has its frame f at
//   first + s * frames + f.
// - Quads, for the sprite shader: two records each. The first holds the quad's two edges. The second holds its corner,
//   from the bottom left of the cell, then the picture of its first frame and its timing. Shape s is at first + s.
#ifndef TILEMAP_DRAW_TILESET_MIRROR_H
#define TILEMAP_DRAW_TILESET_MIRROR_H

#include "tilemap/draw/atlas.h"
#include "tilemap/model/tileset.h"

enum { INDEX_LIMIT = 65536, FRAMES_IN_A_VECTOR = 8, FRAME_VECTORS = 128, SLOT_TIMING_ROW = 256 };

typedef struct tileset_mirror {
    ARRAY(const tile *) tiles;
    uint32_t tile_size[2];
    uint64_t art_revision;
    bool stale;          // all that follows is of other art
    uint64_t generation; // rises when slots and quads lose their meaning

    atlas slots;
    hash_map slot_of_value;
    ARRAY(uint16_t) slot_timings;
    table_texture slot_timing_table;

    atlas sprites;
    hash_map picture_of_shape; // from 1
    hash_map quad_of_value;
    float_array quads;
    table_texture quad_table;

    ARRAY(const tile *) timings; // a tile in use for each, or null
} tileset_mirror;

// Where a sprite lies: `corner` plus any part of each edge.
typedef struct sprite_quad {
    double edges[2][2];
    double corner[2];
} sprite_quad;

// Low and high ends along x and y.
typedef struct extent {
    double low[2];
    double high[2];
} extent;

extent extent_empty(void);
void extent_add_quad(extent *grown, const sprite_quad *quad);

tsz_status tileset_mirror_copy(owner *owner, tileset_mirror *mirror, const tileset *set);
// Call it before maps ask for numbers, and tileset_mirror_update after.
void tileset_mirror_begin_update(gl_device *device, tileset_mirror *mirror);
tsz_status tileset_mirror_update(render_context *context, tileset_mirror *mirror);
void tileset_mirror_free(gl_device *device, tileset_mirror *mirror);

// A cell's tile, or null. `mirror` may be null.
const tile *tileset_mirror_tile(const tileset_mirror *mirror, uint32_t value);
bool tileset_mirror_has_art(const tile *tile);
// Whether the cell's neighbours choose its shape.
bool tileset_mirror_is_automatic(const tile *tile, uint32_t value);
// Whether the cell fills a slot exactly.
bool tileset_mirror_fit_slot(const tileset_mirror *mirror, const tile *tile, uint32_t value);
sprite_quad tileset_mirror_quad(const tileset_mirror *mirror, const tile *tile, uint32_t value);

// Each takes a value whose tile has art. Where slots have run out, `first` gets 0.
tsz_status tileset_mirror_find_slots(owner *owner, tileset_mirror *mirror, uint32_t value, uint32_t *first);
tsz_status tileset_mirror_find_quads(owner *owner, tileset_mirror *mirror, uint32_t value, uint32_t *first);
// Appends the two records of a sprite that stands alone.
tsz_status tileset_mirror_add_sprite(owner *owner, tileset_mirror *mirror, uint32_t value, const sprite_quad *quad,
                                     float_array *records);

// The `frames` of shaders/tilemap/lookup.glsl. Returns how many vectors count.
int32_t tileset_mirror_frames(const tileset_mirror *mirror, double time, uint32_t frames[FRAME_VECTORS * 4]);

#endif
