// A tile map's layers, and the changes to those of an imported map.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/item.h"
#include "tilemap/model/fields.h"

// Past this many runs, each row has one from its first change to its last, to stay within what a file may hold.
enum { EXACT_RUN_LIMIT = 4096 };
// An empty layer up to this size is written out, for someone to type into.
enum { SMALL_AREA = 4096 };

typedef struct cell_run {
    int32_t x;
    int32_t end;
    int32_t y;
} cell_run;

// Sets the text to a run's cells. False if they are to be keys, and one has none.
static bool format_run(map_writer *output, const map_layer *layer, cell_run run, cell_notation notation)
{
    writer *writer = output->writer;
    output->text.count = 0;
    writer_check(writer, text_append(writer->owner, &output->text, "", 0));
    tsz_cell previous = 0;
    const char *key = " ";
    for (int32_t x = run.x; x < run.end && writer->status == TSZ_OK; x++) {
        tsz_cell cell = cell_grid_value(&layer->cells, x, run.y);
        if (notation != NOTATION_KEYS) {
            writer->status = cell_text_append(writer->owner, &output->text, cell, notation);
            continue;
        }
        if (cell != previous) {
            uint32_t number = cell & TSZ_CELL_TILE_MASK;
            key = number ? cell_text_key(&output->words, output->map->tileset->tiles.items[number - 1].tile->desc.key,
                                         cell)
                  : cell ? NULL
                         : " ";
            previous = cell;
        }
        if (!key) {
            return false;
        }
        writer->status = text_append(writer->owner, &output->text, key, strlen(key));
    }
    return true;
}

static cell_notation numeric_notation(const map_layer *layer)
{
    return layer->desc.type == TSZ_TILEMAP_LAYER_NUMBERS ? NOTATION_NUMBERS : NOTATION_TILES;
}

static bool try_rows(map_writer *output, json_object *target, const map_layer *layer, cell_notation notation)
{
    writer *writer = output->writer;
    const char *key = notation == NOTATION_KEYS ? "rows" : "cells";
    json_object *rows = write_array(writer, target, key);
    const uint32_t *size = output->map->desc.size;
    for (int32_t y = 0; y < (int32_t)size[1] && writer->status == TSZ_OK; y++) {
        if (!format_run(output, layer, (cell_run){0, (int32_t)size[0], y}, notation)) {
            json_object_object_del(target, key);
            return false;
        }
        write_string(writer, rows, NULL, writer->status == TSZ_OK ? output->text.items : "");
    }
    return true;
}

static void write_rows(map_writer *output, json_object *target, const map_layer *layer)
{
    const uint32_t *size = output->map->desc.size;
    if (size[0] * size[1] > SMALL_AREA && cell_grid_greatest(&layer->cells, UINT32_MAX) == 0) {
        return;
    }
    if (layer->desc.type == TSZ_TILEMAP_LAYER_NUMBERS || !try_rows(output, target, layer, NOTATION_KEYS)) {
        try_rows(output, target, layer, numeric_notation(layer));
    }
    output->implied_size[0] = size[0];
    output->implied_size[1] = size[1];
}

static void write_run(map_writer *output, json_object *painted, const map_layer *layer, cell_run run)
{
    writer *writer = output->writer;
    const int32_t *first = output->map->desc.first_cell;
    char place[NUMBER_TEXT_CAPACITY];
    (void)snprintf(place, sizeof place, "%d,%d", first[0] + run.x, first[1] + run.y);
    bool keys = layer->desc.type == TSZ_TILEMAP_LAYER_TILES && output->words.key_count > 0 &&
                format_run(output, layer, run, NOTATION_KEYS);
    if (!keys) {
        format_run(output, layer, run, numeric_notation(layer));
        painted = write_object(writer, painted, place);
    }
    write_string(writer, painted, keys ? place : "cells", writer->status == TSZ_OK ? output->text.items : "");
}

static void write_painted(map_writer *output, json_object *target, const map_layer *layer, const layer_origin *record)
{
    const tilemap *map = output->map;
    const int32_t width = (int32_t)map->desc.size[0];
    json_object *painted = NULL;
    size_t run_count = 0;
    for (int32_t y = 0; y < (int32_t)map->desc.size[1] && output->writer->status == TSZ_OK; y++) {
        for (int32_t x = origin_next_change(record, map, layer, 0, y); x < width; run_count++) {
            cell_run run = {x, x, y};
            while (x < width && (x == run.end || run_count >= EXACT_RUN_LIMIT)) {
                run.end = x + 1;
                x = origin_next_change(record, map, layer, run.end, y);
            }
            painted = painted ? painted : write_object(output->writer, target, "painted");
            write_run(output, painted, layer, run);
        }
    }
}

// Whether the sheet would still be read as it was: it fits the map, and its words name the same tiles.
static bool sheet_is_current(const map_writer *output, const layer_origin *record)
{
    const tsz_tilemap_desc *desc = &output->map->desc;
    for (int axis = 0; axis < 2; axis++) {
        int64_t start = (int64_t)record->sheet_at[axis] - desc->first_cell[axis];
        if (start < 0 || start + record->sheet_size[axis] > desc->size[axis]) {
            return false;
        }
    }
    const hash_map *words = &record->sheet.words;
    for (size_t i = 0; i < words->entries.count; i++) {
        const hash_entry *entry = &words->entries.items[i];
        if (tile_names_find(&output->words, hash_map_key(words, i), entry->length) != entry->value) {
            return false;
        }
    }
    return true;
}

void write_sheet_reading(writer *writer, json_object *target, const sheet_reading *reading, const int32_t at[2],
                         const int32_t default_at[2])
{
    if (reading->encoding && (reading->states_encoding || !writer->as_typed)) {
        write_string(writer, target, "encoding", reading->encoding->name);
    }
    const int32_t place[2] = {at[0], at[1] - (writer->as_typed ? reading->row_shift : 0)};
    if (!default_at || memcmp(place, default_at, sizeof place) != 0) {
        write_pair(writer, target, "at", place[0], place[1]);
    }
}

static void write_sheet(map_writer *output, json_object *target, const layer_origin *record)
{
    const int32_t *first = output->map->desc.first_cell;
    write_path(output->writer, target, "file", record->sheet.path);
    write_unless_empty(output->writer, target, "range", record->sheet.range);
    write_sheet_reading(output->writer, target, &record->sheet.reading, record->sheet_at,
                        record->states_sheet_at ? NULL : first);
    for (int axis = 0; axis < 2 && record->sheet_size[0] > 0; axis++) {
        int64_t end = (int64_t)record->sheet_at[axis] - first[axis] + record->sheet_size[axis];
        output->implied_size[axis] = end > output->implied_size[axis] ? end : output->implied_size[axis];
    }
}

// Whether a load of the saved file would refuse the sheet, as when a game saves under the home folder. Its cells are
// then written out, unless the game also reads it outside a range.
static bool sheet_is_out_of_reach(writer *writer, const sheet_source *sheet)
{
    if (writer->as_typed || sheet->reading.had_root ||
        !source_plain_text_needs_root(writer->path, sheet->path, sheet_has_extension)) {
        return false;
    }
    const bool kept = sheet->range && sheet->notes.count > 0;
    owner_say(writer->owner, "%s: a load reads %s from here only with the option root%s", writer->path, sheet->path,
              kept ? "" : ", so the file holds a copy of its cells");
    writer_check(writer, scene_warn(writer->scene));
    return !kept;
}

static bool fill_is_current(const map_writer *output, const layer_origin *record)
{
    return origin_has_grid(record, output->map) &&
           tile_names_find(&output->words, record->fill_word, strlen(record->fill_word)) == record->fill;
}

void write_layer(map_writer *output, json_object *list, uint32_t index)
{
    writer *writer = output->writer;
    const map_layer *layer = &output->map->layers.items[index];
    const layer_origin *record = (const layer_origin *)layer->origin;
    record = record && !record->imported ? record : NULL;
    json_object *target = write_object(writer, list, NULL);
    write_unless_empty(writer, target, "name", layer->desc.name);
    if (layer->desc.type == TSZ_TILEMAP_LAYER_TILES && layer->image) {
        write_string(writer, target, "type", "tiles");
    }
    write_fields(writer, target, &tilemap_layer_fields, &layer->desc);
    if (record && record->fill && fill_is_current(output, record)) {
        write_string(writer, target, "fill", record->fill_word);
        write_painted(output, target, layer, record);
    } else if (record && record->sheet.path && sheet_is_current(output, record) &&
               !sheet_is_out_of_reach(writer, &record->sheet)) {
        write_sheet(output, target, record);
        write_painted(output, target, layer, record);
    } else if (record && record->sheet.range && record->sheet.notes.count > 0) {
        writer_check(writer, FAIL(writer->owner, TSZ_UNSUPPORTED,
                                  "%s no longer fits the map's size or its terrains' keys, and without it the cells "
                                  "outside its range would be lost",
                                  record->sheet.path));
    } else if (layer_has_cells(&layer->desc)) {
        write_rows(output, target, layer);
    }
    write_map_objects(writer, target, &output->objects, index, false);
    write_map_properties(writer, target, &layer->properties, false);
}

void write_changed_fields(writer *writer, json_object *target, const field_table *table, const void *whole,
                          const void *before)
{
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        if (row->type != TSZ_FIELD_HANDLE && !(row->flags & FIELD_NOT_IN_FILES) &&
            memcmp((const char *)whole + row->offset, (const char *)before + row->offset, row->size) != 0) {
            write_field(writer, target, row, whole);
        }
    }
}

json_object *write_change_of(map_writer *output, json_object *changes, uint32_t index_in_file)
{
    const block_list *names = &((const map_origin *)output->map->origin)->layer_names;
    const char *name = names->items[index_in_file];
    bool unique = *name != '\0';
    for (size_t i = 0; i < names->count && unique; i++) {
        unique = i == index_in_file || strcmp(names->items[i], name) != 0;
    }
    json_object *target = write_object(output->writer, changes, NULL);
    if (unique) {
        write_string(output->writer, target, "layer", name);
    } else {
        write_double(output->writer, target, "layer", index_in_file);
    }
    return target;
}

void write_layer_change(map_writer *output, json_object *changes, uint32_t index)
{
    writer *writer = output->writer;
    const map_layer *layer = &output->map->layers.items[index];
    const layer_origin *record = (const layer_origin *)layer->origin;
    json_object *target = write_change_of(output, changes, record->index);
    if (strcmp(layer->desc.name, record->desc.name) != 0) {
        write_string(writer, target, "name", layer->desc.name);
    }
    write_changed_fields(writer, target, &tilemap_layer_fields, &layer->desc, &record->desc);
    if (layer->image && layer->image->pixels != record->pixels) {
        write_resource(writer, target, "image", layer->desc.image);
    } else if (!layer->image && record->pixels) {
        write_bool(writer, target, "clear_image", true);
    }
    if (layer_has_cells(&layer->desc)) {
        write_painted(output, target, layer, record);
    }
    if (!origin_has_objects(record, output->map, index)) {
        write_map_objects(writer, target, &output->objects, index, true);
    }
    if (!origin_has_properties(&record->properties, &layer->properties)) {
        write_map_properties(writer, target, &layer->properties, true);
    }
    if (writer->status == TSZ_OK && json_object_object_length(target) == 1) {
        json_object_array_del_idx(changes, json_object_array_length(changes) - 1, 1);
    }
}
