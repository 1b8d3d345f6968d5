// A finished chunk: all that a renderer needs of it, in one block that never changes.
#ifndef TERRAIN_CHUNK_H
#define TERRAIN_CHUNK_H

#include "terrain/land.h"

// Level n keeps every 2^n-th row and column of vertices, and always the last. The coarsest is two triangles.
enum { LEVEL_LIMIT = 11 };
// Horizons are found toward +x and then at each eighth of a turn toward +z, over this many cells of the light grid.
enum { HORIZON_DIRECTIONS = 8, HORIZON_REACH = 24 };
// How many cells beyond a chunk its normals and curvatures depend on.
enum { SURFACE_APRON = 2 };

typedef struct light_sample {
    uint8_t horizons[HORIZON_DIRECTIONS]; // the sine of each one's elevation
    uint8_t openness;                     // the share of the sky that is seen
    uint8_t patch;
} light_sample;

typedef struct land_chunk {
    chunk_key key;
    struct land_chunk *next; // while the worker holds it
    float lowest;
    float highest;
    float errors[LEVEL_LIMIT]; // the farthest that each level lies above or below the full detail
    float *heights;
    uint8_t *surface; // for each vertex: the smooth normal's x, y and z, and the curvature
    light_sample *light;
} land_chunk;

// Free it with memory_release.
tsz_status chunk_make(owner *owner, const land *land, chunk_key key, land_chunk **made);

// The coarsest level of a resolution.
uint32_t chunk_top_level(uint32_t resolution);

#endif
