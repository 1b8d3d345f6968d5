// A finished chunk: all that a renderer needs of it, in one block that never changes.
#ifndef TERRAIN_MODEL_CHUNK_H
#define TERRAIN_MODEL_CHUNK_H

#include "terrain/model/height_field.h"
#include "terrain/model/lod.h"

// Horizons are found toward +x and then at each eighth of a turn toward +z, over this many cells of the light grid.
enum { HORIZON_DIRECTIONS = 8, HORIZON_REACH = 24 };
// How many cells beyond a chunk its normals and curvatures depend on.
enum { SURFACE_APRON = 2 };

typedef struct light_sample {
    uint8_t horizons[HORIZON_DIRECTIONS]; // the sine of each one's elevation
    uint8_t openness;                     // the share of the sky that is seen
    uint8_t variation;
} light_sample;

typedef struct terrain_chunk {
    chunk_key key;
    struct terrain_chunk *next; // while the worker holds it
    float lowest;
    float highest;
    lod_patch *patches;
    float *heights;
    uint8_t *surface; // for each vertex: the smooth normal's x, y and z, and the curvature
    light_sample *light;
} terrain_chunk;

// Free it with memory_release.
tsz_status chunk_make(owner *owner, const height_field *field, chunk_key key, terrain_chunk **made);

#endif
