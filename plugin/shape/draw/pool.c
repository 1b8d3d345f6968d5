#include "shape/draw/pool.h"

#include <string.h>

static double widest_rim_art(const design_data *design)
{
    const tsz_shape_edge *edges = design_items(design, DESIGN_EDGES);
    const tsz_shape_corner *corners = design_items(design, DESIGN_CORNERS);
    const design_picture *pictures = design->pictures + design->first_picture[DESIGN_CORNERS];
    double widest = 0;
    for (uint32_t i = 0; i < design->counts[DESIGN_EDGES]; i++) {
        widest = fmax(widest, edges[i].width);
    }
    for (uint32_t i = 0; i < design->counts[DESIGN_CORNERS]; i++) {
        widest = fmax(widest, corners[i].width * fmax(1, pictures[i].proportion));
    }
    return widest;
}

static tsz_status find_pool(owner *owner, pool_array *pools, const design_data *design, shape_pool **found)
{
    for (size_t i = pools->count; i-- > 0;) {
        if (design_data_equal(pools->items[i]->design, design)) {
            *found = pools->items[i];
            return TSZ_OK;
        }
    }
    TRY(ARRAY_RESERVE(owner, pools, pools->count + 1));
    shape_pool *made = memory_zeroed(owner, 1, sizeof *made);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    made->design = memory_retain(design);
    made->instances.record_texels = instance_texels(design);
    made->rim_art_size = widest_rim_art(design);
    *found = pools->items[pools->count++] = made;
    return TSZ_OK;
}

tsz_status pool_join(owner *owner, pool_array *pools, shape_mirror *shape)
{
    shape_pool *pool;
    TRY(find_pool(owner, pools, shape->geometry.design, &pool));
    TRY(instances_add(owner, &pool->instances, &shape->slot));
    pool->shape_count++;
    shape->pool = pool;
    return TSZ_OK;
}

void pool_leave(shape_mirror *shape)
{
    shape_pool *pool = shape->pool;
    if (pool) {
        for (size_t i = 0; i < SHAPE_MESHES; i++) {
            store_remove(pool_store(pool, i), &shape->meshes[i]);
        }
        instances_remove(&pool->instances, shape->slot);
        pool->shape_count--;
        shape->pool = NULL;
    }
}

static void destroy(gl_device *device, shape_pool *pool)
{
    for (size_t i = 0; i < TSZ_SHAPE_LAYER_LIMIT; i++) {
        memory_release(pool->seen_pixels[i]);
    }
    gl_texture_delete(device, &pool->pictures);
    instances_free(device, &pool->instances);
    memory_release(pool->design);
    memory_release(pool);
}

void pools_trim(gl_device *device, pool_array *pools)
{
    for (size_t i = pools->count; i-- > 0;) {
        shape_pool *pool = pools->items[i];
        for (size_t kind = 0; kind < MESH_KIND_COUNT; kind++) {
            if (pool->stores[kind].holder_count == 0 && pool->stores[kind].entries.items) {
                store_free(device, &pool->stores[kind]);
            }
        }
        if (pool->shape_count == 0) {
            destroy(device, pool);
            pools->items[i] = pools->items[--pools->count];
        }
    }
}

static tsz_status upload_pictures(gl_device *device, shape_pool *pool)
{
    const design_data *design = pool->design;
    float texels[PICTURE_LIMIT][2][4];
    for (uint32_t i = 0; i < design->picture_count; i++) {
        memcpy(texels[i][0], design->pictures[i].region, sizeof texels[i][0]);
        memcpy(texels[i][1], design->pictures[i].color, sizeof texels[i][1]);
    }
    gl_region whole = {.width = 2, .height = (int32_t)design->picture_count};
    TRY(gl_texture_allocate(device, &pool->pictures, FORMAT_RGBA32F, whole.width, whole.height, 0, 1));
    gl_texture_write(device, &pool->pictures, whole, texels, 0);
    return TSZ_OK;
}

tsz_status pool_upload(gl_device *device, shape_pool *pool)
{
    bool has_art = pool->design->picture_count > pool->design->counts[DESIGN_LAYERS];
    if (has_art && !pool->pictures.name) {
        TRY(upload_pictures(device, pool));
    }
    return instances_upload(device, &pool->instances);
}

bool pool_is_translucent(shape_pool *pool, const image_cache *images, uint32_t layer)
{
    const tsz_shape_layer *described = design_layer(pool->design, layer);
    if (described->fill[3] < 1 || described->softness > 0) {
        return true;
    }
    const pixels *now = described->image ? image_cache_pixels(images, described->image) : NULL;
    if (now != pool->seen_pixels[layer]) {
        memory_release(pool->seen_pixels[layer]);
        pool->seen_pixels[layer] = memory_retain(now);
        uint8_t least = UINT8_MAX;
        for (size_t i = 0; now && i < (size_t)now->width * now->height; i++) {
            least &= now->rgba[4 * i + 3];
        }
        pool->see_through[layer] = least != UINT8_MAX;
    }
    return pool->see_through[layer];
}
