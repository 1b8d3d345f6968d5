#include "tilemap/model/tilemap.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/model/fields.h"

static void free_layer(map_layer *layer)
{
    memory_release(layer->desc.name);
    object_unuse((object *)layer->image);
    cell_grid_free(&layer->cells);
    cell_tints_free(&layer->tints);
    properties_free(&layer->properties);
    origin_free(layer->origin);
}

static void destroy(object *destroyed)
{
    tilemap *map = (tilemap *)destroyed;
    for (size_t i = 0; i < map->layers.count; i++) {
        free_layer(&map->layers.items[i]);
    }
    ARRAY_FREE(&map->layers);
    ARRAY_FREE(&map->terrain_layers);
    map_data_free(&map->data);
    origin_free(map->origin);
    origin_free(map->collider);
    object_unuse((object *)map->tileset);
}

lattice tilemap_lattice_with(const tsz_tilemap_desc *desc, const uint32_t *tile_size)
{
    static const uint32_t usual[2] = {DEFAULT_TILE_SIZE, DEFAULT_TILE_SIZE};
    return lattice_from_desc(desc, tile_size ? tile_size : usual);
}

lattice tilemap_lattice(const tilemap *map)
{
    return tilemap_lattice_with(&map->desc, map->tileset ? map->tileset->desc.tile_size : NULL);
}

double tilemap_y_sign(uint32_t y_axis)
{
    return y_axis == TSZ_Y_DOWN ? 1 : -1;
}

// The picture that Tiled exports: the grid, and the grid again at each layer's offset, rounded out to whole texels.
static tsz_status get_bounds(item *measured, owner *owner, bounds *box)
{
    (void)owner;
    const tilemap *map = (const tilemap *)measured;
    lattice cells = tilemap_lattice(map);
    double low[2] = {0, 0};
    double high[2] = {cells.extent[0], cells.extent[1]};
    for (size_t i = 0; i < map->layers.count; i++) {
        const map_layer *layer = &map->layers.items[i];
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], floor((double)layer->desc.offset[axis]));
            high[axis] = fmax(high[axis], cells.extent[axis] + ceil((double)layer->desc.offset[axis]));
        }
    }
    const float *given = map->desc.bounds;
    for (int axis = 0; axis < 2 && given[2] > 0 && given[3] > 0; axis++) {
        low[axis] = given[axis];
        high[axis] = low[axis] + given[2 + axis];
    }
    double sign = tilemap_y_sign(measured->object.world->y_axis);
    bounds local = bounds_empty();
    bounds_add(&local, (double[3]){low[0], sign * low[1], 0});
    bounds_add(&local, (double[3]){high[0], sign * high[1], 0});
    *box = transform_bounds(&measured->transform, &local);
    return TSZ_OK;
}

const object_class tilemap_class = {.kind = TSZ_KIND_TILEMAP, .destroy = destroy, .get_bounds = get_bounds};

static tsz_status check_size(owner *owner, const tilemap *map, const uint32_t size[2], uint64_t added_layers)
{
    uint64_t area = (uint64_t)size[0] * size[1];
    uint64_t layers = added_layers;
    for (size_t i = 0; i < map->layers.count; i++) {
        layers += layer_has_cells(&map->layers.items[i].desc);
    }
    if (size[0] > TSZ_TILEMAP_SIDE_LIMIT || size[1] > TSZ_TILEMAP_SIDE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a map of %u x %u cells is over the limit of %d a side (TSZ_TILEMAP_SIDE_LIMIT)", size[0], size[1],
                    TSZ_TILEMAP_SIDE_LIMIT);
    }
    if (area > TSZ_TILEMAP_AREA_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a map of %u x %u cells is over the limit of %d cells (TSZ_TILEMAP_AREA_LIMIT)", size[0], size[1],
                    TSZ_TILEMAP_AREA_LIMIT);
    }
    if (area * layers > TSZ_TILEMAP_CELL_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "%u layers of %u x %u cells are over the limit of %d cells in all (TSZ_TILEMAP_CELL_LIMIT)",
                    (uint32_t)layers, size[0], size[1], TSZ_TILEMAP_CELL_LIMIT);
    }
    return TSZ_OK;
}

static tsz_status check_tileset(owner *owner, const tilemap *map, const tileset *set)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        const map_layer *layer = &map->layers.items[i];
        if (layer->desc.type == TSZ_TILEMAP_LAYER_TILES) {
            TRY(tileset_check_cell(owner, set, cell_grid_greatest(&layer->cells, TSZ_CELL_TILE_MASK)));
        }
    }
    for (size_t i = 0; i < map->data.objects.count; i++) {
        TRY(tileset_check_cell(owner, set, map->data.objects.items[i].desc->cell));
    }
    return TSZ_OK;
}

static cell_tints blank_tints(const tsz_tilemap_layer *layer, const uint32_t size[2])
{
    uint8_t blank = layer->type == TSZ_TILEMAP_LAYER_COLORS ? 0 : UINT8_MAX;
    return (cell_tints){.size = {(int32_t)size[0], (int32_t)size[1]}, .blank = {blank, blank, blank, blank}};
}

// Of `grids`, only the cells and the tints count.
static tsz_status fill_new_grids(owner *owner, const tilemap *map, const tsz_tilemap_desc *desc, map_layer *grids)
{
    int32_t shift[2] = {map->desc.first_cell[0] - desc->first_cell[0], map->desc.first_cell[1] - desc->first_cell[1]};
    cell_box old_box = {0, 0, (int32_t)map->desc.size[0], (int32_t)map->desc.size[1]};
    cell_box new_box = {-shift[0], -shift[1], (int32_t)desc->size[0] - shift[0], (int32_t)desc->size[1] - shift[1]};
    for (size_t i = 0; i < map->layers.count; i++) {
        const map_layer *layer = &map->layers.items[i];
        if (layer_has_cells(&layer->desc)) {
            TRY(cell_grid_init(owner, &grids[i].cells, desc->size));
            TRY(cell_grid_transfer(owner, &layer->cells, cell_box_intersect(old_box, new_box), shift, &grids[i].cells));
        }
        grids[i].tints = blank_tints(&layer->desc, desc->size);
        TRY(cell_tints_transfer(owner, &layer->tints, shift, &grids[i].tints));
    }
    return TSZ_OK;
}

static tsz_status resize(owner *owner, tilemap *map, const tsz_tilemap_desc *desc)
{
    map_layer *grids = memory_zeroed(owner, map->layers.count, sizeof *grids);
    if (!grids) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = fill_new_grids(owner, map, desc, grids);
    for (size_t i = 0; i < map->layers.count; i++) {
        map_layer *dropped = status == TSZ_OK ? &map->layers.items[i] : &grids[i];
        cell_grid_free(&dropped->cells);
        cell_tints_free(&dropped->tints);
        if (status == TSZ_OK) {
            map->layers.items[i].cells = grids[i].cells;
            map->layers.items[i].tints = grids[i].tints;
        }
    }
    memory_release(grids);
    map->structure_revision += status == TSZ_OK;
    return status;
}

tsz_status tilemap_set_desc(owner *owner, tilemap *map, const tsz_tilemap_desc *desc, tileset *set)
{
    TRY(check_size(owner, map, desc->size, 0));
    if (set != map->tileset) {
        TRY(check_tileset(owner, map, set));
    }
    if (memcmp(desc->size, map->desc.size, sizeof desc->size) != 0 ||
        memcmp(desc->first_cell, map->desc.first_cell, sizeof desc->first_cell) != 0) {
        TRY(resize(owner, map, desc));
    }
    object_use((object *)set);
    object_unuse((object *)map->tileset);
    map->tileset = set;
    map->desc = *desc;
    map->settings_revision++;
    return TSZ_OK;
}

// Puts one layer where it belongs among the terrain layers, if it does. The array has room.
static void rank_terrain_layer(tilemap *map, uint32_t index)
{
    uint32_array *ranked = &map->terrain_layers;
    size_t count = 0;
    for (size_t i = 0; i < ranked->count; i++) {
        ranked->items[count] = ranked->items[i];
        count += ranked->items[i] != index;
    }
    ranked->count = count;
    const tsz_tilemap_layer *desc = &map->layers.items[index].desc;
    if (desc->type != TSZ_TILEMAP_LAYER_TILES || !desc->terrain || !layer_is_shown(desc)) {
        return;
    }
    size_t place = ranked->count++;
    for (; place > 0; place--) {
        uint32_t other = ranked->items[place - 1];
        int32_t order = map->layers.items[other].desc.order;
        if (order > desc->order || (order == desc->order && other > index)) {
            break;
        }
        ranked->items[place] = other;
    }
    ranked->items[place] = index;
}

static tsz_status append_layer(owner *owner, tilemap *map, const tsz_tilemap_layer *desc)
{
    if (map->layers.count == TSZ_TILEMAP_LAYER_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a map may have at most %d layers (TSZ_TILEMAP_LAYER_LIMIT)",
                    TSZ_TILEMAP_LAYER_LIMIT);
    }
    TRY(check_size(owner, map, map->desc.size, layer_has_cells(desc)));
    TRY(ARRAY_RESERVE(owner, &map->layers, map->layers.count + 1));
    TRY(ARRAY_RESERVE(owner, &map->terrain_layers, map->layers.count + 1));
    map_layer added = {.tints = blank_tints(desc, map->desc.size)};
    if (layer_has_cells(desc) && cell_grid_init(owner, &added.cells, map->desc.size) != TSZ_OK) {
        cell_grid_free(&added.cells);
        return TSZ_OUT_OF_MEMORY;
    }
    map->layers.items[map->layers.count++] = added;
    map->structure_revision++;
    return TSZ_OK;
}

tsz_status tilemap_put_layer(owner *owner, tilemap *map, uint32_t index, const tsz_tilemap_layer *desc, image *picture)
{
    bool adding = index == map->layers.count;
    if (!adding && map->layers.items[index].desc.type != desc->type) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a layer's type cannot be changed");
    }
    // A game that fades a layer sets it every frame, which should not allocate.
    const char *wanted = desc->name ? desc->name : "";
    bool same = !adding && strcmp(map->layers.items[index].desc.name, wanted) == 0;
    char *name = same ? memory_retain(map->layers.items[index].desc.name) : text_copy(owner, wanted);
    tsz_status status = !name ? TSZ_OUT_OF_MEMORY : adding ? append_layer(owner, map, desc) : TSZ_OK;
    if (status != TSZ_OK) {
        memory_release(name);
        return status;
    }
    map_layer *layer = &map->layers.items[index];
    object_use((object *)picture);
    object_unuse((object *)layer->image);
    memory_release(layer->desc.name);
    layer->objects_revision += layer->desc.sort_objects != desc->sort_objects;
    layer->desc = *desc;
    layer->desc.name = name;
    layer->image = picture;
    rank_terrain_layer(map, index);
    map->settings_revision++;
    return TSZ_OK;
}

void tilemap_remove_layer(tilemap *map, uint32_t index)
{
    map_layer *removed = &map->layers.items[index];
    removed->desc.terrain = 0;
    rank_terrain_layer(map, index);
    for (size_t i = 0; i < map->terrain_layers.count; i++) {
        map->terrain_layers.items[i] -= map->terrain_layers.items[i] > index;
    }
    free_layer(removed);
    memmove(removed, removed + 1, (--map->layers.count - index) * sizeof *removed);
    map_data_remove_parent(&map->data, index);
    map->structure_revision++;
    map->settings_revision++;
}

static uint32_t index_after_move(uint32_t index, uint32_t from, uint32_t to)
{
    const uint32_t among_others = index - (index > from);
    return index == from ? to : among_others + (among_others >= to);
}

void tilemap_move_layer(tilemap *map, uint32_t from, uint32_t to)
{
    map_layer *layers = map->layers.items;
    const map_layer moved = layers[from];
    if (from < to) {
        memmove(&layers[from], &layers[from + 1], (to - from) * sizeof moved);
    } else {
        memmove(&layers[to + 1], &layers[to], (from - to) * sizeof moved);
    }
    layers[to] = moved;
    for (size_t i = 0; i < map->terrain_layers.count; i++) {
        map->terrain_layers.items[i] = index_after_move(map->terrain_layers.items[i], from, to);
    }
    rank_terrain_layer(map, to);
    for (size_t i = 0; i < map->data.objects.count; i++) {
        tsz_map_object *desc = map->data.objects.items[i].desc;
        desc->parent = index_after_move(desc->parent, from, to);
    }
    map->structure_revision++;
    map->settings_revision++;
}

uint32_t tilemap_terrain(const tilemap *map, int32_t x, int32_t y)
{
    for (size_t i = 0; i < map->terrain_layers.count; i++) {
        const map_layer *layer = &map->layers.items[map->terrain_layers.items[i]];
        uint32_t number = cell_grid_value(&layer->cells, x, y) & TSZ_CELL_TILE_MASK;
        uint32_t terrain = number ? map->tileset->tiles.items[number - 1].tile->desc.terrain : 0;
        if (terrain) {
            return terrain;
        }
    }
    return 0;
}
