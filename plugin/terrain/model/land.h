// The one source of heights: the noise, and over it the chunks that the game supplied. Drawing and queries both read
// it, in the terrain's own coordinates, and any number of threads may do so at once.
#ifndef TERRAIN_MODEL_LAND_H
#define TERRAIN_MODEL_LAND_H

#include "terrain/model/chunk_table.h"
#include "terrain/model/noise.h"

// A double still resolves 2e-6 units there.
#define LAND_RANGE 1e10
#define LAND_HEIGHT_LIMIT 1e6
enum { LIGHT_RESOLUTION_LIMIT = 64 };

typedef struct land {
    fractal_noise noise;
    fractal_noise patches; // from -1 to 1; it only varies the colours
    uint32_t seed;
    double chunk_size;
    uint32_t resolution;
    uint32_t light_resolution; // cells along a chunk in the coarser grid of its horizons
    chunk_table supplied;      // of floats
    double supplied_extent;    // no supplied height has a greater magnitude
} land;

// Keeps the supplied chunks.
void land_configure(land *land, const tsz_terrain_desc *desc);
// Whether two descriptions give the same chunks.
bool land_is_same(const tsz_terrain_desc *a, const tsz_terrain_desc *b);

// The heights of a grid whose `length` is the chunk size. Where its `divisions` is not the resolution, a supplied
// chunk gives those of nearby vertices.
void land_fill(const land *land, const noise_grid *grid, float *heights, size_t stride);
// The grid of a chunk, and of `apron` more points on each side.
noise_grid land_chunk_grid(const land *land, chunk_key key, uint32_t divisions, uint32_t apron);

chunk_key land_find_chunk(const land *land, double x, double z);
tsz_status land_check_position(owner *owner, double x, double z);
tsz_status land_check_chunk(owner *owner, const land *land, chunk_key key);

static inline size_t land_chunk_vertices(const land *land)
{
    return (size_t)(land->resolution + 1) * (land->resolution + 1);
}

static inline int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

#endif
