#include "tilemap/file/origins.h"

#include <string.h>

// Goes through the blocks that make up a part of the scene, to record them or to compare them with a record.
typedef struct block_walk {
    owner *owner;
    block_list *recording;
    const block_list *recorded; // null when recording
    size_t position;
    bool failed; // memory ran out, or a block differs
} block_walk;

static void visit(block_walk *walk, const void *block)
{
    if (walk->failed) {
        return;
    }
    if (walk->recorded) {
        walk->failed = walk->position == walk->recorded->count || walk->recorded->items[walk->position++] != block;
    } else if (ARRAY_PUSH(walk->owner, walk->recording, block) == TSZ_OK) {
        memory_retain(block);
    } else {
        walk->failed = true;
    }
}

static bool walk_matched(const block_walk *walk)
{
    return !walk->failed && walk->position == walk->recorded->count;
}

static void visit_properties(block_walk *walk, const property_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        visit(walk, list->items[i]);
    }
}

static void visit_object(block_walk *walk, const map_object *visited)
{
    visit(walk, visited->desc);
    visit_properties(walk, &visited->properties);
}

static void visit_tileset(block_walk *walk, const tileset *set)
{
    visit_properties(walk, &set->data.properties);
    const image *previous = NULL;
    for (size_t i = 0; i < set->tiles.count; i++) {
        const tile *visited = set->tiles.items[i].tile;
        visit(walk, visited);
        visit_properties(walk, &set->tiles.items[i].properties);
        for (uint32_t frame = 0; frame <= visited->desc.frame_count; frame++) {
            if (visited->images[frame] && visited->images[frame] != previous) {
                previous = visited->images[frame];
                visit(walk, previous->pixels);
            }
        }
    }
    for (size_t i = 0; i < set->terrains.count; i++) {
        visit(walk, set->terrains.items[i].name);
        visit_properties(walk, &set->terrains.items[i].properties);
    }
    for (size_t i = 0; i < set->data.objects.count; i++) {
        visit_object(walk, &set->data.objects.items[i]);
    }
}

bool origin_has_properties(const block_list *recorded, const property_list *list)
{
    block_walk walk = {.recorded = recorded};
    visit_properties(&walk, list);
    return walk_matched(&walk);
}

bool origin_has_objects(const layer_origin *record, const tilemap *map, uint32_t layer)
{
    block_walk walk = {.recorded = &record->objects};
    for (size_t i = 0; i < map->data.objects.count && record->desc.type == TSZ_TILEMAP_LAYER_OBJECTS; i++) {
        if (map->data.objects.items[i].desc->parent == layer) {
            visit_object(&walk, &map->data.objects.items[i]);
        }
    }
    return walk_matched(&walk);
}

bool origin_has_tileset(const map_origin *record, const tileset *set)
{
    if (!set || set->object.handle != record->desc.tileset || !set->object.automatic ||
        memcmp(set->desc.tile_size, record->tileset_desc.tile_size, sizeof set->desc.tile_size) != 0) {
        return false;
    }
    block_walk walk = {.recorded = &record->tileset};
    visit_tileset(&walk, set);
    return walk_matched(&walk);
}

static void free_blocks(block_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        memory_release(list->items[i]);
    }
    ARRAY_FREE(list);
}

static void destroy_layer_origin(origin *destroyed)
{
    layer_origin *record = (layer_origin *)destroyed;
    cell_grid_free(&record->cells);
    memory_release(record->desc.name);
    memory_release(record->pixels);
    memory_release(record->fill_word);
    free_blocks(&record->properties);
    free_blocks(&record->objects);
    sheet_source_free(&record->sheet);
    memory_release(record);
}

static void destroy_map_origin(origin *destroyed)
{
    map_origin *record = (map_origin *)destroyed;
    free_blocks(&record->layer_names);
    free_blocks(&record->properties);
    free_blocks(&record->tileset);
    memory_release(record);
}

static void destroy_tileset_origin(origin *destroyed)
{
    tileset_origin *record = (tileset_origin *)destroyed;
    ARRAY_FREE(&record->has_strip);
    free_blocks(&record->terrain_names);
    memory_release(record);
}

tsz_status origin_record_tileset(tsz_scene *scene, tsz_tileset handle, byte_array *has_strip)
{
    object *found;
    TRY(scene_lookup(scene, handle, TSZ_KIND_TILESET, &found));
    tileset *set = (tileset *)found;
    tileset_origin *record = memory_zeroed(&scene->owner, 1, sizeof *record);
    if (!record) {
        return TSZ_OUT_OF_MEMORY;
    }
    *record = (tileset_origin){.origin = {destroy_tileset_origin}, .has_strip = *has_strip};
    *has_strip = (byte_array){0};
    set->origin = &record->origin;
    block_walk walk = {.owner = &scene->owner, .recording = &record->terrain_names};
    for (size_t i = 0; i < set->terrains.count; i++) {
        visit(&walk, set->terrains.items[i].name);
    }
    return walk.failed ? TSZ_OUT_OF_MEMORY : TSZ_OK;
}

bool origin_has_terrain_names(const tileset *set)
{
    const tileset_origin *record = (const tileset_origin *)set->origin;
    for (size_t i = 0; record && i < record->terrain_names.count; i++) {
        if (record->terrain_names.items[i] != set->terrains.items[i].name) {
            return false;
        }
    }
    return true;
}

layer_origin *layer_origin_create(owner *owner)
{
    layer_origin *record = memory_zeroed(owner, 1, sizeof *record);
    if (record) {
        record->origin.destroy = destroy_layer_origin;
    }
    return record;
}

map_origin *map_origin_get(owner *owner, tilemap *map)
{
    if (!map->origin) {
        map->origin = memory_zeroed(owner, 1, sizeof(map_origin));
    }
    if (map->origin) {
        map->origin->destroy = destroy_map_origin;
    }
    return (map_origin *)map->origin;
}

tsz_status origin_record_cells(owner *owner, const tilemap *map, const map_layer *layer, layer_origin *record)
{
    TRY(cell_grid_follow(owner, &record->cells, &layer->cells, NULL));
    memcpy(record->first_cell, map->desc.first_cell, sizeof record->first_cell);
    memcpy(record->size, map->desc.size, sizeof record->size);
    return TSZ_OK;
}

void layer_origin_take_sheet(layer_origin *record, sheet_grid *grid, const int32_t at[2])
{
    sheet_source_free(&record->sheet);
    record->sheet = grid->memory;
    grid->memory = (sheet_source){0};
    memcpy(record->sheet_at, at, sizeof record->sheet_at);
    memcpy(record->sheet_size, grid->size, sizeof record->sheet_size);
}

static tsz_status record_layer(owner *owner, tilemap *map, uint32_t index)
{
    map_layer *layer = &map->layers.items[index];
    layer_origin *record = layer_origin_create(owner);
    if (!record) {
        return TSZ_OUT_OF_MEMORY;
    }
    layer->origin = &record->origin;
    record->imported = true;
    record->index = index;
    record->desc = layer->desc;
    memory_retain(record->desc.name);
    record->pixels = memory_retain(layer->image ? layer->image->pixels : NULL);
    if (layer_has_cells(&layer->desc)) {
        TRY(origin_record_cells(owner, map, layer, record));
    }
    block_walk walk = {.owner = owner, .recording = &record->properties};
    visit_properties(&walk, &layer->properties);
    return walk.failed ? TSZ_OUT_OF_MEMORY : TSZ_OK;
}

tsz_status origin_record_import(tsz_scene *scene, tsz_tilemap handle)
{
    object *found;
    TRY(scene_lookup(scene, handle, TSZ_KIND_TILEMAP, &found));
    tilemap *map = (tilemap *)found;
    map_origin *record = map_origin_get(&scene->owner, map);
    if (!record) {
        return TSZ_OUT_OF_MEMORY;
    }
    record->imported = true;
    record->desc = map->desc;
    record->tileset_desc = map->tileset->desc;
    record->tile_count = map->tileset->tiles.count;
    block_walk walk = {.owner = &scene->owner, .recording = &record->layer_names};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        TRY(record_layer(&scene->owner, map, i));
        visit(&walk, map->layers.items[i].desc.name);
    }
    for (size_t i = 0; i < map->data.objects.count; i++) {
        const map_object *visited = &map->data.objects.items[i];
        walk.recording = &((layer_origin *)map->layers.items[visited->desc->parent].origin)->objects;
        visit_object(&walk, visited);
    }
    walk.recording = &record->properties;
    visit_properties(&walk, &map->data.properties);
    walk.recording = &record->tileset;
    visit_tileset(&walk, map->tileset);
    return walk.failed ? TSZ_OUT_OF_MEMORY : TSZ_OK;
}

// A cell of the map, counted from 0, as the file gave it.
static uint32_t origin_cell(const layer_origin *record, const tilemap *map, int32_t x, int32_t y)
{
    int64_t column = (int64_t)x + map->desc.first_cell[0] - record->first_cell[0];
    int64_t row = (int64_t)y + map->desc.first_cell[1] - record->first_cell[1];
    bool inside = column >= 0 && row >= 0 && column < record->size[0] && row < record->size[1];
    return inside ? cell_grid_value(&record->cells, (int32_t)column, (int32_t)row) : 0;
}

bool origin_has_grid(const layer_origin *record, const tilemap *map)
{
    return memcmp(record->first_cell, map->desc.first_cell, sizeof record->first_cell) == 0 &&
           memcmp(record->size, map->desc.size, sizeof record->size) == 0;
}

int32_t origin_next_change(const layer_origin *record, const tilemap *map, const map_layer *layer, int32_t x, int32_t y)
{
    const int32_t width = (int32_t)map->desc.size[0];
    bool same_grid = origin_has_grid(record, map);
    for (; x < width; x++) {
        if (same_grid && cell_grid_chunk(&layer->cells, x, y) == cell_grid_chunk(&record->cells, x, y)) {
            x |= CELL_CHUNK_MASK;
        } else if (cell_grid_value(&layer->cells, x, y) != origin_cell(record, map, x, y)) {
            return x;
        }
    }
    return width;
}
