// The calls of tileset.h.
#include "tilemap/api/lookup.h"

void tsz_tileset_desc_init(tsz_tileset_desc *desc, size_t size)
{
    fields_init(&tileset_fields, desc, size);
}

void tsz_tile_init(tsz_tile *tile, size_t size)
{
    fields_init(&tile_fields, tile, size);
}

static tsz_status create(tsz_scene *scene, const tsz_tileset_desc *desc, tsz_tileset *handle)
{
    tsz_tileset_desc whole;
    object *added;
    TRY(REQUIRE(&scene->owner, handle));
    TRY(fields_accept(&scene->owner, &tileset_fields, desc, &whole));
    TRY(scene_add(scene, &tileset_class, sizeof(tileset), &added));
    ((tileset *)added)->desc = whole;
    *handle = added->handle;
    return TSZ_OK;
}

tsz_status tsz_tileset_create(tsz_scene *scene, const tsz_tileset_desc *desc, tsz_tileset *tileset)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, desc, tileset));
}

tsz_status tsz_tileset_get_desc(tsz_scene *scene, tsz_tileset tileset, tsz_tileset_desc *desc)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, struct_give(&scene->owner, "desc", &found->desc, sizeof found->desc, desc));
}

static tsz_status set_desc(tsz_scene *scene, tileset *set, const tsz_tileset_desc *desc)
{
    tsz_tileset_desc whole;
    TRY(REQUIRE(&scene->owner, desc));
    TRY(fields_update(&scene->owner, &tileset_fields, desc, &set->desc, &whole));
    TRY(tileset_set_desc(&scene->owner, set, &whole));
    scene_touch(scene, &set->object);
    return TSZ_OK;
}

tsz_status tsz_tileset_set_desc(tsz_scene *scene, tsz_tileset tileset, const tsz_tileset_desc *desc)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, set_desc(scene, found, desc));
}

static tsz_status name_terrain(owner *owner, tileset *set, uint32_t number, const char *name)
{
    TRY(tileset_name_terrain(owner, set, number, name));
    object_revise(&set->object);
    return TSZ_OK;
}

static tsz_status find_terrain(owner *owner, tileset *set, const char *name, bool add, uint32_t *terrain)
{
    TRY(REQUIRE(owner, name));
    TRY(REQUIRE(owner, terrain));
    uint32_t number = tileset_find_terrain(set, name);
    if (!number && !add) {
        return FAIL(owner, TSZ_NOT_FOUND, "no terrain is called \"%s\"", name);
    }
    if (!number) {
        number = (uint32_t)set->terrains.count + 1;
        TRY(name_terrain(owner, set, number, name));
    }
    *terrain = number;
    return TSZ_OK;
}

tsz_status tsz_tileset_add_terrain(tsz_scene *scene, tsz_tileset tileset, const char *name, uint32_t *terrain)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, find_terrain(&scene->owner, found, name, true, terrain));
}

tsz_status tsz_tileset_find_terrain(tsz_scene *scene, tsz_tileset tileset, const char *name, uint32_t *terrain)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, find_terrain(&scene->owner, found, name, false, terrain));
}

static tsz_status get_terrain_name(owner *owner, const tileset *set, uint32_t terrain, const char **name)
{
    TRY(REQUIRE(owner, name));
    TRY(check_part(owner, TSZ_MAP_PART_TERRAIN, terrain, set->terrains.count));
    *name = set->terrains.items[terrain - 1].name;
    return TSZ_OK;
}

tsz_status tsz_tileset_get_terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain, const char **name)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, get_terrain_name(&scene->owner, found, terrain, name));
}

static tsz_status set_terrain_name(owner *owner, tileset *set, uint32_t terrain, const char *name)
{
    TRY(REQUIRE(owner, name));
    TRY(check_part(owner, TSZ_MAP_PART_TERRAIN, terrain, set->terrains.count));
    return name_terrain(owner, set, terrain, name);
}

tsz_status tsz_tileset_set_terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain, const char *name)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, set_terrain_name(&scene->owner, found, terrain, name));
}

static tsz_status find_images(tsz_scene *scene, const tsz_tile *desc, image **images)
{
    for (uint32_t i = 0; i <= desc->frame_count; i++) {
        object *found;
        TRY(scene_lookup_optional(scene, i ? desc->frames[i - 1].image : desc->image, TSZ_KIND_IMAGE, &found));
        images[i] = (image *)found;
    }
    return TSZ_OK;
}

static tsz_status put_tile(tsz_scene *scene, tileset *set, uint32_t number, const tsz_tile *desc)
{
    owner *owner = &scene->owner;
    tsz_tile whole;
    TRY(REQUIRE(owner, desc));
    const tsz_tile *current = number <= set->tiles.count ? &set->tiles.items[number - 1].tile->desc : NULL;
    TRY(fields_update(owner, &tile_fields, desc, current, &whole));
    TRY(check_reserved(owner, tile_fields.name, whole.reserved));
    if (current) {
        TRY(check_own_list(owner, "frames", whole.frames, whole.frame_count, current->frames, current->frame_count));
        TRY(check_own_list(owner, "joins", whole.joins, whole.join_count, current->joins, current->join_count));
        TRY(check_own_list(owner, "sheet", whole.sheet, whole.sheet_count, current->sheet, current->sheet_count));
    }
    TRY(tile_check_lists(owner, &whole));
    image **images = memory_zeroed(owner, whole.frame_count + 1, sizeof(image *));
    tsz_status status = images ? find_images(scene, &whole, images) : TSZ_OUT_OF_MEMORY;
    status = status == TSZ_OK ? tileset_put_tile(owner, set, number, &whole, images) : status;
    memory_release(images);
    TRY(status);
    scene_touch(scene, &set->object);
    return TSZ_OK;
}

static tsz_status add_tile(tsz_scene *scene, tileset *set, const tsz_tile *desc, uint32_t *number)
{
    TRY(put_tile(scene, set, (uint32_t)set->tiles.count + 1, desc));
    if (number) {
        *number = (uint32_t)set->tiles.count;
    }
    return TSZ_OK;
}

tsz_status tsz_tileset_add_tile(tsz_scene *scene, tsz_tileset tileset, const tsz_tile *tile, uint32_t *number)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, add_tile(scene, found, tile, number));
}

static tsz_status get_tile(owner *owner, const tileset *set, uint32_t number, tsz_tile *desc)
{
    TRY(check_part(owner, TSZ_MAP_PART_TILE, number, set->tiles.count));
    return struct_give(owner, "tile", &set->tiles.items[number - 1].tile->desc, sizeof *desc, desc);
}

tsz_status tsz_tileset_get_tile(tsz_scene *scene, tsz_tileset tileset, uint32_t number, tsz_tile *tile)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, get_tile(&scene->owner, found, number, tile));
}

static tsz_status set_tile(tsz_scene *scene, tileset *set, uint32_t number, const tsz_tile *desc)
{
    TRY(check_part(&scene->owner, TSZ_MAP_PART_TILE, number, set->tiles.count));
    return put_tile(scene, set, number, desc);
}

tsz_status tsz_tileset_set_tile(tsz_scene *scene, tsz_tileset tileset, uint32_t number, const tsz_tile *tile)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, set_tile(scene, found, number, tile));
}

static tsz_status find_tile(owner *owner, tileset *set, const char *key, uint32_t *number)
{
    TRY(REQUIRE(owner, key));
    TRY(REQUIRE(owner, number));
    uint32_t found;
    TRY(tileset_find_tile(owner, set, key, &found));
    if (!found) {
        return FAIL(owner, TSZ_NOT_FOUND, "no tile has the key or the terrain \"%s\"", key);
    }
    *number = found;
    return TSZ_OK;
}

tsz_status tsz_tileset_find_tile(tsz_scene *scene, tsz_tileset tileset, const char *key, uint32_t *number)
{
    struct tileset *found;
    TRY(enter_tileset(scene, tileset, &found));
    return scene_leave(scene, find_tile(&scene->owner, found, key, number));
}
