// A grid of 16-bit samples that is laid over the noise.
//
// Scene files store edits as their differences from it, so the heights that it gives are as fixed as the noise's.
#ifndef TERRAIN_MODEL_HEIGHTMAP_H
#define TERRAIN_MODEL_HEIGHTMAP_H

#include "base/memory.h"
#include "terrain/model/noise.h"
#include "tsuzura/terrain_edits.h"

// One block, which never changes once a heightmap holds it.
typedef struct heightmap_samples {
    uint32_t count[2]; // columns and rows
    uint16_t values[];
} heightmap_samples;

// It holds a reference to each of its blocks.
typedef struct heightmap {
    tsz_terrain_heightmap desc;
    const heightmap_samples *samples; // null if the terrain has none; the rest is then 0
    const double *border_sums;        // the integral of the samples along the border, once around
    const char *file;                 // that the samples were read from, or null
    uint16_t range[2];                // the least and the greatest sample
    double lowest;                    // the least and the greatest height
    double highest;
} heightmap;

tsz_status heightmap_check_size(owner *owner, uint32_t columns, uint32_t rows);
// Checks the size, and leaves the values to the caller.
tsz_status heightmap_make_samples(owner *owner, uint32_t columns, uint32_t rows, heightmap_samples **made);
// Makes a heightmap that shares `samples` and `file`. Either may be null.
tsz_status heightmap_create(owner *owner, const tsz_terrain_heightmap *desc, const heightmap_samples *samples,
                            const char *file, heightmap *made);
void heightmap_place(heightmap *map, const tsz_terrain_heightmap *desc);
// Makes `target` share the blocks of `source`, and drops those that it had.
void heightmap_assign(heightmap *target, const heightmap *source);

// Where its last sample lies along x, or along z.
static inline double heightmap_end(const heightmap *map, int axis)
{
    return map->desc.at[axis] + map->desc.spacing * (map->samples->count[axis] - 1);
}

static inline bool heightmap_is_alone(const heightmap *map)
{
    return map->samples && map->desc.alone;
}

// The heights of the noise with the heightmap over it.
void heightmap_fill(const heightmap *map, const fractal_noise *noise, const noise_grid *grid, float *heights,
                    size_t stride);

#endif
