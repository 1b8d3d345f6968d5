// Tilesets in scene files. A tile map may hold a tileset's main keys itself.
#ifndef TILEMAP_FILE_TILESET_H
#define TILEMAP_FILE_TILESET_H

#include "tilemap/file/map_data.h"
#include "tilemap/file/tile_names.h"
#include "tilemap/model/tileset.h"

#define TERRAINS_KEY                                                                                                   \
    {                                                                                                                  \
        "terrains", "{\"type\": \"object\", \"additionalProperties\": {\"$ref\": \"#/$defs/terrain_tile\"}}",          \
            "Tiles by the keys that stand for them in rows and spreadsheets, numbered from 1 in this order"            \
    }
#define TILES_KEY                                                                                                      \
    {                                                                                                                  \
        "tiles", LIST_OF("tile"),                                                                                      \
            "In place of \"terrains\": tiles that need no key, numbered from 1 or after those of a \"file\""           \
    }

extern const record terrain_tile_record;
extern const record tile_record;
extern const record terrain_type_record;

tsz_status read_tileset(const node *at, tsz_handle *handle);
// The same but for "properties", which there are the map's.
tsz_status read_tileset_in_map(const node *at, tsz_tileset *handle);
// Lays the keys of an entry of "tiles", but for its "objects" and "properties", over a tile of a tileset that exists,
// or adds it with the number after the last.
tsz_status read_tile_keys(const node *at, tsz_tileset handle, uint32_t number);
tsz_status write_tileset(writer *writer, object *written, json_object *target);

// The "tiles" of an item with a "file", which follow that file's. Reading sets the tile count of `ids`.
tsz_status read_added_tiles(const node *at, tsz_tileset handle, tile_ids *ids);
void write_added_tiles(writer *writer, const tileset *set, uint32_t first, tile_ids *ids, json_object *target);

// Whether "tile_size", and "terrains" or "tiles", say all of it.
bool tileset_fits_in_map(const tileset *set, const tile_names *words);

#endif
