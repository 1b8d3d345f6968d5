// The keys of tile maps and tilesets. JSON reaches their parts through tilemap/file/part_setters.c.
#include "scene/keys.h"

#include "tilemap/api/lookup.h"

KEY_TRANSFER(transfer_map, tsz_tilemap_get_desc, tsz_tilemap_set_desc)
KEY_TRANSFER(transfer_tileset, tsz_tileset_get_desc, tsz_tileset_set_desc)

// Defines NAME_transfer and NAME_count for a TSZ_MAP_PART_ whose numbers start at `first`.
#define MAP_PART(name, part, first, get, set)                                                                          \
    static tsz_status name##_transfer(tsz_scene *scene, tsz_handle holder, uint32_t index, void *whole, bool sets)     \
    {                                                                                                                  \
        return sets ? set(scene, holder, index + (first), whole) : get(scene, holder, index + (first), whole);         \
    }                                                                                                                  \
    static tsz_status name##_count(tsz_scene *scene, tsz_handle holder, uint32_t *count)                               \
    {                                                                                                                  \
        return tsz_map_part_get_count(scene, holder, part, count);                                                     \
    }

MAP_PART(layers, TSZ_MAP_PART_LAYER, 0, tsz_tilemap_get_layer, tsz_tilemap_set_layer)
MAP_PART(objects, TSZ_MAP_PART_OBJECT, 0, tsz_map_object_get, tsz_map_object_set)
MAP_PART(tiles, TSZ_MAP_PART_TILE, 1, tsz_tileset_get_tile, tsz_tileset_set_tile)

// A terrain has a name and properties, but no numbers, and so nothing to transfer.
static const field no_rows[1] = {{0}};
static const field_table no_fields = {.fields = no_rows};

static tsz_status terrains_count(tsz_scene *scene, tsz_handle holder, uint32_t *count)
{
    return tsz_map_part_get_count(scene, holder, TSZ_MAP_PART_TERRAIN, count);
}

const key_group tilemap_key_groups[] = {
    {TSZ_KIND_TILEMAP, "", &tilemap_fields, transfer_map, NULL},
    {TSZ_KIND_TILEMAP, "layers", &tilemap_layer_fields, layers_transfer, layers_count},
    {TSZ_KIND_TILEMAP, "objects", &map_object_fields, objects_transfer, objects_count},
    {TSZ_KIND_TILESET, "", &tileset_fields, transfer_tileset, NULL},
    {TSZ_KIND_TILESET, "tiles", &tile_fields, tiles_transfer, tiles_count},
    {TSZ_KIND_TILESET, "terrain_types", &no_fields, NULL, terrains_count},
    {TSZ_KIND_TILESET, "objects", &map_object_fields, objects_transfer, objects_count},
    {0},
};
