// The one source of heights: the noise, and over it the chunks that the game supplied. Drawing and queries both read
// it, in the terrain's own coordinates, and any number of threads may do so at once.
#ifndef TERRAIN_MODEL_HEIGHT_FIELD_H
#define TERRAIN_MODEL_HEIGHT_FIELD_H

#include "terrain/model/chunk_table.h"
#include "terrain/model/noise.h"

// A double still resolves 2e-6 units there.
#define TERRAIN_RANGE 1e10
#define TERRAIN_HEIGHT_LIMIT 1e6
enum { HORIZON_RESOLUTION_LIMIT = 64 };

typedef struct height_field {
    fractal_noise noise;
    fractal_noise variation; // from -1 to 1; it only varies the colours
    uint32_t seed;
    double chunk_size;
    uint32_t resolution;
    uint32_t horizon_resolution; // cells along a chunk in the coarser grid of its horizons
    chunk_table supplied;        // of floats
    double supplied_extent;      // no supplied height has a greater magnitude
    uint64_t supplied_revision;  // rises when `supplied` changes
} height_field;

// Keeps the supplied chunks.
void height_field_configure(height_field *field, const tsz_terrain_desc *desc);
// For a renderer, which reads heights without the scene's lock. The two share the supplied chunks' blocks.
tsz_status height_field_copy(owner *owner, height_field *copy, const height_field *field);
// Whether two descriptions give the same chunks.
bool height_field_is_same(const tsz_terrain_desc *a, const tsz_terrain_desc *b);

// The heights of a grid whose `length` is the chunk size. Where its `divisions` is not the resolution, a supplied
// chunk gives those of nearby vertices.
void height_field_fill(const height_field *field, const noise_grid *grid, float *heights, size_t stride);
// The grid of a chunk, and of `apron` more points on each side.
noise_grid height_field_chunk_grid(const height_field *field, chunk_key key, uint32_t divisions, uint32_t apron);

typedef struct chunk_range {
    chunk_key first;
    chunk_key last;
} chunk_range;

// The chunks that have a point within `margin` cells of a grid, on their borders too.
chunk_range height_field_touched_chunks(const noise_grid *grid, uint32_t margin);
chunk_key height_field_find_chunk(const height_field *field, double x, double z);
tsz_status height_field_check_position(owner *owner, double x, double z);
tsz_status height_field_check_chunk(owner *owner, const height_field *field, chunk_key key);

static inline size_t height_field_chunk_vertices(const height_field *field)
{
    return (size_t)(field->resolution + 1) * (field->resolution + 1);
}

static inline int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

#endif
