// One level of an LDtk project: its background, its IntGrids and the order of its layers.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/map_size.h"
#include "tilemap/import/ldtk/reader.h"

tsz_status ldtk_add_layer(ldtk_reader *reader, const ldtk_layer *layer, const tsz_tilemap_layer *desc, uint32_t part,
                          uint32_t *index)
{
    const uint64_t id = (uint64_t)layer->uid * (LDTK_PASS_LIMIT + 2) + part + 1;
    TRY(node_locate_error(layer->at, tsz_tilemap_add_layer(reader->scene, reader->map, desc, index)));
    return origin_add_layer_id(reader->scene, reader->map, id <= UINT32_MAX ? (uint32_t)id : 0);
}

// A cell of the map has the value under its middle, so a coarser IntGrid fills several.
static tsz_status read_values(ldtk_reader *reader, const ldtk_layer *layer)
{
    node values;
    size_t count;
    int32_t size[2] = {0, 0};
    TRY(ldtk_list(layer->at, "intGridCsv", &values, &count));
    TRY(ldtk_integer(layer->at, "__cWid", 0, TSZ_TILEMAP_SIDE_LIMIT, &size[0]));
    TRY(ldtk_integer(layer->at, "__cHei", 0, TSZ_TILEMAP_SIDE_LIMIT, &size[1]));
    if (count != (uint64_t)size[0] * (uint64_t)size[1]) {
        return NODE_FAIL(&values, "layer \"%s\" holds %zu cells, but it is %d x %d", layer->desc.name, count, size[0],
                         size[1]);
    }
    // It draws nothing, and counts for the terrain map also where the editor hides it.
    tsz_tilemap_layer desc = layer->desc;
    desc.visible = 1;
    desc.opacity = 1;
    uint32_t index;
    TRY(ldtk_add_layer(reader, layer, &desc, LDTK_PASS_LIMIT, &index));
    const uint32_t *map_size = reader->desc.size;
    reader->cells.count = 0;
    TRY(ARRAY_RESIZE(reader->owner, &reader->cells, (size_t)map_size[0] * map_size[1]));
    for (size_t i = 0; i < reader->cells.count; i++) {
        const size_t place[2] = {i % map_size[0], i / map_size[0]};
        const size_t column = (size_t)(((double)place[0] + 0.5) * reader->cell_size / layer->grid_size);
        const size_t row = (size_t)(((double)place[1] + 0.5) * reader->cell_size / layer->grid_size);
        if (column < (size_t)size[0] && row < (size_t)size[1]) {
            node cell = node_element(&values, row * (size_t)size[0] + column);
            int64_t value;
            TRY(node_integer(&cell, 0, INT32_MAX, &value));
            reader->cells.items[i] = value ? ldtk_value_tile(reader, layer->uid, (int32_t)value) : 0;
        }
    }
    return node_locate_error(&values, tsz_tilemap_set_cells(reader->scene, reader->map, index, 0, 0, map_size[0],
                                                            map_size[1], reader->cells.items));
}

// A parallax factor is the share of the camera's way that a layer follows, from the level's middle. A layer that also
// scales shrinks by that share about the middle.
static tsz_status read_appearance(const ldtk_reader *reader, ldtk_layer *layer)
{
    const double least_scale = 0.01;
    node visible = node_member(layer->at, "visible");
    const bool scales = json_object_get_boolean(node_member(layer->definition, "parallaxScaling").value);
    double opacity = 1;
    TRY(ldtk_number(layer->at, "__opacity", &opacity));
    tsz_tilemap_layer_init(&layer->desc, sizeof layer->desc);
    layer->desc.name = ldtk_text(layer->at, "__identifier");
    layer->desc.visible = !visible.value || json_object_get_boolean(visible.value);
    layer->desc.opacity = (float)fmin(fmax(opacity, 0), 1);
    layer->desc.sort_objects = 0;
    layer->scale = 1;
    for (int axis = 0; axis < 2; axis++) {
        int32_t offset = 0;
        double factor = 0;
        TRY(ldtk_integer(layer->at, axis ? "__pxTotalOffsetY" : "__pxTotalOffsetX", -LDTK_COORDINATE_LIMIT,
                         LDTK_COORDINATE_LIMIT, &offset));
        TRY(ldtk_number(layer->definition, axis ? "parallaxFactorY" : "parallaxFactorX", &factor));
        factor = fmin(fmax(factor, -1), 1);
        layer->scale = scales && axis == 0 ? fmax(1 - factor, least_scale) : layer->scale;
        layer->desc.parallax[axis] = (float)(1 - factor);
        layer->desc.offset[axis] = (float)(offset + (scales ? factor * reader->level_size[axis] / 2 : 0));
    }
    return TSZ_OK;
}

static tsz_status read_layer(ldtk_reader *reader, const node *at)
{
    ldtk_layer layer = {.at = at, .uid = -1};
    TRY(ldtk_integer(at, "layerDefUid", 0, INT32_MAX, &layer.uid));
    TRY(ldtk_integer(at, "__gridSize", 1, TSZ_TILE_SIZE_LIMIT, &layer.grid_size));
    const uint32_t number = hash_map_get_int(&reader->layer_indices, (uint64_t)layer.uid);
    if (number == 0) {
        return NODE_FAIL(at, "the project defines no layer with the uid %d", layer.uid);
    }
    node definitions = node_member(reader->root, "defs");
    node layers = node_member(&definitions, "layers");
    node definition = node_element(&layers, number - 1);
    layer.definition = &definition;
    TRY(read_appearance(reader, &layer));
    const char *type = ldtk_text(at, "__type");
    if (strcmp(type, "Entities") == 0) {
        return ldtk_read_entities(reader, &layer);
    }
    if (strcmp(type, "IntGrid") != 0) {
        return ldtk_read_tiles(reader, &layer, layer.desc.name);
    }
    TRY(read_values(reader, &layer));
    char name[MESSAGE_CAPACITY];
    (void)snprintf(name, sizeof name, "%.400s tiles", layer.desc.name);
    return node_member(at, "__tilesetDefUid").value ? ldtk_read_tiles(reader, &layer, name) : TSZ_OK;
}

// ---- The background ----

// A layer that repeats an image has no end, so the repeats within the level are made into one picture.
static tsz_status repeat_picture(ldtk_reader *reader, const node *level, image **picture)
{
    const pixels *given = (*picture)->pixels;
    const uint32_t sides[2] = {given->width, given->height};
    uint32_t shift[2];
    for (int axis = 0; axis < 2; axis++) {
        double pivot = 0.5;
        TRY(ldtk_number(level, axis ? "bgPivotY" : "bgPivotX", &pivot));
        const double start = round(fmin(fmax(pivot, 0), 1) * (reader->level_size[axis] - (double)sides[axis]));
        shift[axis] = (uint32_t)(sides[axis] * ceil(start / sides[axis]) - start);
    }
    pixels *whole;
    TRY(pixels_create(reader->owner, (uint32_t)reader->level_size[0], (uint32_t)reader->level_size[1], &whole));
    for (size_t i = 0; i < (size_t)whole->width * whole->height; i++) {
        const size_t x = (i % whole->width + shift[0]) % sides[0];
        const size_t y = (i / whole->width + shift[1]) % sides[1];
        memcpy(&whole->rgba[4 * i], &given->rgba[4 * (y * sides[0] + x)], 4);
    }
    TRY(scene_add_image(reader->scene, whole, picture));
    loader_adopt(reader->loader, (*picture)->object.handle);
    return TSZ_OK;
}

static tsz_status read_background_image(ldtk_reader *reader, const node *level, image **picture)
{
    node path = node_member(level, "bgRelPath");
    const char *reference = ldtk_text(level, "bgRelPath");
    *picture = NULL;
    if (!*reference) {
        return TSZ_OK;
    }
    uint32_t missing;
    tsz_status status = node_locate_error(&path, loader_image(reader->loader, reader->root->path, reference, picture));
    TRY(missing_art_catch(reader->loader, status, reader->root->path, reference, &missing));
    if (missing) {
        missing_art_use(reader->loader, missing, ART_OPTIONAL); // it is often a sketch that the game does not ship
    }
    return TSZ_OK;
}

// It is a tile object, since that can be cropped and stretched.
static tsz_status add_background(ldtk_reader *reader, const node *level, image *picture)
{
    node placing = node_member(level, "__bgPos");
    double corner[2] = {0, 0};
    double scale[2] = {1, 1};
    double crop[4] = {0, 0, INFINITY, INFINITY};
    if (strcmp(ldtk_text(level, "bgPos"), "Repeat") == 0) {
        TRY(node_locate_error(level, repeat_picture(reader, level, &picture)));
    } else if (placing.value) {
        const node parts[] = {node_member(&placing, "topLeftPx"), node_member(&placing, "scale"),
                              node_member(&placing, "cropRect")};
        TRY(node_numbers(&parts[0], 2, 2, corner));
        TRY(node_numbers(&parts[1], 2, 2, scale));
        TRY(node_numbers(&parts[2], 4, 4, crop));
    }
    tsz_tile tile;
    tsz_map_object object;
    tsz_tilemap_layer layer;
    tsz_tile_init(&tile, sizeof tile);
    tsz_map_object_init(&object, sizeof object);
    tsz_tilemap_layer_init(&layer, sizeof layer);
    tile.image = picture->object.handle;
    for (int axis = 0; axis < 2; axis++) {
        const double side = axis ? picture->pixels->height : picture->pixels->width;
        const double start = fmin(fmax(round(crop[axis]), 0), side - 1);
        const double length = fmax(fmin(crop[2 + axis], side - start), 1);
        tile.at[axis] = (uint32_t)start;
        tile.size[axis] = (uint32_t)round(length);
        object.position[axis] = corner[axis];
        object.size[axis] = (float)fmin(fabs(length * scale[axis]), LDTK_COORDINATE_LIMIT);
    }
    object.type = TSZ_MAP_OBJECT_TILE;
    object.name = layer.name = "background";
    layer.type = TSZ_TILEMAP_LAYER_OBJECTS;
    TRY(tsz_tileset_add_tile(reader->scene, reader->desc.tileset, &tile, &object.cell));
    TRY(tsz_tilemap_add_layer(reader->scene, reader->map, &layer, &object.parent));
    TRY(origin_add_layer_id(reader->scene, reader->map, 0));
    return node_locate_error(&placing, tsz_map_object_add(reader->scene, reader->map, &object, NULL));
}

// ---- The level ----

static tsz_status read_size(ldtk_reader *reader, const node *level, size_t layer_count)
{
    tsz_tilemap_desc *desc = &reader->desc;
    tsz_tilemap_desc_init(desc, sizeof *desc);
    for (int axis = 0; axis < 2; axis++) {
        int32_t *side = &reader->level_size[axis];
        *side = 0;
        TRY(ldtk_integer(level, axis ? "pxHei" : "pxWid", 1, LDTK_COORDINATE_LIMIT, side));
        desc->size[axis] = ((uint32_t)*side + reader->cell_size - 1) / reader->cell_size;
        desc->bounds[2 + axis] = (float)*side;
        desc->parallax_origin[axis] = 0.5f * (float)*side;
    }
    return node_locate_error(level,
                             map_size_check(reader->owner, desc->size[0], desc->size[1], (long long)layer_count));
}

tsz_status ldtk_read_level(ldtk_reader *reader, const node *level, bool shared)
{
    node layers;
    size_t count;
    image *background;
    TRY(node_object(level));
    TRY(ldtk_list(level, "layerInstances", &layers, &count));
    TRY(read_size(reader, level, count));
    TRY(read_background_image(reader, level, &background));
    TRY(ldtk_find_tileset(reader, shared && !background, &reader->desc.tileset));
    TRY(node_locate_error(level, tsz_tilemap_create(reader->scene, &reader->desc, &reader->map)));
    for (size_t i = 0; i < reader->ranges.count; i++) {
        TRY(origin_add_tileset(reader->scene, reader->map, reader->ranges.items[i]));
    }
    if (background) {
        TRY(add_background(reader, level, background));
    }
    TRY(ldtk_number_entities(reader, &layers));
    for (size_t i = count; i-- > 0;) {
        node layer = node_element(&layers, i);
        TRY(read_layer(reader, &layer));
    }
    TRY(ldtk_read_fields(reader, level, TSZ_MAP_PART_WHOLE, 0));
    return origin_record_import(reader->scene, reader->map);
}
