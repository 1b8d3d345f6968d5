// The calls that give a map's collider. The latest one is kept, since a game asks for it in several calls.
#include "tilemap/model/collider.h"

#include "tilemap/api/lookup.h"

typedef struct kept_collider {
    origin origin;
    uint64_t revisions[2]; // the map's and its tileset's
    uint32_array terrains;
    contours rings;
} kept_collider;

static void destroy_collider(origin *destroyed)
{
    kept_collider *kept = (kept_collider *)destroyed;
    ARRAY_FREE(&kept->terrains);
    contours_free(&kept->rings);
    memory_release(kept);
}

static tsz_status check_terrains(owner *owner, const tilemap *map, const uint32_t *terrains, uint32_t terrain_count)
{
    const size_t known = map->tileset ? map->tileset->terrains.count : 0;
    if (terrain_count > TSZ_TILESET_TILE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u terrains are more than a tileset can have", terrain_count);
    }
    for (uint32_t i = 0; i < terrain_count; i++) {
        TRY(REQUIRE(owner, terrains));
        if (terrains[i] > known) {
            return FAIL(owner, TSZ_NOT_FOUND, "there is no terrain %u: the tileset has %zu", terrains[i], known);
        }
    }
    return TSZ_OK;
}

static tsz_status get_collider(owner *owner, tilemap *map, const uint32_t *terrains, uint32_t terrain_count,
                               const contours **rings)
{
    TRY(check_terrains(owner, map, terrains, terrain_count));
    const uint64_t revisions[2] = {map->item.object.revision, map->tileset ? map->tileset->object.revision : 0};
    kept_collider *kept = (kept_collider *)map->collider;
    if (kept && memcmp(kept->revisions, revisions, sizeof revisions) == 0 && kept->terrains.count == terrain_count &&
        (terrain_count == 0 || memcmp(kept->terrains.items, terrains, terrain_count * sizeof *terrains) == 0)) {
        *rings = &kept->rings;
        return TSZ_OK;
    }
    kept = memory_zeroed(owner, 1, sizeof *kept);
    if (!kept) {
        return TSZ_OUT_OF_MEMORY;
    }
    kept->origin.destroy = destroy_collider;
    memcpy(kept->revisions, revisions, sizeof revisions);
    tsz_status status = ARRAY_APPEND(owner, &kept->terrains, terrains, terrain_count);
    if (status == TSZ_OK) {
        status = collider_build(owner, map, terrains, terrain_count, &kept->rings);
    }
    if (status != TSZ_OK) {
        destroy_collider(&kept->origin);
        return status;
    }
    origin_free(map->collider);
    map->collider = &kept->origin;
    *rings = &kept->rings;
    return TSZ_OK;
}

static tsz_status give_points(owner *owner, const tilemap *map, const contours *rings, double *xyz, uint32_t capacity,
                              uint32_t *count)
{
    const size_t given = capacity < rings->points.count ? capacity : rings->points.count;
    TRY(REQUIRE(owner, count));
    if (capacity > 0) {
        TRY(REQUIRE(owner, xyz));
    }
    const transform *placed = &map->item.transform;
    const double sign = tilemap_y_sign(map->item.object.world->y_axis);
    const bool mirrored =
        sign * (placed->axes[0][0] * placed->axes[1][1] - placed->axes[0][1] * placed->axes[1][0]) < 0;
    for (size_t i = 0; i < rings->list.count; i++) {
        const contour ring = rings->list.items[i];
        for (size_t k = 0; k < ring.count && ring.first + k < given; k++) {
            const xy at = rings->points.items[ring.first + (mirrored ? ring.count - 1 - k : k)].at;
            transform_point(placed, (const double[3]){at.x, sign * at.y, 0}, xyz + 3 * (ring.first + k));
        }
    }
    *count = (uint32_t)rings->points.count;
    return TSZ_OK;
}

tsz_status tsz_tilemap_get_collider_points(tsz_scene *scene, tsz_tilemap map, const uint32_t *terrains,
                                           uint32_t terrain_count, double *xyz, uint32_t capacity, uint32_t *count)
{
    tilemap *found;
    const contours *rings;
    TRY(enter_tilemap(scene, map, &found));
    const tsz_status status = get_collider(&scene->owner, found, terrains, terrain_count, &rings);
    return scene_leave(scene,
                       status == TSZ_OK ? give_points(&scene->owner, found, rings, xyz, capacity, count) : status);
}

static tsz_status give_lengths(owner *owner, const contours *rings, uint32_t *lengths, uint32_t capacity,
                               uint32_t *count)
{
    TRY(REQUIRE(owner, count));
    if (capacity > 0) {
        TRY(REQUIRE(owner, lengths));
    }
    for (size_t i = 0; i < rings->list.count && i < capacity; i++) {
        lengths[i] = rings->list.items[i].count;
    }
    *count = (uint32_t)rings->list.count;
    return TSZ_OK;
}

tsz_status tsz_tilemap_get_collider_rings(tsz_scene *scene, tsz_tilemap map, const uint32_t *terrains,
                                          uint32_t terrain_count, uint32_t *lengths, uint32_t capacity, uint32_t *count)
{
    tilemap *found;
    const contours *rings;
    TRY(enter_tilemap(scene, map, &found));
    const tsz_status status = get_collider(&scene->owner, found, terrains, terrain_count, &rings);
    return scene_leave(scene, status == TSZ_OK ? give_lengths(&scene->owner, rings, lengths, capacity, count) : status);
}
