// One entry of an RPG Maker project's Tilesets.json, as a tileset. A tile's number is its id; for an autotile, the
// id of its shape 0. Shadows and the legs of tables take numbers that RPG Maker leaves free.
#ifndef TILEMAP_IMPORT_RPGMAKER_TILESET_H
#define TILEMAP_IMPORT_RPGMAKER_TILESET_H

#include "formats/json.h"
#include "tilemap/import/rpgmaker/ids.h"
#include "tsuzura/tilemap.h"

enum { TILE_SHADOWS = ID_PLAIN_END }; // plus the bits of the shadowed quarters

typedef struct rpgmaker_tileset {
    loader *loader;
    tsz_tileset handle;
    uint32_t tile_size;
    image *sheets[SHEET_COUNT];
    uint32_t missing_sheets[SHEET_COUNT]; // the numbers of missing art
    uint32_t marker_tile;                 // 0 until one is needed
    tsz_image table_art[(ID_A3 - ID_A2) / SHAPES_PER_KIND];
    uint32_t flags[ID_END];
    uint32_t untagged_twins[ID_END];
} rpgmaker_tileset;

// Reads entry `id` of the Tilesets.json beside the map. `tileset` starts zeroed, but may have a `tile_size`. `used`
// tells for each id whether the map has it.
tsz_status rpgmaker_tileset_read(loader *loader, const node *id, const bool used[ID_END], rpgmaker_tileset *tileset);
tsz_status rpgmaker_read_tile_size(const node *at, uint32_t *size);

// Reads a picture from a folder of the project's "img". Null if it names none, or is missing art.
tsz_status rpgmaker_read_image(const node *name, const char *folder, image **picture, uint32_t *missing);

// Gives the cell for an id. That is 0 where the tileset has no art for it, as the game then draws nothing.
tsz_status rpgmaker_tileset_find_cell(rpgmaker_tileset *tileset, uint32_t id, tsz_cell *cell);
// Swaps a cell's tile for one that looks the same and has no terrain.
tsz_status rpgmaker_tileset_untag(rpgmaker_tileset *tileset, tsz_cell *cell);

bool rpgmaker_tileset_is_table(const rpgmaker_tileset *tileset, uint32_t id);
// What a table with this id adds to the cell below it.
tsz_cell rpgmaker_table_legs(const rpgmaker_tileset *tileset, uint32_t id);

#endif
