// Tile maps in scene files.
#ifndef TILEMAP_FILE_ITEM_H
#define TILEMAP_FILE_ITEM_H

#include "tilemap/file/cell_text.h"
#include "tilemap/file/origins.h"
#include "tilemap/file/tileset.h"

extern const record layer_record;
extern const record layer_change_record;

// A map that is being read.
typedef struct map_reader {
    tsz_scene *scene;
    owner *owner;
    tilemap *map;
    tsz_tilemap handle;
    bool grows; // to hold each sheet, since no size is given
    format_caches *caches;
    tile_names words;
    uint32_array row;
} map_reader;

// Widens `size` to hold what a layer gives without a look at any file. `fills` is set if the layer has cells.
tsz_status measure_layer(const node *at, const int32_t first_cell[2], int64_t size[2], bool *fills);
tsz_status read_layer(map_reader *reader, const node *at);
// Carries out a layer's "fill", once the other layers have given the map its size.
tsz_status fill_layer(map_reader *reader, const node *at, uint32_t index);
// Applies an item's "changes" to the layers of its file.
tsz_status read_layer_changes(map_reader *reader, const node *changes);

// A map that is being written.
typedef struct map_writer {
    writer *writer;
    const tilemap *map;
    tile_names words;
    object_order objects;
    char_array text;
    int64_t implied_size[2]; // what reading the layers so far would make the map's
} map_writer;

void write_layer(map_writer *output, json_object *list, uint32_t index);
// Adds an entry to `changes` if an imported layer differs from its file.
void write_layer_change(map_writer *output, json_object *changes, uint32_t index);
// Starts such an entry, for the layer that had this index in the file.
json_object *write_change_of(map_writer *output, json_object *changes, uint32_t index_in_file);
// Writes a sheet's "encoding", and its "at" unless that equals `default_at`, which may be null.
void write_sheet_reading(writer *writer, json_object *target, const sheet_reading *reading, const int32_t at[2],
                         const int32_t default_at[2]);
// Writes the fields, but for handles, in which two structs differ.
void write_changed_fields(writer *writer, json_object *target, const field_table *table, const void *whole,
                          const void *before);

tsz_status write_tilemap(writer *writer, object *written, json_object *target);

#endif
