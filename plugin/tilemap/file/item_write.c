// A scene file's "tilemap" item.
#include "tilemap/file/item.h"
#include "tilemap/model/fields.h"

static const layer_origin *import_of(const tilemap *map, size_t index)
{
    const layer_origin *record =
        index < map->layers.count ? (const layer_origin *)map->layers.items[index].origin : NULL;
    return record && record->imported ? record : NULL;
}

static void write_layers(map_writer *output, json_object *target, uint32_t first)
{
    const tilemap *map = output->map;
    json_object *list = first < map->layers.count ? write_array(output->writer, target, "layers") : NULL;
    for (uint32_t i = first; i < map->layers.count && output->writer->status == TSZ_OK; i++) {
        write_layer(output, list, i);
    }
}

// Layers only come at the end, so those that are left of the file's are the first, in their order.
static uint32_t write_changes(map_writer *output, json_object *target, const map_origin *record)
{
    writer *writer = output->writer;
    json_object *changes = write_array(writer, target, "changes");
    uint32_t index = 0;
    for (uint32_t in_file = 0; in_file < record->layer_names.count && writer->status == TSZ_OK; in_file++) {
        const layer_origin *layer = import_of(output->map, index);
        if (layer && layer->index == in_file) {
            write_layer_change(output, changes, index++);
        } else {
            write_bool(writer, write_change_of(output, changes, in_file), "removed", true);
        }
    }
    if (writer->status == TSZ_OK && json_object_array_length(changes) == 0) {
        json_object_object_del(target, "changes");
    }
    return index;
}

static void write_imported_map(map_writer *output, json_object *target, const map_origin *record)
{
    writer *writer = output->writer;
    const tilemap *map = output->map;
    write_path(writer, target, "file", map->item.object.file);
    write_sheet_reading(writer, target, &record->sheet_reading, record->sheet_at, (const int32_t[]){0, 0});
    write_changed_fields(writer, target, &tilemap_fields, &map->desc, &record->desc);
    if (!origin_has_tileset(record, map->tileset)) {
        write_resource(writer, target, "tileset", map->desc.tileset);
    }
    write_layers(output, target, write_changes(output, target, record));
    if (!origin_has_properties(&record->properties, &map->data.properties)) {
        write_map_properties(writer, target, &map->data.properties, true);
    }
}

static void write_own_map(map_writer *output, json_object *target, const map_origin *record)
{
    writer *writer = output->writer;
    const tilemap *map = output->map;
    tileset *set = map->tileset;
    bool in_place = set && record && record->tileset_in_place == set->object.handle && set->object.users == 1 &&
                    set->tiles.count > 0 && tileset_fits_in_map(set, &output->words);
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
    write_layers(output, target, 0);
    write_map_properties(writer, target, &map->data.properties, false);
    bool left_out = record && !record->states_size && record->structure_revision == map->structure_revision;
    if (writer->status == TSZ_OK && left_out && output->implied_size[0] == map->desc.size[0] &&
        output->implied_size[1] == map->desc.size[1]) {
        json_object_object_del(target, "size");
    }
}

tsz_status write_tilemap(writer *writer, object *written, json_object *target)
{
    const tilemap *map = (const tilemap *)written;
    const map_origin *record = (const map_origin *)map->origin;
    map_writer output = {.writer = writer, .map = map};
    writer_check(writer, tile_names_get_cached(writer->scene, &writer->caches, map->desc.tileset, &output.words));
    writer_check(writer, object_order_create(writer->owner, &map->data, &output.objects));
    // A file's cells are read before its changes, so its tiles must all exist. Else the map is written out in full.
    size_t tile_count = map->tileset ? map->tileset->tiles.count : 0;
    if (record && record->imported && written->file && tile_count >= record->tile_count) {
        write_imported_map(&output, target, record);
    } else {
        write_own_map(&output, target, record);
    }
    ARRAY_FREE(&output.objects.all);
    ARRAY_FREE(&output.text);
    return writer->status;
}
