// The readers of scene files leave a failed load's objects to be destroyed. These work on objects that must survive a
// failure, so each keeps what it replaces until all else has succeeded, and takes away a part that it has added.
#include "tilemap/file/part_setters.h"

#include "tilemap/api/lookup.h"
#include "tilemap/file/item.h"

typedef struct part_change {
    const node *at;
    tsz_scene *scene;
    tsz_handle holder;
    uint32_t part;
    uint32_t index; // as map_data.h counts
    bool adds;
    object *found; // the holder
} part_change;

typedef tsz_status (*part_function)(const part_change *change);

static uint32_t count_of(const part_change *change, uint32_t part)
{
    uint32_t count = 0;
    tsz_map_part_get_count(change->scene, change->holder, part, &count);
    return count;
}

static tsz_status start_change(const node *at, tsz_handle holder, uint32_t part, uint32_t index, part_change *change)
{
    bool from_one = part == TSZ_MAP_PART_TILE || part == TSZ_MAP_PART_TERRAIN;
    *change = (part_change){at, at->loader->scene, holder, part, index + from_one, false, NULL};
    TRY(scene_lookup(change->scene, holder, KIND_ANY, &change->found));
    uint32_t count = count_of(change, part);
    change->adds = index == count;
    return change->adds ? TSZ_OK : check_part(at->loader->owner, part, change->index, count);
}

// A bare value does not say that it is a file, a colour, a float or an object, so it stays what it was.
static void keep_types(const node *properties, property_list *list, const property_list *old)
{
    for (size_t i = 0; i < list->count; i++) {
        tsz_map_property *property = (tsz_map_property *)list->items[i];
        const tsz_map_property *before = properties_find(old, property->name);
        node value = node_member(properties, property->name);
        if (!before || node_is(&value, json_type_object)) {
            continue;
        }
        bool text = property->type == TSZ_MAP_PROPERTY_STRING && before->type < TSZ_MAP_PROPERTY_FLOAT;
        bool number = property->type == TSZ_MAP_PROPERTY_INT &&
                      (before->type == TSZ_MAP_PROPERTY_FLOAT || before->type == TSZ_MAP_PROPERTY_OBJECT);
        property->type = text || number ? before->type : property->type;
    }
}

// Removes the objects from `first` up to `end`: all of them, or those of the part.
static void remove_objects(const part_change *change, uint32_t first, uint32_t end, bool all)
{
    for (uint32_t index = end; index-- > first;) {
        tsz_map_object object = {.struct_size = sizeof object};
        tsz_map_object_get(change->scene, change->holder, index, &object);
        if (all || object.parent == change->index) {
            tsz_map_object_remove(change->scene, change->holder, index);
        }
    }
}

static tsz_status replace_objects(const part_change *change, part_function then)
{
    uint32_t before = count_of(change, TSZ_MAP_PART_OBJECT);
    bool replaces = change->part != TSZ_MAP_PART_WHOLE && node_member(change->at, "objects").value;
    tsz_status status = replaces ? read_map_objects(change->at, change->holder, change->index, NULL, NULL) : TSZ_OK;
    if (status == TSZ_OK && then) {
        status = then(change);
    }
    if (replaces && status == TSZ_OK) {
        remove_objects(change, 0, before, false);
    } else if (replaces) {
        remove_objects(change, before, count_of(change, TSZ_MAP_PART_OBJECT), true);
    }
    return status;
}

// Replaces the "properties" and the "objects" of a part that exists, if `then`, which may be null, succeeds too.
static tsz_status replace_contents(const part_change *change, part_function then)
{
    node properties = node_member(change->at, "properties");
    if (!properties.value) {
        return replace_objects(change, then);
    }
    property_list *list;
    TRY(map_part_edit_properties(change->scene, change->holder, change->part, change->index, &list));
    property_list old = *list;
    *list = (property_list){0};
    tsz_status status = read_map_properties(change->at, change->holder, change->part, change->index);
    keep_types(&properties, list, &old);
    if (status == TSZ_OK) {
        status = replace_objects(change, then);
    }
    // Adding an object or a layer may have moved the part.
    TRY(map_part_edit_properties(change->scene, change->holder, change->part, change->index, &list));
    properties_free(status == TSZ_OK ? &old : list);
    *list = status == TSZ_OK ? *list : old;
    return status;
}

// `put` reads the part's own keys, and adds it if it is new.
static tsz_status put_with_contents(const part_change *change, part_function put)
{
    if (!change->adds) {
        return replace_contents(change, put);
    }
    TRY(put(change));
    return replace_contents(change, NULL);
}

static tsz_status set_properties(const node *at, tsz_handle holder)
{
    return replace_contents(&(part_change){at->parent, at->loader->scene, holder, TSZ_MAP_PART_WHOLE, 0, false, NULL},
                            NULL);
}

// ---- Objects ----

static tsz_status put_object_with(const part_change *change, float_array *points)
{
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    if (!change->adds) {
        TRY(tsz_map_object_get(change->scene, change->holder, change->index, &object));
    }
    TRY(read_map_object_keys(change->at, change->adds, &object, points));
    return node_locate_error(change->at,
                             change->adds ? tsz_map_object_add(change->scene, change->holder, &object, NULL)
                                          : tsz_map_object_set(change->scene, change->holder, change->index, &object));
}

static tsz_status put_object(const part_change *change)
{
    float_array points = {0};
    tsz_status status = put_object_with(change, &points);
    ARRAY_FREE(&points);
    return status;
}

// In a file an object stands inside its layer or tile. Here its "parent" says which.
static tsz_status set_object(const node *at, tsz_handle holder, uint32_t index)
{
    part_change change;
    TRY(start_change(at, holder, TSZ_MAP_PART_OBJECT, index, &change));
    TRY(record_check(at, &map_object_record));
    tsz_status status = put_with_contents(&change, put_object);
    if (status != TSZ_OK && change.adds) {
        remove_objects(&change, index, count_of(&change, TSZ_MAP_PART_OBJECT), true);
    }
    return status;
}

// ---- Tiles and terrains ----

static tsz_status put_tile(const part_change *change)
{
    return read_tile_keys(change->at, change->holder, change->index);
}

static tsz_status put_terrain(const part_change *change)
{
    node member = node_member(change->at, "name");
    const char *name;
    uint32_t number = change->index;
    if (!member.value && !change->adds) {
        return TSZ_OK;
    }
    TRY(node_string(&member, &name));
    TRY(node_locate_error(&member, change->adds
                                       ? tsz_tileset_add_terrain(change->scene, change->holder, name, &number)
                                       : tsz_tileset_set_terrain_name(change->scene, change->holder, number, name)));
    return number == change->index ? TSZ_OK : NODE_FAIL(&member, "the tileset has this terrain already");
}

static tsz_status put_in_tileset(const part_change *change, part_function put)
{
    tileset *set = (tileset *)change->found;
    size_t tile_count = set->tiles.count;
    size_t terrain_count = set->terrains.count;
    tsz_status status = put_with_contents(change, put);
    if (status != TSZ_OK) {
        tileset_truncate(set, tile_count, terrain_count);
    }
    return status;
}

static tsz_status set_tile(const node *at, tsz_handle holder, uint32_t index)
{
    part_change change;
    TRY(start_change(at, holder, TSZ_MAP_PART_TILE, index, &change));
    TRY(record_check(at, &tile_record));
    return put_in_tileset(&change, put_tile);
}

static tsz_status set_terrain(const node *at, tsz_handle holder, uint32_t index)
{
    part_change change;
    TRY(start_change(at, holder, TSZ_MAP_PART_TERRAIN, index, &change));
    TRY(record_check(at, &terrain_type_record));
    return put_in_tileset(&change, put_terrain);
}

// ---- Layers ----

static tsz_status read_last_layer(map_reader *reader, const node *at)
{
    int64_t size[2] = {0, 0};
    bool fills;
    uint32_t index = (uint32_t)reader->map->layers.count;
    TRY(measure_layer(at, reader->map->desc.first_cell, size, &fills));
    TRY(tile_names_get_cached(reader->scene, reader->caches, reader->map->desc.tileset, &reader->words));
    TRY(read_layer(reader, at));
    return finish_layer(reader, at, index);
}

// Takes back the last layer, and with it the sign that the map's layers are no longer those of its file.
static void take_back_layer(const part_change *change, tilemap *map, uint64_t structure_before)
{
    tsz_tilemap_remove_layer(change->scene, change->holder, (uint32_t)map->layers.count - 1);
    map_origin *record = (map_origin *)map->origin;
    if (record && record->structure_revision == structure_before) {
        record->structure_revision = map->structure_revision;
    }
}

static tsz_status add_layer(const part_change *change)
{
    loader *loader = change->at->loader;
    map_reader reader = {.scene = change->scene,
                         .owner = loader->owner,
                         .map = (tilemap *)change->found,
                         .handle = change->holder,
                         .caches = &loader->caches};
    uint32_t count = count_of(change, TSZ_MAP_PART_LAYER);
    const uint64_t structure = reader.map->structure_revision;
    tsz_status status = read_last_layer(&reader, change->at);
    ARRAY_FREE(&reader.row);
    if (status != TSZ_OK && count_of(change, TSZ_MAP_PART_LAYER) > count) {
        take_back_layer(change, reader.map, structure);
    }
    return status;
}

static bool gives_cells(const node *at)
{
    return node_member(at, "rows").value || node_member(at, "cells").value || node_member(at, "file").value ||
           node_member(at, "fill").value;
}

// The cells are read into a spare layer, so that a mistake in the last row costs none of the old ones.
static tsz_status replace_cells(const part_change *change)
{
    tilemap *map = (tilemap *)change->found;
    const tsz_tilemap_desc desc = map->desc;
    const uint32_t spare = (uint32_t)map->layers.count;
    const uint64_t structure = map->structure_revision;
    json_object_object_del(change->at->value, "objects");
    if (map->layers.items[change->index].desc.type == TSZ_TILEMAP_LAYER_NUMBERS &&
        json_object_object_add(change->at->value, "type", json_object_new_string("numbers")) != 0) {
        return FAIL(&change->scene->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    TRY(add_layer(change));
    tsz_cell *cells = memory_uninitialized(&change->scene->owner, (size_t)desc.size[0] * desc.size[1], sizeof *cells);
    tsz_status status = TSZ_OUT_OF_MEMORY;
    if (cells) {
        tsz_tilemap_get_cells(change->scene, change->holder, spare, desc.first_cell[0], desc.first_cell[1],
                              desc.size[0], desc.size[1], cells);
        status = tsz_tilemap_set_cells(change->scene, change->holder, change->index, desc.first_cell[0],
                                       desc.first_cell[1], desc.size[0], desc.size[1], cells);
    }
    memory_release(cells);
    take_back_layer(change, map, structure);
    return status;
}

static tsz_status put_layer(const part_change *change)
{
    tsz_tilemap_layer layer = {.struct_size = sizeof layer};
    TRY(tsz_tilemap_get_layer(change->scene, change->holder, change->index, &layer));
    const uint32_t type = layer.type;
    TRY(read_fields(change->at, &tilemap_layer_fields, &layer));
    TRY(read_optional_string(change->at, "name", &layer.name));
    if (layer.type == type && gives_cells(change->at)) {
        TRY(replace_cells(change));
    }
    return node_locate_error(change->at, tsz_tilemap_set_layer(change->scene, change->holder, change->index, &layer));
}

static tsz_status set_layer(const node *at, tsz_handle holder, uint32_t index)
{
    static const record_key keys[] = {{.key = "name"}, {.key = "objects"}, {.key = "properties"}, {0}};
    static const record without_cells = {.tables = {&tilemap_layer_fields}, .keys = keys};
    part_change change;
    TRY(start_change(at, holder, TSZ_MAP_PART_LAYER, index, &change));
    if (change.adds) {
        return add_layer(&change);
    }
    TRY(record_check(at, gives_cells(at) ? &layer_record : &without_cells));
    return replace_contents(&change, put_layer);
}

const key_setter tilemap_setters[] = {
    {"properties", set_properties, NULL},
    {"layers", NULL, set_layer},
    {"objects", NULL, set_object},
    {0},
};

const key_setter tileset_setters[] = {
    {"properties", set_properties, NULL},
    {"tiles", NULL, set_tile},
    {"terrain_types", NULL, set_terrain},
    {"objects", NULL, set_object},
    {0},
};
