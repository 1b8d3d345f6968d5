// A terrain's chunks on the GPU: each has the same place in three array textures.
#ifndef RENDER_TERRAIN_ATLAS_H
#define RENDER_TERRAIN_ATLAS_H

#include "gl/storage.h"
#include "terrain/chunk.h"

typedef struct chunk_atlas {
    chunk_table chunks; // of land_chunk. `number` is one more than its place, or 0; `stale` until it is uploaded
    bool changed;
    uint32_t resolution;
    uint32_t light_resolution;
    size_t expected; // chunks

    gl_texture heights;
    gl_texture surfaces;
    gl_texture lights;
    uint32_t columns; // places along each side of a layer
    uint32_t capacity;
    uint32_array free_places;
    uint32_t horizon; // the first of the two directions that `lights` holds
} chunk_atlas;

// Takes references to the chunks that are new, and drops those that are gone. No GL.
tsz_status atlas_follow(owner *owner, chunk_atlas *atlas, const land *land, const chunk_table *loaded);
tsz_status atlas_upload(gl_device *device, chunk_atlas *atlas, uint32_t horizon);
// The column, row and layer of an uploaded chunk.
void atlas_locate(const chunk_atlas *atlas, const chunk_slot *slot, uint32_t place[3]);
void atlas_free(gl_device *device, chunk_atlas *atlas);

#endif
