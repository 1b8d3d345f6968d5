// A scene file's "tilemap" item.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/item.h"
#include "tilemap/model/fields.h"

// A load gives the file's layers first and in the file's order, so one that was moved out of it is saved as a copy.
static uint32_t count_imported_in_order(const tilemap *map)
{
    int64_t previous = -1;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const layer_origin *record = (const layer_origin *)map->layers.items[i].origin;
        if (!record || !record->imported || record->index <= previous) {
            return i;
        }
        previous = record->index;
    }
    return (uint32_t)map->layers.count;
}

// Writes the layers that an imported map's file does not give.
static void write_layers(map_writer *output, json_object *target)
{
    const tilemap *map = output->map;
    json_object *list = NULL;
    for (uint32_t i = output->imported_count; i < map->layers.count && output->writer->status == TSZ_OK; i++) {
        if (!map->layers.items[i].desc.transient) {
            list = list ? list : write_array(output->writer, target, "layers");
            write_layer(output, list, i);
        }
    }
}

// Tiles that were added to those of the file are listed. After any other edit the file gets a copy of the whole
// tileset, and a table of where the map's tilesets lie in it.
static void write_imported_tiles(map_writer *output, json_object *target, const map_origin *record)
{
    writer *writer = output->writer;
    const tilemap *map = output->map;
    if (origin_has_tileset(record, map->tileset)) {
        write_added_tiles(writer, map->tileset, (uint32_t)record->tile_count + 1, output->data.ids, target);
        return;
    }
    write_resource(writer, target, "tileset", map->desc.tileset);
    if (map->desc.tileset == record->tileset_of_ranges) {
        tile_ranges of_file = record->ranges;
        of_file.count--;
        tile_ranges_write(writer, target, "tileset_ids", &of_file);
    }
}

static void write_imported_map(map_writer *output, json_object *target, const map_origin *record)
{
    writer *writer = output->writer;
    const tilemap *map = output->map;
    tile_ranges table = {0};
    for (size_t i = 0; i < record->typed_ids.count; i++) {
        writer_check(writer, tile_ranges_add(writer->owner, &table, record->typed_ids.items[i]));
    }
    tile_ids ids = {.in_scene = &record->ranges, .in_file = &table, .tile_count = (uint32_t)map->tileset->tiles.count};
    output->data.ids = &ids;
    write_path(writer, target, "file", map->item.object.file);
    if (record->level) {
        write_string(writer, target, "level", record->level);
    }
    if (record->project) {
        write_path(writer, target, "project", record->project);
    }
    if (record->tile_size) {
        write_double(writer, target, "tile_size", record->tile_size);
    }
    write_unless_empty(writer, target, "sheet", record->sheet_name);
    write_unless_empty(writer, target, "range", record->sheet_range);
    write_sheet_reading(writer, target, &record->sheet_reading, record->sheet_at, (const int32_t[]){0, 0});
    write_changed_fields(writer, target, &tilemap_fields, &map->desc, &record->desc);
    write_imported_tiles(output, target, record);
    output->imported_count = count_imported_in_order(map);
    write_layer_changes(output, target);
    write_layers(output, target);
    if (!origin_has_properties(&record->properties, &map->data.properties)) {
        write_map_properties(&output->data, target, &map->data.properties, true);
    }
    tile_ranges_write(writer, target, "tile_ids", &table);
    output->data.ids = NULL;
    tile_ranges_free(&table);
    hash_map_free(&ids.found);
}

// A map without a "size" follows its sheets when they grow.
static bool layers_imply_size(const map_writer *output, const map_origin *record)
{
    const tilemap *map = output->map;
    if (record && record->states_size) {
        return false;
    }
    const bool by_sheets = output->sheet_size[0] == map->desc.size[0] && output->sheet_size[1] == map->desc.size[1];
    return by_sheets || (output->has_full_rows && record && record->structure_revision == map->structure_revision &&
                         !output->has_transient_layer);
}

static void write_own_map(map_writer *output, json_object *target, const map_origin *record)
{
    writer *writer = output->writer;
    const tilemap *map = output->map;
    tileset *set = map->tileset;
    bool in_place = set && record && record->tileset_in_place == set->object.handle && set->object.users == 1 &&
                    !set->object.name && set->tiles.count > 0 && tileset_fits_in_map(set, &output->words);
    write_pair(writer, target, "size", map->desc.size[0], map->desc.size[1]);
    if (in_place) {
        writer_check(writer, write_tileset(writer, &set->object, target));
    } else {
        write_resource(writer, target, "tileset", map->desc.tileset);
    }
    tsz_tilemap_desc usual;
    tsz_tilemap_desc_init(&usual, sizeof usual);
    usual.size[0] = map->desc.size[0];
    usual.size[1] = map->desc.size[1];
    write_changed_fields(writer, target, &tilemap_fields, &map->desc, &usual);
    write_layers(output, target);
    write_map_properties(&output->data, target, &map->data.properties, false);
    if (writer->status == TSZ_OK && layers_imply_size(output, record)) {
        json_object_object_del(target, "size");
    }
}

// It depends on the cells' values alone, and an empty or a uniform chunk takes constant time.
static void write_cell_digest(writer *writer, json_object *target, const cell_grid *grid)
{
    uint64_t digest = 0;
    uint64_t of_chunk = 0;
    const cell_chunk *previous = NULL;
    for (cell_box part = {0}; cell_box_next_part(cell_grid_box(grid), CELL_CHUNK_SIDE, &part);) {
        const cell_chunk *chunk = cell_grid_chunk(grid, part.left, part.top);
        if (chunk != previous) {
            uint32_t values[CELL_CHUNK_SIDE][CELL_CHUNK_SIDE] = {{0}};
            uint32_t any = 0;
            for (int y = 0; chunk && y < CELL_CHUNK_SIDE; y++) {
                for (int x = 0; x < CELL_CHUNK_SIDE; x++) {
                    any |= values[y][x] = grid->palette.items[chunk->entries[y][x]];
                }
            }
            of_chunk = any ? hash_bytes(0, values, sizeof values) : 0;
            previous = chunk;
        }
        digest = hash_bytes(digest, &of_chunk, sizeof of_chunk);
    }
    char text[NUMBER_TEXT_CAPACITY];
    (void)snprintf(text, sizeof text, "%llx", (unsigned long long)digest);
    write_string(writer, target, "cells", text);
}

static void write_for_comparing(map_writer *output, json_object *target)
{
    writer *writer = output->writer;
    const tilemap *map = output->map;
    write_fields(writer, target, &tilemap_fields, &map->desc);
    json_object *list = write_array(writer, target, "layers");
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const map_layer *layer = &map->layers.items[i];
        if (layer->desc.transient) {
            continue;
        }
        json_object *entry = write_object(writer, list, NULL);
        write_string(writer, entry, "name", layer->desc.name);
        write_fields(writer, entry, &tilemap_layer_fields, &layer->desc);
        if (layer_has_cells(&layer->desc)) {
            write_cell_digest(writer, entry, &layer->cells);
        }
        write_map_objects(&output->data, entry, i, NULL, true);
        write_map_properties(&output->data, entry, &layer->properties, true);
    }
    write_map_properties(&output->data, target, &map->data.properties, true);
}

// A file's cells are read before its changes, so its tiles must all exist.
static bool can_refer_to_file(writer *writer, const tilemap *map, const map_origin *record)
{
    char *file = map->item.object.file;
    return record && record->imported && file && map->tileset && map->tileset->tiles.count >= record->tile_count &&
           !(record->from_sheet &&
             sheet_is_out_of_reach(writer, &(sheet_source){.path = file, .reading = record->sheet_reading}));
}

tsz_status write_tilemap(writer *writer, object *written, json_object *target)
{
    const tilemap *map = (const tilemap *)written;
    const map_origin *record = (const map_origin *)map->origin;
    map_writer output = {
        .writer = writer, .map = map, .data = {.writer = writer, .paths = record ? &record->paths : NULL}};
    writer_check(writer, tile_names_get_cached(writer->scene, &writer->caches, map->desc.tileset, &output.words));
    writer_check(writer, data_writer_sort_objects(&output.data, &map->data));
    for (size_t i = 0; i < map->layers.count; i++) {
        output.has_transient_layer = output.has_transient_layer || map->layers.items[i].desc.transient;
    }
    if (writer->comparing) {
        write_for_comparing(&output, target);
    } else if (can_refer_to_file(writer, map, record)) {
        write_imported_map(&output, target, record);
    } else {
        write_own_map(&output, target, record);
    }
    ARRAY_FREE(&output.data.objects);
    ARRAY_FREE(&output.text);
    return writer->status;
}
