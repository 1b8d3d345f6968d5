// Tile maps in scene files.
#ifndef TILEMAP_FILE_ITEM_H
#define TILEMAP_FILE_ITEM_H

#include "tilemap/file/cell_text.h"
#include "tilemap/file/origins.h"
#include "tilemap/file/tileset.h"

#define SHARED_LAYER_KEYS                                                                                              \
    {"name", STRING_SCHEMA, "What the game finds the layer by"},                                                       \
        {"painted", "{\"type\": \"object\", \"additionalProperties\": {\"type\": [\"string\", \"object\"]}}",          \
         "Runs of cells over those of a file, by \"column,row\": keys, or {\"cells\": numbers}"},                      \
        {"objects", LIST_OF("map_object"), "Spawn points, triggers and props"}, PROPERTIES_KEY

extern const record layer_record;
extern const record layer_change_record;

// A map that is being read.
typedef struct map_reader {
    tsz_scene *scene;
    owner *owner;
    tilemap *map;
    tsz_tilemap handle;
    bool grows;     // to hold each sheet, since no size is given
    bool has_files; // which may have shrunk since the scene file was written
    tile_ids *ids;  // null unless the map is imported
    tile_ids ids_of_import;
    format_caches *caches;
    tile_names words;
    uint32_array row;
} map_reader;

// Widens `size` to hold what a layer gives without a look at any file. `fills` is set if the layer has cells.
tsz_status measure_layer(const node *at, const int32_t first_cell[2], int64_t size[2], bool *fills);
tsz_status read_layer(map_reader *reader, const node *at);
// Carries out a layer's "fill" and "painted", once all layers have given the map its size.
tsz_status finish_layer(map_reader *reader, const node *at, uint32_t index);
// Reads a layer's objects and properties.
tsz_status read_layer_data(map_reader *reader, const node *at, uint32_t index);
// Applies an item's "changes" to the layers of its file.
tsz_status read_layer_changes(map_reader *reader, const node *changes);

// A map that is being written.
typedef struct map_writer {
    writer *writer;
    const tilemap *map;
    tile_names words;
    data_writer data;
    char_array text;
    int64_t sheet_size[2]; // what the sheets so far would make the map's
    bool has_full_rows;    // of some layer so far
    bool has_transient_layer;
    uint32_t imported_count; // the first layers, which are written as changes to those of the map's file
} map_writer;

// Cells of one row, counted from 0, up to but without `end`.
typedef struct cell_run {
    int32_t x;
    int32_t end;
    int32_t y;
} cell_run;

typedef struct cell_format {
    const map_layer *layer; // null for the cells of `base`
    cell_notation notation;
    bool skips_base; // a cell that is the same in `base` is written as "-"
    const layer_origin *base;
} cell_format;

static inline cell_notation numeric_notation(const map_layer *layer)
{
    return layer->desc.type == TSZ_TILEMAP_LAYER_NUMBERS ? NOTATION_NUMBERS : NOTATION_TILES;
}

// Sets the output's text to a run's cells. False if they are to be keys, and one has none.
bool format_run(map_writer *output, cell_format format, cell_run run);
void write_layer(map_writer *output, json_object *list, uint32_t index);
// Adds "changes", if an imported map has any.
void write_layer_changes(map_writer *output, json_object *target);
// Whether a load of the saved file would refuse the sheet, as when a game saves under the home folder. Its cells are
// then written out, unless the game also reads it outside a range.
bool sheet_is_out_of_reach(writer *writer, const sheet_source *sheet);
// Writes a sheet's "encoding", and its "at" unless that equals `default_at`, which may be null.
void write_sheet_reading(writer *writer, json_object *target, const sheet_reading *reading, const int32_t at[2],
                         const int32_t default_at[2]);
// Writes the fields, but for handles, in which two structs differ.
void write_changed_fields(writer *writer, json_object *target, const field_table *table, const void *whole,
                          const void *before);

tsz_status get_map_polylines(owner *owner, const object *asked, const char *name, struct contours *rings,
                             struct contours *paths);
tsz_status write_tilemap(writer *writer, object *written, json_object *target);

#endif
