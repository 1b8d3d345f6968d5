// Calls about whole chunks: listing them, and their scatter points.
#include "terrain/api/lookup.h"
#include "terrain/model/sampler.h"

static tsz_status list_keys(owner *owner, const chunk_table *table, int64_t *chunks, uint32_t capacity, uint32_t *count)
{
    TRY(terrain_check_list(owner, chunks, capacity, count));
    if (capacity == 0) {
        *count = (uint32_t)table->slots.count;
        return TSZ_OK;
    }
    chunk_key *keys = chunk_table_sorted_keys(owner, table);
    if (!keys) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = array_give(owner, keys, table->slots.count, sizeof *keys, chunks, capacity, count);
    memory_release(keys);
    return status;
}

tsz_status tsz_terrain_list_chunks(tsz_scene *scene, tsz_terrain terrain, int64_t *chunks, uint32_t capacity,
                                   uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, list_keys(&scene->owner, &found->stream.loaded, chunks, capacity, count));
}

tsz_status tsz_terrain_list_supplied_chunks(tsz_scene *scene, tsz_terrain terrain, int64_t *chunks, uint32_t capacity,
                                            uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, list_keys(&scene->owner, &found->stream.field.supplied, chunks, capacity, count));
}

void tsz_terrain_scatter_desc_init(tsz_terrain_scatter_desc *desc, size_t size)
{
    fields_init(&terrain_scatter_fields, desc, size);
}

static tsz_status scatter(owner *owner, const terrain_item *terrain, chunk_key key,
                          const tsz_terrain_scatter_desc *given, tsz_terrain_point *points, uint32_t capacity,
                          uint32_t *count)
{
    tsz_terrain_scatter_desc desc;
    TRY(terrain_check_list(owner, points, capacity, count));
    TRY(fields_accept(owner, &terrain_scatter_fields, given, &desc));
    TRY(terrain_check_ranges(owner, desc.heights, desc.slopes));
    TRY(height_field_check_chunk(owner, &terrain->stream.field, key));
    height_sampler sampler;
    sampler_init(&sampler, &terrain->stream.field, &terrain->stream.loaded);
    TRY(sampler_scatter(owner, &sampler, key, &desc, points, capacity, count));
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        for (int axis = 0; axis < 3; axis++) {
            points[i].position[axis] += terrain->item.placement.position[axis];
        }
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_scatter(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                               const tsz_terrain_scatter_desc *desc, tsz_terrain_point *points, uint32_t capacity,
                               uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    chunk_key key = {chunk_x, chunk_z};
    return scene_leave(scene, scatter(&scene->owner, found, key, desc, points, capacity, count));
}
