// The importer of LDtk's projects. A level becomes one tile map.
//
// project.c finds the levels and places them. tilesets.c merges the project's tilesets, and its IntGrid values, into
// one tileset that the levels share. level.c adds a level's layers from the bottom up: tile_layers.c those with art,
// and entities.c the objects, and the fields as properties. LDtk stores the tiles that its rules have made, so no rule
// is run.
#ifndef TILEMAP_IMPORT_LDTK_READER_H
#define TILEMAP_IMPORT_LDTK_READER_H

#include "tilemap/file/origins.h"

// The layers that one of LDtk's can become, less the one for its IntGrid.
enum { LDTK_PASS_LIMIT = 62 };

#define LDTK_COORDINATE_LIMIT 1000000000

typedef struct ldtk_tileset {
    const char *name;
    const char *path;
    uint32_t first; // its first tile's number
    uint32_t grid[2];
    int32_t tile_size;
    int32_t spacing;
    int32_t padding;
    image *sheet;     // or the marker
    uint32_t missing; // the missing art that its sheet is, or 0
} ldtk_tileset;

typedef struct ldtk_reader {
    loader *loader;
    tsz_scene *scene;
    owner *owner;
    const node *root;

    // Of the project.
    uint32_t cell_size;
    ARRAY(ldtk_tileset) tilesets;
    hash_map tileset_indices; // by uid, plus 1
    hash_map layer_indices;   // among the definitions, by uid, plus 1
    hash_map value_tiles;     // the tile of an IntGrid value, by the layer's uid and the value
    ARRAY(tile_range) ranges; // its strings belong to the JSON
    uint32_t tile_count;

    // Of the level that is being read.
    tsz_tilemap map;
    tsz_tilemap_desc desc;
    int32_t level_size[2];
    hash_map entity_ids; // by IID
    uint32_array cells;  // scratch
    char_array name;     // scratch
} ldtk_reader;

// ---- project.c ----

// Reads a whole number, which stays as it is if the key is missing or null.
tsz_status ldtk_integer(const node *at, const char *key, int32_t minimum, int32_t maximum, int32_t *value);
tsz_status ldtk_number(const node *at, const char *key, double *value);
// A list that is missing or null is empty.
tsz_status ldtk_list(const node *at, const char *key, node *list, size_t *count);
// "" unless it is a string.
const char *ldtk_text(const node *at, const char *key);

// ---- tilesets.c ----

// Reads the definitions and the sheets, and numbers the tiles.
tsz_status ldtk_read_definitions(ldtk_reader *reader);
// Makes the tileset, or with `shared` finds the one that this load has made for another level.
tsz_status ldtk_find_tileset(ldtk_reader *reader, bool shared, tsz_tileset *tileset);
// 0 for a value that is not defined.
uint32_t ldtk_value_tile(const ldtk_reader *reader, int32_t layer_uid, int32_t value);

// ---- level.c ----

// `level` has its layers. `shared` is whether the map may share its tileset.
tsz_status ldtk_read_level(ldtk_reader *reader, const node *level, bool shared);

// One of LDtk's layers in a level.
typedef struct ldtk_layer {
    const node *at;
    const node *definition;
    int32_t uid;
    int32_t grid_size;
    double scale; // for parallax
    tsz_tilemap_layer desc;
} ldtk_layer;

// Adds one of the layers that it becomes. `part` tells them apart, and is at most LDTK_PASS_LIMIT.
tsz_status ldtk_add_layer(ldtk_reader *reader, const ldtk_layer *layer, const tsz_tilemap_layer *desc, uint32_t part,
                          uint32_t *index);

// ---- tile_layers.c ----

// `name` is that of the first layer that it makes.
tsz_status ldtk_read_tiles(ldtk_reader *reader, const ldtk_layer *layer, const char *name);

// ---- entities.c ----

// Gives each entity of the level an id, so that fields can refer to later ones.
tsz_status ldtk_number_entities(ldtk_reader *reader, const node *layers);
tsz_status ldtk_read_entities(ldtk_reader *reader, const ldtk_layer *layer);
// Gives a part of the map the "iid" and the fields of a level or an entity.
tsz_status ldtk_read_fields(ldtk_reader *reader, const node *at, uint32_t part, uint32_t index);

#endif
