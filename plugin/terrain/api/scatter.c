// What stands on a terrain: its scatter points, the meshes on them, and the points that the game has removed.
#include "terrain/api/lookup.h"

enum { SCATTER_SQUARE_LIMIT = 1024 };

void tsz_terrain_scatter_desc_init(tsz_terrain_scatter_desc *desc, size_t size)
{
    fields_init(&terrain_scatter_fields, desc, size);
}

static tsz_status accept_entry(tsz_scene *scene, const tsz_terrain_scatter_desc *desc, object *meshes[SCATTER_MESHES])
{
    TRY(scene_lookup_optional(scene, desc->mesh, TSZ_KIND_MESH, &meshes[0]));
    TRY(scene_lookup_optional(scene, desc->lod_1, TSZ_KIND_MESH, &meshes[1]));
    TRY(scene_lookup_optional(scene, desc->lod_2, TSZ_KIND_MESH, &meshes[2]));
    return terrain_check_scatter(&scene->owner, desc);
}

typedef struct point_list {
    tsz_terrain_point *points;
    uint32_t capacity;
    uint32_t count;
    const double *shift;
} point_list;

static void list_point(void *user, const tsz_terrain_point *point)
{
    point_list *list = user;
    if (list->count < list->capacity) {
        list->points[list->count] = *point;
        for (int axis = 0; axis < 3; axis++) {
            list->points[list->count].position[axis] += list->shift[axis];
        }
    }
    list->count++;
}

static tsz_status list_points(tsz_scene *scene, const terrain_item *terrain, chunk_key key,
                              const tsz_terrain_scatter_desc *given, point_list *list, uint32_t *count)
{
    owner *owner = &scene->owner;
    tsz_terrain_scatter_desc desc;
    object *meshes[SCATTER_MESHES];
    TRY(terrain_check_list(owner, list->points, list->capacity, count));
    TRY(fields_accept(owner, &terrain_scatter_fields, given, &desc));
    TRY(accept_entry(scene, &desc, meshes));
    TRY(height_field_check_chunk(owner, &terrain->stream.field, key));
    if (terrain->desc.chunk_size / desc.spacing > SCATTER_SQUARE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a chunk is wider than the limit of %d scatter squares; raise spacing",
                    SCATTER_SQUARE_LIMIT);
    }
    height_sampler sampler;
    sampler_init(&sampler, &terrain->stream.field, &terrain->stream.loaded);
    scatter_query query = {&terrain->desc, &desc, &terrain->removals, &sampler, list_point, list};
    TRY(scatter_find_points(owner, &query, (scatter_area){.chunk = key, .parts = 1}));
    *count = list->count;
    return TSZ_OK;
}

tsz_status tsz_terrain_scatter(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                               const tsz_terrain_scatter_desc *desc, tsz_terrain_point *points, uint32_t capacity,
                               uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    point_list list = {.points = points, .capacity = capacity, .shift = found->item.placement.position};
    return scene_leave(scene, list_points(scene, found, (chunk_key){chunk_x, chunk_z}, desc, &list, count));
}

static tsz_status check_count(owner *owner, size_t count, const char *what, int limit)
{
    if (count > (size_t)limit) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%zu %s are more than the limit of %d", count, what, limit);
    }
    return TSZ_OK;
}

static tsz_status set_scatter(tsz_scene *scene, terrain_item *terrain, const tsz_terrain_scatter_desc *entries,
                              uint32_t count)
{
    TRY(check_count(&scene->owner, count, "scatter entries", TSZ_TERRAIN_SCATTER_LIMIT));
    tsz_terrain_scatter_desc *accepted = memory_zeroed(&scene->owner, count, sizeof *accepted);
    if (!accepted) {
        return TSZ_OUT_OF_MEMORY;
    }
    object *meshes[TSZ_TERRAIN_SCATTER_LIMIT][SCATTER_MESHES] = {0};
    tsz_status status = fields_update_list(&scene->owner, &terrain_scatter_fields, "scatter", entries, count,
                                           terrain->scatter, terrain->scatter_count, accepted);
    for (uint32_t i = 0; i < count && status == TSZ_OK; i++) {
        status = accept_entry(scene, &accepted[i], meshes[i]);
        if (status != TSZ_OK) {
            owner_prefix(&scene->owner, "scatter[%u]: ", i);
        }
    }
    if (status != TSZ_OK) {
        memory_release(accepted);
        return status;
    }
    for (uint32_t i = 0; i < TSZ_TERRAIN_SCATTER_LIMIT; i++) {
        for (int lod = 0; lod < SCATTER_MESHES; lod++) {
            object_use(meshes[i][lod]);
            object_unuse(terrain->meshes[i][lod]);
            terrain->meshes[i][lod] = meshes[i][lod];
        }
    }
    memory_release(terrain->scatter);
    terrain->scatter = accepted;
    terrain->scatter_count = count;
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_set_scatter(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_scatter_desc *entries,
                                   uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_scatter(scene, found, entries, count));
}

tsz_status tsz_terrain_get_scatter(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_scatter_desc *entries,
                                   uint32_t capacity, uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, fields_give_list(&scene->owner, &terrain_scatter_fields, found->scatter,
                                               found->scatter_count, entries, capacity, count));
}

static tsz_status remove_point(tsz_scene *scene, terrain_item *terrain, uint64_t id)
{
    hash_map *ids = &terrain->removals.ids;
    if (hash_map_find(ids, &id, sizeof id)) {
        return TSZ_OK;
    }
    TRY(check_count(&scene->owner, ids->entries.count + 1, "removed points", TSZ_TERRAIN_REMOVED_LIMIT));
    TRY(hash_map_set_int(&scene->owner, ids, id, 1));
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_remove_point(tsz_scene *scene, tsz_terrain terrain, uint64_t id)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, remove_point(scene, found, id));
}

static tsz_status get_removed(owner *owner, const scatter_removals *removals, uint64_t *ids, uint32_t capacity,
                              uint32_t *count)
{
    TRY(terrain_check_list(owner, ids, capacity, count));
    *count = (uint32_t)removals->ids.entries.count;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        ids[i] = removals_id(removals, i);
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_get_removed(tsz_scene *scene, tsz_terrain terrain, uint64_t *ids, uint32_t capacity,
                                   uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, get_removed(&scene->owner, &found->removals, ids, capacity, count));
}

static tsz_status set_removed(tsz_scene *scene, terrain_item *terrain, const uint64_t *ids, uint32_t count)
{
    TRY(check_count(&scene->owner, count, "removed points", TSZ_TERRAIN_REMOVED_LIMIT));
    if (count > 0) {
        TRY(REQUIRE(&scene->owner, ids));
    }
    hash_map *kept = &terrain->removals.ids;
    TRY(hash_map_reserve(&scene->owner, kept, count));
    hash_map_clear(kept);
    for (uint32_t i = 0; i < count; i++) {
        hash_map_put_int(kept, ids[i], 1);
    }
    terrain->removals.generation++;
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_set_removed(tsz_scene *scene, tsz_terrain terrain, const uint64_t *ids, uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_removed(scene, found, ids, count));
}

static tsz_status check_clearing(owner *owner, clearing circle)
{
    if (!(circle.radius >= 0 && circle.radius <= TERRAIN_RANGE)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a clearing's radius must be from 0 to 1e10");
    }
    return height_field_check_position(owner, circle.x, circle.z);
}

static tsz_status clear_area(tsz_scene *scene, terrain_item *terrain, clearing circle)
{
    clearing_array *clearings = &terrain->removals.clearings;
    circle.x -= terrain->item.placement.position[0];
    circle.z -= terrain->item.placement.position[2];
    TRY(check_clearing(&scene->owner, circle));
    // A brush that is held still adds nothing.
    const clearing *last = clearings->count > 0 ? &clearings->items[clearings->count - 1] : NULL;
    if (last && last->x == circle.x && last->z == circle.z && last->radius >= circle.radius) {
        return TSZ_OK;
    }
    TRY(check_count(&scene->owner, clearings->count + 1, "clearings", TSZ_TERRAIN_CLEARING_LIMIT));
    TRY(ARRAY_PUSH(&scene->owner, clearings, circle));
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_clear_area(tsz_scene *scene, tsz_terrain terrain, double x, double z, double radius)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, clear_area(scene, found, (clearing){x, z, radius}));
}

tsz_status tsz_terrain_get_clearings(tsz_scene *scene, tsz_terrain terrain, double *circles, uint32_t capacity,
                                     uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    const clearing_array *clearings = &found->removals.clearings;
    return scene_leave(scene, array_give(&scene->owner, clearings->items, clearings->count, sizeof(clearing), circles,
                                         capacity, count));
}

static tsz_status set_clearings(tsz_scene *scene, terrain_item *terrain, const double *circles, uint32_t count)
{
    TRY(check_count(&scene->owner, count, "clearings", TSZ_TERRAIN_CLEARING_LIMIT));
    if (count > 0) {
        TRY(REQUIRE(&scene->owner, circles));
    }
    for (size_t i = 0; i < count; i++) {
        tsz_status status =
            check_clearing(&scene->owner, (clearing){circles[3 * i], circles[3 * i + 1], circles[3 * i + 2]});
        if (status != TSZ_OK) {
            owner_prefix(&scene->owner, "clearings[%zu]: ", i);
            return status;
        }
    }
    clearing_array *clearings = &terrain->removals.clearings;
    TRY(ARRAY_RESIZE(&scene->owner, clearings, count));
    if (count > 0) {
        memcpy(clearings->items, circles, count * sizeof(clearing));
    }
    terrain->removals.generation++;
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_set_clearings(tsz_scene *scene, tsz_terrain terrain, const double *circles, uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_clearings(scene, found, circles, count));
}
