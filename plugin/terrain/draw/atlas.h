// A terrain's chunks on the GPU: each has the same place in three array textures.
#ifndef TERRAIN_DRAW_ATLAS_H
#define TERRAIN_DRAW_ATLAS_H

#include "gl/storage.h"
#include "terrain/model/chunk.h"

// Toward least x, least z, greatest x and greatest z.
enum { CHUNK_SIDES = 4 };

// What each frame reads of an uploaded chunk, side by side: the chunks themselves are a page apart.
typedef struct atlas_slot {
    const terrain_chunk *chunk; // null in a free place
    chunk_key key;
    float lowest;
    float highest;
    uint32_t beside[CHUNK_SIDES]; // one more than each neighbour's place, or 0
} atlas_slot;

typedef struct chunk_atlas {
    chunk_table chunks; // of terrain_chunk. `number` is one more than its place, or 0; `dirty` until it is uploaded
    bool changed;
    uint64_t revision; // rises with each upload
    uint32_t resolution;
    uint32_t light_resolution;
    size_t expected; // chunks

    gl_texture heights;
    gl_texture surfaces;
    gl_texture lights;
    uint32_t columns; // places along each side of a layer
    ARRAY(atlas_slot) slots;
    uint32_array free_slots;
    uint32_t horizon; // the first of the two directions that `lights` holds
} chunk_atlas;

// Takes references to the chunks that are new, and drops those that are gone. No GL.
tsz_status atlas_follow(owner *owner, chunk_atlas *atlas, const height_field *field, const chunk_table *loaded);
tsz_status atlas_upload(gl_device *device, chunk_atlas *atlas, uint32_t horizon);
// The column, row and layer of a place.
void atlas_locate(const chunk_atlas *atlas, uint32_t index, uint32_t place[3]);
void atlas_free(gl_device *device, chunk_atlas *atlas);

#endif
