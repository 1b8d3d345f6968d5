// The layers that a scene file gives a tile map. Each is written as it was read for as long as that holds: as a fill, a
// sheet or rows, with the edits painted over it.
#include <string.h>

#include "base/text.h"
#include "tilemap/file/painted.h"
#include "tilemap/model/fields.h"

// An empty layer up to this size is written out, for someone to type into.
enum { SMALL_AREA = 4096 };

static const char *key_of(const map_writer *output, tsz_cell cell)
{
    const uint32_t number = cell & TSZ_CELL_TILE_MASK;
    if (number == 0) {
        return cell ? NULL : " ";
    }
    return cell_text_key(&output->words, output->map->tileset->tiles.items[number - 1].tile->desc.key, cell);
}

bool format_run(map_writer *output, cell_format format, cell_run run)
{
    writer *writer = output->writer;
    char_array *text = &output->text;
    text->count = 0;
    writer_check(writer, text_append(writer->owner, text, "", 0));
    tile_ids *ids = format.notation == NOTATION_TILES ? output->data.ids : NULL;
    tsz_cell previous = 0;
    const char *key = " ";
    for (int32_t x = run.x; x < run.end && writer->status == TSZ_OK; x++) {
        const tsz_cell under = origin_cell(format.base, output->map, x, run.y);
        const tsz_cell cell = format.layer ? cell_grid_value(&format.layer->cells, x, run.y) : under;
        if (format.skips_base && cell == under) {
            writer->status = text_append(writer->owner, text, " -", 2);
        } else if (format.notation != NOTATION_KEYS) {
            writer_check(writer,
                         cell_text_append(writer->owner, text, tile_ids_to_file(writer, ids, cell), format.notation));
        } else {
            key = cell == previous ? key : key_of(output, cell);
            previous = cell;
            if (!key) {
                return false;
            }
            writer->status = text_append(writer->owner, text, key, strlen(key));
        }
    }
    return true;
}

static bool try_rows(map_writer *output, json_object *target, cell_format format)
{
    writer *writer = output->writer;
    const char *key = format.notation == NOTATION_KEYS ? "rows" : "cells";
    json_object *rows = write_array(writer, target, key);
    const uint32_t *size = output->map->desc.size;
    for (int32_t y = 0; y < (int32_t)size[1] && writer->status == TSZ_OK; y++) {
        if (!format_run(output, format, (cell_run){0, (int32_t)size[0], y})) {
            json_object_object_del(target, key);
            return false;
        }
        write_string(writer, rows, NULL, writer->status == TSZ_OK ? output->text.items : "");
    }
    return true;
}

// Rows that were typed with paint over them stay under it.
static void write_rows(map_writer *output, json_object *target, const map_layer *layer)
{
    const tilemap *map = output->map;
    const layer_origin *record = (const layer_origin *)layer->origin;
    const bool has_rows = record && record->has_rows;
    const bool under_paint =
        has_rows && record->size[0] > 0 &&
        (layer->desc.type == TSZ_TILEMAP_LAYER_NUMBERS ||
         cell_grid_greatest(&record->cells, TSZ_CELL_TILE_MASK) <= (map->tileset ? map->tileset->tiles.count : 0));
    if (has_rows || map->desc.size[0] * map->desc.size[1] <= SMALL_AREA ||
        cell_grid_greatest(&layer->cells, UINT32_MAX) != 0) {
        cell_format format = {
            .layer = under_paint ? NULL : layer, .notation = NOTATION_KEYS, .base = under_paint ? record : NULL};
        if (layer->desc.type == TSZ_TILEMAP_LAYER_NUMBERS || (has_rows && record->has_numbers) ||
            !try_rows(output, target, format)) {
            format.notation = numeric_notation(layer);
            try_rows(output, target, format);
        }
        output->has_full_rows = true;
    }
    write_painted(output, target, layer, under_paint ? OVER_ORIGIN : OVER_ITSELF);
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
    write_unless_empty(output->writer, target, "sheet", record->sheet.name);
    write_unless_empty(output->writer, target, "range", record->sheet.range);
    if (record->sheet.only) {
        write_json(output->writer, target, "only", record->sheet.only);
    }
    if (record->sheet.beneath) {
        write_json(output->writer, target, "beneath", record->sheet.beneath);
    }
    write_sheet_reading(output->writer, target, &record->sheet.reading, record->sheet_at,
                        record->states_sheet_at ? NULL : first);
    for (int axis = 0; axis < 2 && record->sheet_size[0] > 0; axis++) {
        int64_t end = (int64_t)record->sheet_at[axis] - first[axis] + record->sheet_size[axis];
        output->sheet_size[axis] = end > output->sheet_size[axis] ? end : output->sheet_size[axis];
    }
}

bool sheet_is_out_of_reach(writer *writer, const sheet_source *sheet)
{
    if (writer->as_typed || sheet->reading.had_root ||
        !source_plain_text_needs_root(writer->path, sheet->path, sheet_has_extension)) {
        return false;
    }
    const bool kept = sheet->reading.is_workbook || (sheet->range && sheet->notes.count > 0);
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
        write_painted(output, target, layer, OVER_ORIGIN);
    } else if (record && record->sheet.path && sheet_is_current(output, record) &&
               !sheet_is_out_of_reach(writer, &record->sheet)) {
        write_sheet(output, target, record);
        write_painted(output, target, layer, OVER_ORIGIN);
    } else if (record && record->sheet.range && record->sheet.notes.count > 0) {
        writer_check(writer, FAIL(writer->owner, TSZ_UNSUPPORTED,
                                  "%s no longer fits the map's size or its terrains' keys, and without it the cells "
                                  "outside its range would be lost",
                                  record->sheet.path));
    } else if (layer_has_cells(&layer->desc) && output->data.ids && !(record && record->has_rows)) {
        write_painted(output, target, layer, OVER_NOTHING); // rows would tie it to the grid of the imported map
    } else if (layer_has_cells(&layer->desc)) {
        write_rows(output, target, layer);
    }
    write_map_objects(&output->data, target, index, record ? &record->lost_objects : NULL, false);
    write_map_properties(&output->data, target, &layer->properties, false);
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
