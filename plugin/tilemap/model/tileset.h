// The tileset resource. Tiles and terrains count from 1, so number n is element n - 1.
#ifndef TILEMAP_MODEL_TILESET_H
#define TILEMAP_MODEL_TILESET_H

#include "base/hash_map.h"
#include "base/origin.h"
#include "tilemap/model/map_data.h"
#include "tilemap/model/tile.h"

typedef struct tileset_tile {
    const tile *tile;
    property_list properties;
} tileset_tile;

typedef struct tileset_terrain {
    char *name;
    property_list properties;
    uint32_t first_tile; // among the tileset's `indexed_tiles`
} tileset_terrain;

typedef struct tileset_timing {
    const tile *example; // null when the number is free
    uint32_t users;
} tileset_timing;

typedef struct tileset {
    object object;
    tsz_tileset_desc desc;
    uint64_t art_revision; // rises when a tile that exists may look different, and not when one is added
    ARRAY(tileset_tile) tiles;
    ARRAY(tileset_terrain) terrains;
    hash_map terrains_by_name;
    // The first tile with each key. A search brings the index up to date; a changed key or terrain starts it again.
    hash_map tiles_by_key;
    uint32_t indexed_tiles;
    ARRAY(tileset_timing) timings;
    map_data data;
    origin *origin;
} tileset;

extern const object_class tileset_class;

tsz_status tileset_set_desc(owner *owner, tileset *set, const tsz_tileset_desc *desc);
// Replaces a tile, or with the number after the last adds one. `images` is as in `tile`.
tsz_status tileset_put_tile(owner *owner, tileset *set, uint32_t number, const tsz_tile *desc, image *const *images);
// Takes back the tiles and terrains that were added last, while nothing refers to them yet.
void tileset_truncate(tileset *set, size_t tile_count, size_t terrain_count);
// These two give 0 if there is none.
tsz_status tileset_find_tile(owner *owner, tileset *set, const char *key, uint32_t *number);
uint32_t tileset_find_terrain(const tileset *set, const char *name);
// Renames a terrain, or with the number after the last adds one.
tsz_status tileset_name_terrain(owner *owner, tileset *set, uint32_t terrain, const char *name);

// Checks a cell's bits, and that it has a tile of `set`, which may be null.
tsz_status tileset_check_cell(owner *owner, const tileset *set, uint32_t cell);

#endif
