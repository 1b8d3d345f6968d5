// The climate, the paint and the holes of an atlas's chunks, in one array texture that a terrain without them lacks.
//
// Its first layers have a tile for each slot of the atlas: the moisture and the temperature on a coarse grid, and in
// every texel two bytes with one more than the number of the chunk's page, or 0. Only chunks with paint or holes have
// a page. It has a texel for each vertex, in three layers: the weights of four layers, of four more, and the holes.
#ifndef TERRAIN_DRAW_GROUND_MAPS_H
#define TERRAIN_DRAW_GROUND_MAPS_H

#include "gl/storage.h"
#include "terrain/model/climate.h"

typedef struct mapped_slot {
    uint32_t upload; // the atlas's, for which the rest holds
    uint32_t page;   // one more than its number, or 0
    bool has_holes;
} mapped_slot;

// Zeroed, it is empty.
typedef struct ground_maps {
    gl_texture texture;
    uint32_t resolution;
    uint32_t climate_cells; // along a tile
    uint32_t tile_columns;
    uint32_t page_columns;
    uint32_t first_page_layer;
    uint32_t page_capacity;
    double chunk_size;
    double climate_wavelength;
    uint64_t atlas_revision;
    ARRAY(mapped_slot) slots;
    uint32_array free_pages;
} ground_maps;

struct chunk_atlas;

// Follows an atlas that has been uploaded.
tsz_status ground_maps_update(gl_device *device, ground_maps *maps, const struct chunk_atlas *atlas,
                              const tsz_terrain_desc *desc);
void ground_maps_free(gl_device *device, ground_maps *maps);

static inline bool ground_maps_has_holes(const ground_maps *maps, uint32_t slot)
{
    return slot < maps->slots.count && maps->slots.items[slot].has_holes;
}

#endif
