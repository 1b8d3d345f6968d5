// The importer of Tiled's maps, in TMX or JSON.
//
// Both kinds of file are parsed into one tree of elements (document.h), in which the text of the cells stays where it
// lies. grid.c then measures the layers and checks the limits, before anything large is allocated. tilesets.c merges
// the tilesets into one, in which a tile's number is its global id. map.c flattens the groups and adds the layers,
// whose contents come from cells.c and objects.c. references.c reads each other file once, and classes.c finds
// the project that has the defaults of classes. world.c reads a world as one such map after another.
#ifndef TILEMAP_IMPORT_TILED_READER_H
#define TILEMAP_IMPORT_TILED_READER_H

#include "base/box.h"
#include "base/hash_map.h"
#include "tilemap/file/origins.h"
#include "tilemap/import/tiled/document.h"
#include "tsuzura/tilemap.h"

// Templates, groups and shared files let a small map say the same thing many times over, so totals have limits too.
enum {
    TILED_TILESET_LIMIT = 4096,
    TILED_DATA_LIMIT = 128 << 20,      // bytes of objects, properties and frames, once templates are filled in
    TILED_KEYED_PIXEL_LIMIT = 1 << 24, // counted for each colour key of an image after its first
    TILED_COORDINATE_LIMIT = 1 << 30,  // of a cell
};

// The flags in the top bits of a global id.
#define GID_FLIP_X 0x80000000u
#define GID_FLIP_Y 0x40000000u
#define GID_FLIP_DIAGONAL 0x20000000u
#define GID_TURN_120 0x10000000u
#define GID_NUMBER_MASK 0x0fffffffu

typedef struct tiled_tileset {
    const element *definition;
    uint32_t first_gid;
    uint32_t count;
    float anchor[2]; // of its tile objects
    bool keeps_aspect;
    uint32_t missing; // the missing art that its file or its sheet is, or 0
} tiled_tileset;

typedef struct tiled_tile {
    const element *definition;    // or null
    const element *missing_frame; // one that names no tile
    uint32_t missing;             // the missing art that a marker in it stands for, or 0
    uint32_t tileset;             // an index into the reader's
    bool exists;
} tiled_tile;

typedef struct tiled_reader {
    loader *loader;
    tsz_scene *scene;
    owner *owner;
    document document;
    ARRAY(document *) others; // tilesets and templates
    hash_map other_indices;   // by path, and by the referring file and its spelling
    size_t other_elements;
    size_t other_bytes;
    bool sought_project;
    const element *project; // or null
    hash_map class_indices; // by name
    ARRAY(const element *) classes;

    tsz_tilemap map;
    const tilemap *earlier; // one that this load has made of the same file, and whose cells are shared; or null
    tsz_tilemap_desc desc;
    ARRAY(tiled_tileset) tilesets;
    ARRAY(tiled_tile) tiles; // by global id
    hash_map keyed_images;   // a mark for each image that has had a colour key
    size_t keyed_pixels;
    size_t data_size;
    bool layer_is_shown;     // the one that is being read
    uint32_t marker_tile;    // for ids that have no tile; 0 until there is one
    hash_map missing_by_gid; // the numbers of missing art

    bool infinite;
    int32_t stated_size[2];
    double origin[2];     // where map space starts on Tiled's canvas
    cell_box filled;      // around an infinite map's cells that hold a tile
    double margins[2][2]; // how far layers are offset toward the start and the end of each axis
    uint32_array cells;   // scratch
    byte_array bytes;     // scratch
} tiled_reader;

// references.c

// Gives the root of the tileset or template that an attribute names. Each file is read once. One that is gone is noted
// as missing art, and gives null.
tsz_status tiled_follow(tiled_reader *reader, const element *at, const char *name, const char *root_name,
                        const element **root, uint32_t *missing);
// Reads a project, by its path from the map.
tsz_status tiled_read_project_file(tiled_reader *reader, const char *reference, const element **root);
// Reads an <image>, from a file or embedded, with its colour key applied. Null if it names none, or is missing art.
tsz_status tiled_read_image(tiled_reader *reader, const element *at, image **picture, uint32_t *missing);
// The marker for an <image> that is missing, in the size that it states.
tsz_status tiled_mark_image(tiled_reader *reader, const element *at, image **marker);
// Counts bytes toward TILED_DATA_LIMIT.
tsz_status tiled_charge_bytes(tiled_reader *reader, const element *at, size_t bytes);

// map.c

// Reads a map, and gives where its map space starts on Tiled's canvas.
tsz_status tiled_read_map(loader *loader, source *file, tsz_tilemap *map, double origin[2]);
extern const importer tiled_importer;

// classes.c

// Reads the project that an item's "project" key names, if it has one. `item` may be null.
tsz_status tiled_read_named_project(tiled_reader *reader, const node *item);
// Gives a class of the project, whose members are properties; null if there is none.
tsz_status tiled_find_class(tiled_reader *reader, const char *name, const element **found);
// Looks up the `defaults` of an element.
tsz_status tiled_attach_class(tiled_reader *reader, const element *at, const char *name);

// properties.c

typedef struct property_target {
    tsz_handle holder;
    uint32_t part;
    uint32_t index;
    bool keeps_existing;
} property_target;

// `at` may be null.
tsz_status tiled_read_properties(tiled_reader *reader, const element *at, const char *prefix, property_target target);
// Makes a property of an attribute, if it is there.
tsz_status tiled_set_text(tiled_reader *reader, const element *at, const char *name, const char *text,
                          property_target target);
// Looks among the `defaults` too.
const element *tiled_find_property(const element *at, const char *name);
const char *tiled_property_text(const element *property);
// Tiled 1.9 wrote "class" where all others write "type".
const char *tiled_class(const element *at);

// tilesets.c

tsz_status tiled_read_tilesets(tiled_reader *reader);
// Finds the map's use of an external tileset, and adds one if there is none. Its file may be missing art.
tsz_status tiled_find_tileset(tiled_reader *reader, const element *reference, uint32_t *first_gid, uint32_t *missing);
// The tile that marks an id without a tile.
tsz_status tiled_find_marker_tile(tiled_reader *reader, uint32_t *number);

// autotiles.c

// Gives a tile the layout that its properties name. `sheet` has room for TSZ_TILE_SHEET_LIMIT numbers.
tsz_status tiled_read_autotile(const element *definition, bool is_whole_block, tsz_tile *tile, int32_t *sheet);
// Looks up what each autotile joins, once all terrains are known.
tsz_status tiled_join_autotiles(tiled_reader *reader);

// grid.c

// Fills in the description and the origin, and checks the limits on cells.
tsz_status tiled_read_grid(tiled_reader *reader);
// The cells that a <layer> or one of its <chunk>s covers.
tsz_status tiled_read_box(const tiled_reader *reader, const element *at, cell_box *box);
// From the units that Tiled stores objects in to map space. A direction is only turned.
void tiled_project_direction(const tiled_reader *reader, double point[2]);
void tiled_project_position(const tiled_reader *reader, double point[2]);
// The part of map space that Tiled exports, once all layers are read.
void tiled_export_bounds(const tiled_reader *reader, float bounds[4]);

// cells.c

// Whether a <layer> holds its cells itself, and not in chunks.
bool tiled_has_own_cells(const tiled_reader *reader, const element *layer);
tsz_status tiled_read_cells(tiled_reader *reader, const element *layer, uint32_t index);
// Turns an object's global id into a cell, which is a marker where the art is missing.
tsz_status tiled_find_object_cell(tiled_reader *reader, const element *at, uint32_t gid, bool shown, tsz_cell *cell);

// objects.c

// `holder` is the map or the tileset, and `parent` a layer or a tile.
tsz_status tiled_read_objects(tiled_reader *reader, const element *group, tsz_handle holder, uint32_t parent,
                              bool sorted);

#endif
