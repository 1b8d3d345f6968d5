#include "tilemap/file/origins.h"

#include <string.h>

#include "base/text.h"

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

static void visit_tileset(block_walk *walk, const tileset *set, const map_origin *record)
{
    visit_properties(walk, &set->data.properties);
    const image *previous = NULL;
    for (size_t i = 0; i < record->tile_count; i++) {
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
    for (size_t i = 0; i < record->terrain_count; i++) {
        visit(walk, set->terrains.items[i].name);
        visit_properties(walk, &set->terrains.items[i].properties);
    }
    for (size_t i = 0; i < set->data.objects.count; i++) {
        if (set->data.objects.items[i].desc->parent <= record->tile_count) {
            visit_object(walk, &set->data.objects.items[i]);
        }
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
    visit_tileset(&walk, set, record);
    size_t named = record->terrain_count;
    for (size_t i = record->tile_count; i < set->tiles.count; i++) {
        const uint32_t terrain = set->tiles.items[i].tile->desc.terrain;
        if (terrain > named && (terrain != ++named || set->terrains.items[terrain - 1].properties.count > 0)) {
            return false;
        }
    }
    return walk_matched(&walk) && named == set->terrains.count;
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
    for (size_t i = 0; i < record->runs.count; i++) {
        memory_release(record->runs.items[i].place);
        memory_release(record->runs.items[i].text);
    }
    ARRAY_FREE(&record->runs);
    lost_objects_free(&record->lost_objects);
    memory_release(record);
}

static void destroy_map_origin(origin *destroyed)
{
    map_origin *record = (map_origin *)destroyed;
    for (size_t i = 0; i < record->layers.count; i++) {
        memory_release(record->layers.items[i].name);
    }
    ARRAY_FREE(&record->layers);
    for (size_t i = 0; i < record->changes.count; i++) {
        memory_release(record->changes.items[i].which);
        memory_release(record->changes.items[i].text);
    }
    ARRAY_FREE(&record->changes);
    memory_release(record->sheet_name);
    memory_release(record->sheet_range);
    tile_ranges_free(&record->ranges);
    tile_ranges_free(&record->typed_ids);
    memory_release(record->level);
    memory_release(record->project);
    path_origin_free(&record->paths);
    free_blocks(&record->properties);
    free_blocks(&record->tileset);
    memory_release(record);
}

static void destroy_tileset_origin(origin *destroyed)
{
    tileset_origin *record = (tileset_origin *)destroyed;
    ARRAY_FREE(&record->has_strip);
    free_blocks(&record->terrain_names);
    path_origin_free(&record->paths);
    memory_release(record);
}

// What a host describes in a call lies in no file, so its paths are the host's to resolve.
static tsz_status record_base(const node *at, path_origin *paths)
{
    return at->path == at->loader->host_text_path ? TSZ_OK : loader_keep_path(at->loader, at->path, &paths->file);
}

tsz_status origin_record_tileset(const node *at, tsz_tileset handle, byte_array *has_strip)
{
    tsz_scene *scene = at->loader->scene;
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
    TRY(record_base(at, &record->paths));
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

tsz_status layer_origin_add_run(owner *owner, layer_origin *record, typed_run run)
{
    TRY(ARRAY_PUSH(owner, &record->runs, run));
    typed_run *added = &record->runs.items[record->runs.count - 1];
    added->place = run.place ? text_copy(owner, run.place) : NULL;
    added->text = text_copy(owner, run.text);
    return added->text && (added->place || !run.place) ? TSZ_OK : TSZ_OUT_OF_MEMORY;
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

static tsz_status record_objects(owner *owner, tilemap *map)
{
    block_walk walk = {.owner = owner};
    for (size_t i = 0; i < map->data.objects.count; i++) {
        const map_object *visited = &map->data.objects.items[i];
        walk.recording = &((layer_origin *)map->layers.items[visited->desc->parent].origin)->objects;
        visit_object(&walk, visited);
    }
    return walk.failed ? TSZ_OUT_OF_MEMORY : TSZ_OK;
}

static tsz_status find_origin(tsz_scene *scene, tsz_tilemap handle, tilemap **map, map_origin **record)
{
    object *found;
    TRY(scene_lookup(scene, handle, TSZ_KIND_TILEMAP, &found));
    *map = (tilemap *)found;
    *record = map_origin_get(&scene->owner, *map);
    return *record ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

tsz_status origin_find(tsz_scene *scene, tsz_tilemap handle, map_origin **record)
{
    tilemap *map;
    return find_origin(scene, handle, &map, record);
}

tsz_status origin_add_layer_id(tsz_scene *scene, tsz_tilemap handle, uint32_t id)
{
    tilemap *map;
    map_origin *record;
    TRY(find_origin(scene, handle, &map, &record));
    return ARRAY_PUSH(&scene->owner, &record->layers, (file_layer){.id = id});
}

// No name may be empty, and two tilesets that are alike in both ways are told apart by their order.
tsz_status origin_add_tileset(tsz_scene *scene, tsz_tilemap handle, tile_range range)
{
    tilemap *map;
    map_origin *record;
    TRY(find_origin(scene, handle, &map, &record));
    if (range.count == 0) {
        return TSZ_OK;
    }
    bool taken = !*range.name;
    for (size_t i = 0; i < record->ranges.count && !taken; i++) {
        const tile_range *other = &record->ranges.items[i];
        taken = strcmp(other->name, range.name) == 0 && strcmp(other->source, range.source) == 0;
    }
    char_array name = {0};
    tsz_status status =
        taken ? text_format(&scene->owner, &name, "%s #%zu", range.name, record->ranges.count + 1) : TSZ_OK;
    range.name = taken ? name.items : range.name;
    if (status == TSZ_OK) {
        status = tile_ranges_add(&scene->owner, &record->ranges, range);
    }
    ARRAY_FREE(&name);
    return status;
}

static tsz_status add_range(owner *owner, map_origin *record, const char *name, uint32_t count)
{
    const uint32_t first = tile_ranges_end(&record->ranges);
    return tile_ranges_add(owner, &record->ranges,
                           (tile_range){.name = (char *)name, .source = "", .first = first, .count = count});
}

static tsz_status end_ranges(owner *owner, map_origin *record)
{
    record->tile_count = tile_ranges_end(&record->ranges) - 1;
    return add_range(owner, record, "", TSZ_CELL_TILE_MASK - (uint32_t)record->tile_count);
}

// Where an importer has named no tileset, a tile is known by its key, as those of a sheet are, or else by its number.
static tsz_status complete_ranges(owner *owner, const tileset *set, map_origin *record)
{
    for (size_t number = tile_ranges_end(&record->ranges); number <= set->tiles.count; number++) {
        const char *key = set->tiles.items[number - 1].tile->desc.key;
        if (!key || !*key) {
            TRY(add_range(owner, record, "tiles of the map", (uint32_t)(set->tiles.count + 1 - number)));
            break;
        }
        TRY(add_range(owner, record, key, 1));
    }
    return end_ranges(owner, record);
}

tsz_status origin_record_import(tsz_scene *scene, tsz_tilemap handle)
{
    tilemap *map;
    map_origin *record;
    TRY(find_origin(scene, handle, &map, &record));
    record->imported = true;
    record->desc = map->desc;
    record->tileset_desc = map->tileset->desc;
    record->tileset_of_ranges = map->desc.tileset;
    record->terrain_count = map->tileset->terrains.count;
    TRY(complete_ranges(&scene->owner, map->tileset, record));
    TRY(ARRAY_RESIZE(&scene->owner, &record->layers, map->layers.count));
    for (uint32_t i = 0; i < map->layers.count; i++) {
        TRY(record_layer(&scene->owner, map, i));
        record->layers.items[i].name = memory_retain(map->layers.items[i].desc.name);
    }
    TRY(record_objects(&scene->owner, map));
    block_walk walk = {.owner = &scene->owner, .recording = &record->properties};
    visit_properties(&walk, &map->data.properties);
    walk.recording = &record->tileset;
    visit_tileset(&walk, map->tileset, record);
    return walk.failed ? TSZ_OUT_OF_MEMORY : TSZ_OK;
}

static tsz_status list_paths(owner *owner, const property_list *list, hash_map *paths)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->type == TSZ_MAP_PROPERTY_FILE) {
            TRY(hash_map_set(owner, paths, list->items[i]->text, strlen(list->items[i]->text), 0));
        }
    }
    return TSZ_OK;
}

tsz_status origin_record_paths(const node *at, tilemap *map)
{
    owner *owner = at->loader->owner;
    path_origin *paths = &((map_origin *)map->origin)->paths;
    TRY(record_base(at, paths));
    for (size_t i = 0; i < map->layers.count; i++) {
        TRY(list_paths(owner, &map->layers.items[i].properties, &paths->imported));
    }
    for (size_t i = 0; i < map->data.objects.count; i++) {
        TRY(list_paths(owner, &map->data.objects.items[i].properties, &paths->imported));
    }
    return list_paths(owner, &map->data.properties, &paths->imported);
}

// `numbers` has the new number of each tile.
static uint32_t renumber_cell(const uint32_t *numbers, uint32_t cell, size_t *missing)
{
    const uint32_t old = cell & TSZ_CELL_TILE_MASK;
    *missing += old != 0 && numbers[old] == 0;
    return numbers[old] ? cell - old + numbers[old] : 0;
}

static tsz_status renumber_cells(owner *owner, cell_grid *grid, const uint32_t *numbers, size_t *missing)
{
    for (cell_box part = {0}; cell_box_next_part(cell_grid_box(grid), CELL_CHUNK_SIDE, &part);) {
        uint32_t values[CELL_CHUNK_SIDE][CELL_CHUNK_SIDE];
        if (!cell_grid_chunk(grid, part.left, part.top)) {
            continue;
        }
        for (int32_t y = part.top; y < part.bottom; y++) {
            for (int32_t x = part.left; x < part.right; x++) {
                values[y - part.top][x - part.left] = renumber_cell(numbers, cell_grid_value(grid, x, y), missing);
            }
        }
        TRY(cell_grid_write(owner, grid, part,
                            (cell_source){.values = values[0], .step = 1, .row_step = CELL_CHUNK_SIDE}));
    }
    return TSZ_OK;
}

static tsz_status renumber_map(owner *owner, tilemap *map, const uint32_t *numbers, size_t *missing)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        map_layer *layer = &map->layers.items[i];
        free_blocks(&((layer_origin *)layer->origin)->objects);
        if (layer->desc.type == TSZ_TILEMAP_LAYER_TILES) {
            ((layer_origin *)layer->origin)->renumbered = true;
            TRY(renumber_cells(owner, &layer->cells, numbers, missing));
            TRY(origin_record_cells(owner, map, layer, (layer_origin *)layer->origin));
        }
    }
    for (uint32_t i = 0; i < map->data.objects.count; i++) {
        tsz_map_object desc = *map->data.objects.items[i].desc;
        desc.cell = renumber_cell(numbers, desc.cell, missing);
        TRY(map_data_put_object(owner, &map->data, i, &desc));
    }
    return record_objects(owner, map);
}

tsz_status origin_renumber(owner *owner, tilemap *map, tile_ranges *table, size_t *missing)
{
    map_origin *record = (map_origin *)map->origin;
    uint32_t *numbers = memory_zeroed(owner, record->tile_count + 1, sizeof *numbers);
    if (!numbers) {
        return TSZ_OUT_OF_MEMORY;
    }
    bool moved = false;
    for (uint32_t number = 1; number <= record->tile_count; number++) {
        numbers[number] = tile_ranges_find(table, &record->ranges, number);
        moved = moved || numbers[number] != number;
    }
    tsz_status status = moved ? renumber_map(owner, map, numbers, missing) : TSZ_OK;
    memory_release(numbers);
    TRY(status);
    tile_ranges_free(&record->ranges);
    record->ranges = *table;
    *table = (tile_ranges){0};
    return end_ranges(owner, record);
}

uint32_t origin_cell(const layer_origin *record, const tilemap *map, int32_t x, int32_t y)
{
    if (!record) {
        return 0;
    }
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
    bool same_grid = !record || origin_has_grid(record, map);
    for (; x < width; x++) {
        if (same_grid &&
            cell_grid_chunk(&layer->cells, x, y) == (record ? cell_grid_chunk(&record->cells, x, y) : NULL)) {
            x |= CELL_CHUNK_MASK;
        } else if (cell_grid_value(&layer->cells, x, y) != origin_cell(record, map, x, y)) {
            return x;
        }
    }
    return width;
}
