// The numbers by which a scene file names the tiles of an imported map.
//
// A map's tilesets lie one after another in the scene's one tileset, so a tile's number changes whenever an earlier
// tileset grows. A scene file therefore has numbers of its own, and a table that gives each range of them a tileset, as
// Tiled's "firstgid" does. A number so stands for a tileset and a local id. The table only grows, which keeps every
// number in the file valid, also one whose tile is missing for now.
#ifndef TILEMAP_FILE_TILE_IDS_H
#define TILEMAP_FILE_TILE_IDS_H

#include "formats/object_format.h"

#define RANGE_UNMATCHED UINT32_MAX

typedef struct tile_range {
    char *name;   // of the tileset; "" for the tiles that were added to those of the file
    char *source; // the tileset's own file or its image, or ""
    uint32_t first;
    uint32_t count;
    uint32_t columns; // of its image, or 0; a tile keeps its art when they change
    uint32_t match;   // in a table: the index of the same tileset among the ranges that it was matched with
} tile_range;

// In ascending order, and without overlaps.
typedef ARRAY(tile_range) tile_ranges;

extern const record tile_range_record;

// Inserts a copy of a range, with copies of its strings.
tsz_status tile_ranges_add(owner *owner, tile_ranges *ranges, tile_range range);
void tile_ranges_free(tile_ranges *ranges);
// The number after the last.
uint32_t tile_ranges_end(const tile_ranges *ranges);
// Reads a table if it is there, and matches its tilesets with those of `known`.
tsz_status tile_ranges_read(const node *at, const tile_ranges *known, tile_ranges *table);
void tile_ranges_write(writer *writer, json_object *target, const char *key, const tile_ranges *table);
// The table's number for a tile of the ranges that it was matched with, or 0.
uint32_t tile_ranges_find(const tile_ranges *table, const tile_ranges *known, uint32_t number);

// Translates the cells of one item. With null for it, the functions below change no cell.
typedef struct tile_ids {
    const tile_ranges *in_scene;
    tile_ranges *in_file;
    uint32_t tile_count; // of the scene's tileset
    hash_map found;      // by the scene's number, the file's
} tile_ids;

// False if the tile is gone.
bool tile_ids_to_scene(const tile_ids *ids, uint32_t cell, uint32_t *translated);
// Whether the table has a range for a cell of the file.
bool tile_ids_cover(const tile_ids *ids, uint32_t cell);
// Adds a range to the table if it has none for the tile.
uint32_t tile_ids_to_file(writer *writer, tile_ids *ids, uint32_t cell);

#endif
