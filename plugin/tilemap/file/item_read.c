// A scene file's "tilemap" item: a map of its own, or a file with changes.
#include "tilemap/file/item.h"
#include "tilemap/file/map_size.h"
#include "tilemap/file/part_setters.h"
#include "tilemap/import/ldtk/project.h"
#include "tilemap/model/fields.h"

static const record_key tilemap_keys[] = {
    {"file", STRING_SCHEMA, "A Tiled or RPG Maker map, an LDtk project or a spreadsheet, under the other keys"},
    {"level", STRING_SCHEMA, "Which level of an LDtk project: its name, \"World/Level\", or its IID"},
    {"project", STRING_SCHEMA, "The .tiled-project that has the classes of a Tiled map; by default the nearest"},
    {"encoding", TEXT_ENCODING_SCHEMA, "Of a text spreadsheet that has no byte order mark and is not in UTF-8"},
    {"sheet", STRING_SCHEMA, "The name of the workbook's sheet to read; the first by default"},
    {"range", STRING_SCHEMA, "The part of the spreadsheet to read, like \"B3:U22\""},
    {"at", PAIR_SCHEMA("integer"), "The column and row that the spreadsheet's first cell goes to"},
    TERRAINS_KEY,
    TILES_KEY,
    {"layers", LIST_OF("tilemap_layer"), "Bottom first. With a \"file\", they follow its layers"},
    {"changes", LIST_OF("tilemap_layer_change"), "Changes to the layers of the \"file\", which is never written"},
    {"tile_ids", LIST_OF("tile_range"), "Which tileset of the \"file\" each number in this item's cells belongs to"},
    {"tileset_ids", LIST_OF("tile_range"),
     "Where the tilesets of the \"file\" lie in a \"tileset\" that is a copy of them"},
    PROPERTIES_KEY,
    {0},
};
static const record *const tilemap_children[] = {&terrain_tile_record, &tile_record,       &layer_record,
                                                 &layer_change_record, &tile_range_record, NULL};
static const record tilemap_record = {"tilemap", {&tilemap_fields, &tileset_fields}, tilemap_keys, tilemap_children};

static bool has_tileset_keys(const node *at)
{
    return node_member(at, "terrains").value || node_member(at, "tiles").value || node_member(at, "tile_size").value;
}

static tsz_status find_map(map_reader *reader, const node *at, map_origin **record)
{
    object *found;
    TRY(scene_lookup(reader->scene, reader->handle, TSZ_KIND_TILEMAP, &found));
    reader->map = (tilemap *)found;
    *record = map_origin_get(reader->owner, reader->map);
    if (!*record) {
        TRY(TSZ_OUT_OF_MEMORY);
    }
    return origin_record_paths(at, reader->map);
}

static tsz_status measure_layers(const node *layers, const int32_t first_cell[2], int64_t size[2], int64_t *filled)
{
    size_t count = 0;
    if (layers->value) {
        TRY(node_array(layers, &count));
    }
    for (size_t i = 0; i < count; i++) {
        node layer = node_element(layers, i);
        bool fills;
        TRY(measure_layer(&layer, first_cell, size, &fills));
        *filled += fills;
    }
    return node_locate_error(layers, map_size_check(layers->loader->owner, size[0], size[1], *filled));
}

static tsz_status renumber_for_copy(map_reader *reader, const node *at, map_origin *record, tsz_tileset copy)
{
    tile_ranges table = {0};
    size_t missing = 0;
    tsz_status status = tile_ranges_read(at, &record->ranges, &table);
    if (status == TSZ_OK) {
        status = origin_renumber(reader->owner, reader->map, &table, &missing);
    }
    tile_ranges_free(&table);
    TRY(status);
    record->tileset_of_ranges = copy;
    if (missing == 0) {
        return TSZ_OK;
    }
    return NODE_WARN(at,
                     "%zu cells or objects of the map show tiles that are newer than the item's edited \"tileset\", "
                     "and are left empty; remove both keys to use the map's own tiles",
                     missing);
}

// Applies the item's own keys, but for its layers, over the map that its file gave.
static tsz_status change_import(map_reader *reader, const node *at, map_origin *record)
{
    tsz_tilemap_desc desc = reader->map->desc;
    TRY(read_fields(at, &tilemap_fields, &desc));
    node layout = node_member(at, "tileset_ids");
    if (layout.value && desc.tileset != reader->map->desc.tileset) {
        TRY(renumber_for_copy(reader, &layout, record, desc.tileset));
    }
    TRY(node_locate_error(at, tsz_tilemap_set_desc(reader->scene, reader->handle, &desc)));
    node table = node_member(at, "tile_ids");
    TRY(tile_ranges_read(&table, &record->ranges, &record->typed_ids));
    reader->ids = &reader->ids_of_import;
    *reader->ids = (tile_ids){.in_scene = &record->ranges, .in_file = &record->typed_ids};
    TRY(read_added_tiles(at, desc.tileset, reader->ids));
    TRY(tile_names_get_cached(reader->scene, reader->caches, desc.tileset, &reader->words));
    if (node_member(at, "properties").value) {
        properties_free(&reader->map->data.properties);
    }
    node changes = node_member(at, "changes");
    return changes.value ? read_layer_changes(reader, &changes) : TSZ_OK;
}

// An importer notes the keys that it has read, so any other is on a map of the wrong kind.
static tsz_status check_importer_keys(const node *at, const map_origin *record)
{
    const struct {
        const char *key;
        bool read;
        const char *kind;
    } keys[] = {{"level", record->level != NULL, "an LDtk project"},
                {"project", record->project != NULL, "a Tiled map"},
                {"tile_size", record->tile_size != 0 || !record->imported,
                 "an RPG Maker map; any other map from a file has its own tiles"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        node member = node_member(at, keys[i].key);
        if (member.value && !keys[i].read) {
            return NODE_FAIL(&member, "this key goes with a \"file\" that is %s", keys[i].kind);
        }
    }
    return TSZ_OK;
}

static tsz_status import_file(const node *at, const char *reference, tsz_tilemap *map)
{
    TRY(ldtk_import_again(at, reference, map));
    if (*map) {
        return TSZ_OK;
    }
    source file;
    TRY(source_open(at->loader, at->path, reference, &file));
    file.item = at;
    tsz_status status = loader_import(at->loader, &file, map);
    source_close(at->loader, &file);
    return status;
}

static tsz_status import_map(map_reader *reader, const node *at, const node *file_node)
{
    if (node_member(at, "terrains").value || (node_member(at, "tiles").value && node_member(at, "tileset").value)) {
        return NODE_FAIL(file_node, "a map from a file has its own tiles; to draw a spreadsheet with these terrains, "
                                    "make it a layer: \"layers\": [{\"file\": ...}]");
    }
    const char *reference;
    TRY(node_string(file_node, &reference));
    TRY(node_locate_error(file_node, import_file(at, reference, &reader->handle)));
    map_origin *record;
    TRY(find_map(reader, at, &record));
    TRY(change_import(reader, at, record));
    node layers = node_member(at, "layers");
    int64_t size[2] = {0, 0};
    int64_t filled = 0;
    return measure_layers(&layers, reader->map->desc.first_cell, size, &filled);
}

static tsz_status create_map(map_reader *reader, const node *at)
{
    static const char *const import_keys[] = {"changes", "tile_ids", "tileset_ids"};
    for (size_t i = 0; i < COUNT_OF(import_keys); i++) {
        node member = node_member(at, import_keys[i]);
        if (member.value) {
            return NODE_FAIL(&member, "%s go with a \"file\"", import_keys[i]);
        }
    }
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &tilemap_fields, &desc));
    bool in_place = has_tileset_keys(at);
    if (in_place && desc.tileset) {
        return NODE_FAIL(at, "with a \"tileset\", the \"tile_size\" and the \"terrains\" belong in that");
    }
    if (in_place) {
        TRY(read_tileset_in_map(at, &desc.tileset));
        loader_adopt(at->loader, desc.tileset);
    }
    node layers = node_member(at, "layers");
    int64_t size[2] = {1, 1};
    int64_t filled = 0;
    TRY(measure_layers(&layers, desc.first_cell, size, &filled));
    reader->grows = !node_member(at, "size").value;
    if (reader->grows && filled == 0) {
        return NODE_FAIL(at, "a tile map needs a \"file\", a \"size\", or \"layers\" with cells");
    }
    for (int axis = 0; axis < 2 && reader->grows; axis++) {
        desc.size[axis] = (uint32_t)size[axis];
    }
    TRY(node_locate_error(at, tsz_tilemap_create(reader->scene, &desc, &reader->handle)));
    map_origin *record;
    TRY(find_map(reader, at, &record));
    record->states_size = !reader->grows;
    record->tileset_in_place = in_place ? desc.tileset : 0;
    return tile_names_get_cached(reader->scene, reader->caches, desc.tileset, &reader->words);
}

static tsz_status read_map(map_reader *reader, const node *at)
{
    node file = node_member(at, "file");
    reader->has_files = file.value != NULL;
    TRY(file.value ? import_map(reader, at, &file) : create_map(reader, at));
    TRY(check_importer_keys(at, (const map_origin *)reader->map->origin));
    if (!((map_origin *)reader->map->origin)->from_sheet &&
        (node_member(at, "encoding").value || node_member(at, "at").value || node_member(at, "sheet").value ||
         node_member(at, "range").value)) {
        return NODE_FAIL(at, "\"sheet\", \"range\", \"encoding\" and \"at\" go with a \"file\" that is a spreadsheet");
    }
    node layers = node_member(at, "layers");
    size_t count = layers.value ? json_object_array_length(layers.value) : 0;
    for (size_t i = 0; i < count; i++) {
        node layer = node_element(&layers, i);
        TRY(read_layer(reader, &layer));
    }
    for (size_t i = 0; i < count; i++) {
        node layer = node_element(&layers, i);
        reader->has_files = reader->has_files || node_member(&layer, "file").value;
    }
    for (size_t i = 0; i < count; i++) {
        node layer = node_element(&layers, i);
        TRY(finish_layer(reader, &layer, (uint32_t)(reader->map->layers.count - count + i)));
    }
    ((map_origin *)reader->map->origin)->structure_revision = reader->map->structure_revision;
    return read_map_properties(at, reader->handle, TSZ_MAP_PART_WHOLE, 0);
}

static tsz_status read_tilemap(const node *at, tsz_handle *handle)
{
    map_reader reader = {.scene = at->loader->scene, .owner = at->loader->owner, .caches = &at->loader->caches};
    tsz_status status = read_map(&reader, at);
    *handle = reader.handle;
    ARRAY_FREE(&reader.row);
    return status;
}

const object_format tilemap_format = {
    .kind = TSZ_KIND_TILEMAP,
    .type = "tilemap",
    .record = &tilemap_record,
    .setters = tilemap_setters,
    .read = read_tilemap,
    .write = write_tilemap,
    .get_polylines = get_map_polylines,
};
