// The calls of tilemap.h for maps and their layers.
#include <string.h>

#include "tilemap/api/lookup.h"

void tsz_tilemap_desc_init(tsz_tilemap_desc *desc, size_t size)
{
    fields_init(&tilemap_fields, desc, size);
}

void tsz_tilemap_layer_init(tsz_tilemap_layer *layer, size_t size)
{
    fields_init(&tilemap_layer_fields, layer, size);
}

static tsz_status set_desc(tsz_scene *scene, tilemap *map, const tsz_tilemap_desc *desc)
{
    tsz_tilemap_desc whole;
    object *set;
    TRY(REQUIRE(&scene->owner, desc));
    TRY(fields_update(&scene->owner, &tilemap_fields, desc, &map->desc, &whole));
    TRY(scene_lookup_optional(scene, whole.tileset, TSZ_KIND_TILESET, &set));
    TRY(tilemap_set_desc(&scene->owner, map, &whole, (tileset *)set));
    scene_touch(scene, &map->item.object);
    return TSZ_OK;
}

static tsz_status create(tsz_scene *scene, const tsz_tilemap_desc *desc, tsz_tilemap *map)
{
    tsz_tilemap_desc whole;
    object *added;
    TRY(REQUIRE(&scene->owner, map));
    TRY(fields_accept(&scene->owner, &tilemap_fields, desc, &whole));
    TRY(scene_add(scene, &tilemap_class, sizeof(tilemap), &added));
    tsz_status status = set_desc(scene, (tilemap *)added, &whole);
    if (status != TSZ_OK) {
        scene_remove(scene, added);
        return status;
    }
    *map = added->handle;
    return TSZ_OK;
}

tsz_status tsz_tilemap_create(tsz_scene *scene, const tsz_tilemap_desc *desc, tsz_tilemap *map)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, desc, map));
}

tsz_status tsz_tilemap_get_desc(tsz_scene *scene, tsz_tilemap map, tsz_tilemap_desc *desc)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, struct_give(&scene->owner, "desc", &found->desc, sizeof found->desc, desc));
}

tsz_status tsz_tilemap_set_desc(tsz_scene *scene, tsz_tilemap map, const tsz_tilemap_desc *desc)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, set_desc(scene, found, desc));
}

static tsz_status put_layer(tsz_scene *scene, tilemap *map, uint32_t index, const tsz_tilemap_layer *layer)
{
    tsz_tilemap_layer whole;
    object *picture;
    const tsz_tilemap_layer *current = index < map->layers.count ? &map->layers.items[index].desc : NULL;
    TRY(fields_update(&scene->owner, &tilemap_layer_fields, layer, current, &whole));
    TRY(check_reserved(&scene->owner, tilemap_layer_fields.name, whole.reserved || whole.reserved_2));
    TRY(scene_lookup_optional(scene, whole.image, TSZ_KIND_IMAGE, &picture));
    TRY(tilemap_put_layer(&scene->owner, map, index, &whole, (image *)picture));
    scene_touch(scene, &map->item.object);
    return TSZ_OK;
}

static tsz_status add_layer(tsz_scene *scene, tilemap *map, const tsz_tilemap_layer *layer, uint32_t *index)
{
    TRY(put_layer(scene, map, (uint32_t)map->layers.count, layer));
    if (index) {
        *index = (uint32_t)map->layers.count - 1;
    }
    return TSZ_OK;
}

tsz_status tsz_tilemap_add_layer(tsz_scene *scene, tsz_tilemap map, const tsz_tilemap_layer *layer, uint32_t *index)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, add_layer(scene, found, layer, index));
}

static tsz_status remove_layer(tsz_scene *scene, tilemap *map, uint32_t index)
{
    TRY(check_part(&scene->owner, TSZ_MAP_PART_LAYER, index, map->layers.count));
    tilemap_remove_layer(map, index);
    scene_touch(scene, &map->item.object);
    return TSZ_OK;
}

tsz_status tsz_tilemap_remove_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, remove_layer(scene, found, index));
}

static tsz_status move_layer(tsz_scene *scene, tilemap *map, uint32_t index, uint32_t new_index)
{
    TRY(check_part(&scene->owner, TSZ_MAP_PART_LAYER, index, map->layers.count));
    TRY(check_part(&scene->owner, TSZ_MAP_PART_LAYER, new_index, map->layers.count));
    tilemap_move_layer(map, index, new_index);
    scene_touch(scene, &map->item.object);
    return TSZ_OK;
}

tsz_status tsz_tilemap_move_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index, uint32_t new_index)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, move_layer(scene, found, index, new_index));
}

static tsz_status get_layer(owner *owner, const tilemap *map, uint32_t index, tsz_tilemap_layer *layer)
{
    TRY(check_part(owner, TSZ_MAP_PART_LAYER, index, map->layers.count));
    return struct_give(owner, "layer", &map->layers.items[index].desc, sizeof *layer, layer);
}

tsz_status tsz_tilemap_get_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index, tsz_tilemap_layer *layer)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, get_layer(&scene->owner, found, index, layer));
}

static tsz_status set_layer(tsz_scene *scene, tilemap *map, uint32_t index, const tsz_tilemap_layer *layer)
{
    TRY(REQUIRE(&scene->owner, layer));
    TRY(check_part(&scene->owner, TSZ_MAP_PART_LAYER, index, map->layers.count));
    return put_layer(scene, map, index, layer);
}

tsz_status tsz_tilemap_set_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index, const tsz_tilemap_layer *layer)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, set_layer(scene, found, index, layer));
}

static tsz_status find_layer(owner *owner, const tilemap *map, const char *name, uint32_t *index)
{
    TRY(REQUIRE(owner, name));
    TRY(REQUIRE(owner, index));
    for (uint32_t i = 0; i < map->layers.count; i++) {
        if (strcmp(map->layers.items[i].desc.name, name) == 0) {
            *index = i;
            return TSZ_OK;
        }
    }
    return FAIL(owner, TSZ_NOT_FOUND, "no layer is called \"%s\"", name);
}

tsz_status tsz_tilemap_find_layer(tsz_scene *scene, tsz_tilemap map, const char *name, uint32_t *index)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, find_layer(&scene->owner, found, name, index));
}
