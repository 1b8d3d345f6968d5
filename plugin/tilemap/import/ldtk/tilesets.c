// An LDtk project's tilesets and IntGrid values, merged into one tileset. A value is a tile with a terrain and no art.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/ldtk/reader.h"

enum { USUAL_GRID_SIZE = 16 };

static uint64_t value_key(int32_t layer_uid, int32_t value)
{
    return (uint64_t)(uint32_t)layer_uid << 32 | (uint32_t)value;
}

uint32_t ldtk_value_tile(const ldtk_reader *reader, int32_t layer_uid, int32_t value)
{
    return hash_map_get_int(&reader->value_tiles, value_key(layer_uid, value));
}

static tsz_status add_range(ldtk_reader *reader, const node *at, tile_range range)
{
    if (range.count > TSZ_TILESET_TILE_LIMIT - reader->tile_count || reader->ranges.count == TSZ_TILEMAP_LAYER_LIMIT) {
        return node_locate_error(at, FAIL(reader->owner, TSZ_OVER_LIMIT,
                                          "more than the limit of %d tiles, or of %d tilesets and IntGrids",
                                          TSZ_TILESET_TILE_LIMIT, TSZ_TILEMAP_LAYER_LIMIT));
    }
    range.first = reader->tile_count + 1;
    reader->tile_count += range.count;
    return ARRAY_PUSH(reader->owner, &reader->ranges, range);
}

static tsz_status read_sheet(ldtk_reader *reader, const node *at, ldtk_tileset *set)
{
    node path = node_member(at, "relPath");
    tsz_status status;
    if (*set->path) {
        status = node_locate_error(&path, loader_image(reader->loader, reader->root->path, set->path, &set->sheet));
    } else {
        status = NODE_FAIL(at, "tileset \"%s\" has no file; LDtk's own icons are not part of a project", set->name);
    }
    TRY(missing_art_catch(reader->loader, status, reader->root->path, *set->path ? set->path : set->name,
                          &set->missing));
    const uint32_t size[2] = {(uint32_t)set->tile_size, (uint32_t)set->tile_size};
    return set->missing ? missing_art_marker(reader->loader, size, &set->sheet) : TSZ_OK;
}

// A last column or row that is cut off counts too.
static tsz_status read_tileset(ldtk_reader *reader, const node *at)
{
    ldtk_tileset set = {
        .name = ldtk_text(at, "identifier"), .path = ldtk_text(at, "relPath"), .first = reader->tile_count + 1};
    int32_t uid = -1;
    TRY(ldtk_integer(at, "uid", 0, INT32_MAX, &uid));
    TRY(ldtk_integer(at, "tileGridSize", 1, TSZ_TILE_SIZE_LIMIT, &set.tile_size));
    TRY(ldtk_integer(at, "spacing", 0, TSZ_IMAGE_SIDE_LIMIT, &set.spacing));
    TRY(ldtk_integer(at, "padding", 0, TSZ_IMAGE_SIDE_LIMIT, &set.padding));
    TRY(read_sheet(reader, at, &set));
    for (int axis = 0; axis < 2; axis++) {
        int32_t side = (int32_t)(axis ? set.sheet->pixels->height : set.sheet->pixels->width);
        if (set.missing) {
            side = 0;
            TRY(ldtk_integer(at, axis ? "pxHei" : "pxWid", 0, TSZ_IMAGE_SIDE_LIMIT, &side));
        }
        const int32_t step = set.tile_size + set.spacing;
        const int32_t count = (side - 2 * set.padding + step - 1) / step;
        set.grid[axis] = count > 0 && *set.path ? (uint32_t)count : 1;
    }
    TRY(add_range(reader, at,
                  (tile_range){.name = (char *)set.name,
                               .source = (char *)set.path,
                               .count = set.grid[0] * set.grid[1],
                               .columns = set.grid[0]}));
    TRY(ARRAY_PUSH(reader->owner, &reader->tilesets, set));
    return hash_map_set_int(reader->owner, &reader->tileset_indices, (uint64_t)uid, (uint32_t)reader->tilesets.count);
}

// The values of a layer are one range, in which a value's place is its number, so that they can be reordered.
static tsz_status number_values(ldtk_reader *reader, const node *at, int32_t uid)
{
    node values;
    size_t count;
    int32_t greatest = 0;
    TRY(ldtk_list(at, "intGridValues", &values, &count));
    for (size_t i = 0; i < count; i++) {
        node entry = node_element(&values, i);
        int32_t value = (int32_t)i + 1;
        TRY(ldtk_integer(&entry, "value", 1, TSZ_TILEMAP_VALUE_LIMIT, &value));
        TRY(hash_map_set_int(reader->owner, &reader->value_tiles, value_key(uid, value),
                             reader->tile_count + (uint32_t)value));
        greatest = value > greatest ? value : greatest;
    }
    const tile_range range = {.name = (char *)ldtk_text(at, "identifier"), .source = "", .count = (uint32_t)greatest};
    return greatest > 0 ? add_range(reader, at, range) : TSZ_OK;
}

// The map's cells are those of the finest IntGrid, or else of the finest layer of tiles.
static tsz_status read_layer_definitions(ldtk_reader *reader, const node *definitions)
{
    node layers;
    size_t count;
    int32_t finest[2] = {INT32_MAX, INT32_MAX};
    TRY(ldtk_list(definitions, "layers", &layers, &count));
    for (size_t i = 0; i < count; i++) {
        node layer = node_element(&layers, i);
        const char *type = ldtk_text(&layer, "__type");
        int32_t uid = -1;
        int32_t grid_size = 0;
        TRY(ldtk_integer(&layer, "uid", 0, INT32_MAX, &uid));
        TRY(ldtk_integer(&layer, "gridSize", 1, TSZ_TILE_SIZE_LIMIT, &grid_size));
        TRY(hash_map_set_int(reader->owner, &reader->layer_indices, (uint64_t)uid, (uint32_t)i + 1));
        TRY(number_values(reader, &layer, uid));
        int32_t *least = &finest[strcmp(type, "IntGrid") != 0];
        *least = grid_size < *least && strcmp(type, "Entities") != 0 ? grid_size : *least;
    }
    reader->cell_size = (uint32_t)(finest[0] < INT32_MAX   ? finest[0]
                                   : finest[1] < INT32_MAX ? finest[1]
                                                           : USUAL_GRID_SIZE);
    return TSZ_OK;
}

tsz_status ldtk_read_definitions(ldtk_reader *reader)
{
    node definitions = node_member(reader->root, "defs");
    node tilesets;
    size_t count;
    TRY(ldtk_list(&definitions, "tilesets", &tilesets, &count));
    for (size_t i = 0; i < count; i++) {
        node tileset = node_element(&tilesets, i);
        TRY(read_tileset(reader, &tileset));
    }
    return read_layer_definitions(reader, &definitions);
}

static tsz_status add_sheet_tiles(ldtk_reader *reader, const ldtk_tileset *set, tsz_tileset tileset)
{
    const uint32_t whole[2] = {set->sheet->pixels->width, set->sheet->pixels->height};
    const uint32_t size = (uint32_t)set->tile_size;
    for (uint32_t id = 0; id < set->grid[0] * set->grid[1]; id++) {
        tsz_tile tile;
        tsz_tile_init(&tile, sizeof tile);
        tile.image = set->sheet->object.handle;
        for (int axis = 0; axis < 2; axis++) {
            const uint32_t place = axis ? id / set->grid[0] : id % set->grid[0];
            const uint32_t start = set->missing ? 0 : (uint32_t)set->padding + place * (size + (uint32_t)set->spacing);
            tile.at[axis] = start < whole[axis] ? start : 0;
            tile.size[axis] = whole[axis] - tile.at[axis] < size ? whole[axis] - tile.at[axis] : size;
        }
        tile.offset[1] = (float)tile.size[1] - (float)size;
        TRY(tsz_tileset_add_tile(reader->scene, tileset, &tile, NULL));
    }
    return TSZ_OK;
}

static tsz_status set_tile_property(ldtk_reader *reader, const ldtk_tileset *set, tsz_tileset tileset, const node *id,
                                    tsz_map_property property)
{
    int64_t number;
    TRY(node_integer(id, 0, INT32_MAX, &number));
    if (number >= (int64_t)set->grid[0] * set->grid[1] || !*property.name) {
        return TSZ_OK;
    }
    property.struct_size = sizeof property;
    return node_locate_error(
        id, tsz_map_property_set(reader->scene, tileset, TSZ_MAP_PART_TILE, set->first + (uint32_t)number, &property));
}

// A tile's custom data is the property "data", and each of its enum tags a property that is true.
static tsz_status read_tile_data(ldtk_reader *reader, const node *at, const ldtk_tileset *set, tsz_tileset tileset)
{
    node list;
    size_t count;
    TRY(ldtk_list(at, "customData", &list, &count));
    for (size_t i = 0; i < count; i++) {
        node entry = node_element(&list, i);
        node id = node_member(&entry, "tileId");
        TRY(set_tile_property(reader, set, tileset, &id,
                              (tsz_map_property){.name = "data", .text = ldtk_text(&entry, "data")}));
    }
    TRY(ldtk_list(at, "enumTags", &list, &count));
    for (size_t i = 0; i < count; i++) {
        node tag = node_element(&list, i);
        const tsz_map_property mark = {
            .type = TSZ_MAP_PROPERTY_BOOL, .number = 1, .name = ldtk_text(&tag, "enumValueId")};
        node ids;
        size_t id_count;
        TRY(ldtk_list(&tag, "tileIds", &ids, &id_count));
        for (size_t j = 0; j < id_count; j++) {
            node id = node_element(&ids, j);
            TRY(set_tile_property(reader, set, tileset, &id, mark));
        }
    }
    return TSZ_OK;
}

static tsz_status describe_value(ldtk_reader *reader, const node *at, tsz_tileset tileset, int32_t layer_uid)
{
    int32_t value = (int32_t)at->index + 1;
    TRY(ldtk_integer(at, "value", 1, TSZ_TILEMAP_VALUE_LIMIT, &value));
    char digits[NUMBER_TEXT_CAPACITY];
    (void)snprintf(digits, sizeof digits, "%d", value);
    const char *name = ldtk_text(at, "identifier");
    const uint32_t number = ldtk_value_tile(reader, layer_uid, value);
    const tsz_map_property property = {sizeof property, TSZ_MAP_PROPERTY_INT, value, "value", ""};
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    TRY(tsz_tileset_add_terrain(reader->scene, tileset, *name ? name : digits, &tile.terrain));
    TRY(tsz_tileset_set_tile(reader->scene, tileset, number, &tile));
    TRY(tsz_map_property_set(reader->scene, tileset, TSZ_MAP_PART_TILE, number, &property));
    return tsz_map_property_set(reader->scene, tileset, TSZ_MAP_PART_TERRAIN, tile.terrain, &property);
}

static tsz_status add_value_tiles(ldtk_reader *reader, const node *definitions, tsz_tileset tileset)
{
    uint32_t tile_count;
    TRY(tsz_map_part_get_count(reader->scene, tileset, TSZ_MAP_PART_TILE, &tile_count));
    for (; tile_count < reader->tile_count; tile_count++) {
        tsz_tile tile;
        tsz_tile_init(&tile, sizeof tile);
        TRY(tsz_tileset_add_tile(reader->scene, tileset, &tile, NULL));
    }
    node layers;
    size_t count;
    TRY(ldtk_list(definitions, "layers", &layers, &count));
    for (size_t i = 0; i < count; i++) {
        node layer = node_element(&layers, i);
        node values;
        size_t value_count;
        TRY(ldtk_list(&layer, "intGridValues", &values, &value_count));
        for (size_t j = 0; j < value_count; j++) {
            node value = node_element(&values, j);
            TRY(node_locate_error(&value, describe_value(reader, &value, tileset,
                                                         json_object_get_int(node_member(&layer, "uid").value))));
        }
    }
    return TSZ_OK;
}

tsz_status ldtk_find_tileset(ldtk_reader *reader, bool shared, tsz_tileset *tileset)
{
    *tileset = shared ? loader_find_shared(reader->loader, TSZ_KIND_TILESET, 'f', reader->root->path) : 0;
    if (*tileset) {
        return TSZ_OK;
    }
    const tsz_tileset_desc desc = {.struct_size = sizeof desc, .tile_size = {reader->cell_size, reader->cell_size}};
    TRY(tsz_tileset_create(reader->scene, &desc, tileset));
    loader_adopt(reader->loader, *tileset);
    node definitions = node_member(reader->root, "defs");
    node list = node_member(&definitions, "tilesets");
    for (size_t i = 0; i < reader->tilesets.count; i++) {
        node at = node_element(&list, i);
        TRY(node_locate_error(&at, add_sheet_tiles(reader, &reader->tilesets.items[i], *tileset)));
        TRY(read_tile_data(reader, &at, &reader->tilesets.items[i], *tileset));
    }
    TRY(add_value_tiles(reader, &definitions, *tileset));
    return shared ? loader_add_shared(reader->loader, TSZ_KIND_TILESET, 'f', reader->root->path, *tileset) : TSZ_OK;
}
