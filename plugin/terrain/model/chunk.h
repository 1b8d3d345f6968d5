// A finished chunk: all that a renderer needs of it, in one block that never changes.
#ifndef TERRAIN_MODEL_CHUNK_H
#define TERRAIN_MODEL_CHUNK_H

#include "terrain/model/lod.h"
#include "terrain/model/tier.h"

// How many cells beyond a chunk its normals and curvatures depend on.
enum { SURFACE_APRON = 2 };

// All that shading needs of a vertex and that does not depend on the sun, so that a pixel reads it at once.
typedef struct surface_texel {
    // The smooth normal's x and z on an octahedron (Cigolle and others, "A Survey of Efficient Representations for
    // Independent Unit Vectors", 2014).
    uint8_t normal[2];
    uint8_t variation; // broad noise and curvature, which tint the ground and move the layers' edges
    uint8_t ambient;   // how much light of the sky arrives
} surface_texel;

typedef struct terrain_chunk {
    chunk_key key;
    struct terrain_chunk *next; // while the worker holds it
    bool has_stale_light;       // likewise: an edit nearby came after it
    uint32_t tier;
    float lowest;
    float highest;
    lod_patch *patches;
    float *heights;
    surface_texel *surface;
} terrain_chunk;

size_t chunk_bytes(uint32_t resolution);
// Free it with memory_release.
tsz_status chunk_make(owner *owner, const height_field *field, uint32_t tier, chunk_key key, terrain_chunk **made);

#endif
