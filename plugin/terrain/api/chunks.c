// Calls about whole chunks: listing them.
#include "terrain/api/lookup.h"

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
