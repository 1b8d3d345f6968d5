#include "tilemap/draw/atlas.h"

#include <math.h>

static void forget_sources(atlas *atlas)
{
    for (size_t i = 0; i < atlas->sources.count; i++) {
        memory_release(atlas->sources.items[i].pixels);
    }
    atlas->sources.count = 0;
    hash_map_clear(&atlas->source_numbers);
}

static tsz_status find_source(render_context *context, atlas *atlas, tsz_image image, const pixels **source)
{
    *source = image ? image_cache_pixels(context->images, image) : NULL;
    if (*source && !hash_map_get_int(&atlas->source_numbers, image)) {
        TRY(hash_map_reserve(context->owner, &atlas->source_numbers, atlas->source_numbers.entries.count + 1));
        TRY(ARRAY_PUSH(context->owner, &atlas->sources, (atlas_source){image, *source}));
        memory_retain(*source);
        hash_map_put_int(&atlas->source_numbers, image, (uint32_t)atlas->sources.count);
    }
    return TSZ_OK;
}

static tsz_status make_slots(gl_device *device, atlas *atlas)
{
    int64_t count = (int64_t)atlas->pictures.count;
    if (atlas->texture.size[1] > 0 && count <= (int64_t)(atlas->texture.size[1] / atlas->slots[1]) << atlas->slots[2]) {
        return TSZ_OK;
    }
    uint32_t size[2];
    baked_size(atlas->pictures.items[0].art.size, size);
    int64_t room = atlas->baked ? 2 * count : count + count / 4;
    int32_t bits = 0;
    while ((int64_t)2 << 2 * bits < room) {
        bits++;
    }
    atlas->baked = 0;
    atlas->slots[0] = (int32_t)size[0];
    atlas->slots[1] = (int32_t)size[1];
    atlas->slots[2] = bits;
    return paged_texture_allocate(device, &atlas->texture, FORMAT_RGBA8, (int64_t)size[0] << bits,
                                  size[1] * (((room - 1) >> bits) + 1));
}

// Finds places for the pictures that have none. False if they do not fit.
static bool shelve(atlas *atlas, int64_t width, int64_t height)
{
    int32_t *shelf = atlas->shelf;
    for (; atlas->places.count < RECORD_FLOATS * atlas->pictures.count; atlas->places.count += RECORD_FLOATS) {
        const uint32_t *own_size = atlas->pictures.items[atlas->places.count / RECORD_FLOATS].art.size;
        uint32_t size[2];
        baked_size(own_size, size);
        if ((int64_t)shelf[0] + size[0] > width) {
            shelf[0] = 0;
            shelf[1] = shelf[2];
        }
        if (size[0] > width || (int64_t)shelf[1] + size[1] > height) {
            return false;
        }
        float *place = atlas->places.items + atlas->places.count;
        for (int i = 0; i < 2; i++) {
            place[i] = (float)shelf[i];
            place[2 + i] = (float)own_size[i];
        }
        shelf[0] += (int32_t)size[0];
        shelf[2] = shelf[1] + (int32_t)size[1] > shelf[2] ? shelf[1] + (int32_t)size[1] : shelf[2];
    }
    return true;
}

static tsz_status make_shelves(gl_device *device, atlas *atlas)
{
    TRY(ARRAY_RESERVE(device->owner, &atlas->places, RECORD_FLOATS * atlas->pictures.count));
    if (atlas->texture.size[1] > 0 && shelve(atlas, atlas->texture.size[0], atlas->texture.size[1])) {
        return TSZ_OK;
    }
    double area = 0;
    double widest = 0;
    for (size_t i = 0; i < atlas->pictures.count; i++) {
        uint32_t size[2];
        baked_size(atlas->pictures.items[i].art.size, size);
        area += (double)size[0] * size[1];
        widest = fmax(widest, size[0]);
    }
    int64_t width = (int64_t)fmax(widest, ceil(sqrt(2 * area)));
    bool growing = atlas->baked > 0;
    atlas->baked = atlas->places.count = atlas->place_table.uploaded = 0;
    atlas->shelf[0] = atlas->shelf[1] = atlas->shelf[2] = 0;
    // Floats hold the places, and no driver has room for more than they can count.
    bool fits = shelve(atlas, width, 1 << 24);
    int64_t height = fits ? atlas->shelf[2] + (growing ? atlas->shelf[2] / 2 : 0) : INT32_MAX;
    return paged_texture_allocate(device, &atlas->texture, FORMAT_RGBA8, width, height);
}

static tsz_status bake_next(render_context *context, atlas *atlas, byte_array *texels)
{
    const picture_recipe *recipe = &atlas->pictures.items[atlas->baked];
    const pixels *source;
    uint32_t size[2];
    baked_size(recipe->art.size, size);
    TRY(find_source(context, atlas, recipe->art.image, &source));
    TRY(ARRAY_RESERVE(context->owner, texels, (size_t)size[0] * size[1] * 4));
    bake_picture(recipe, source, texels->items);
    int32_t number = (int32_t)atlas->baked++;
    const float *place = atlas->regular ? NULL : atlas->places.items + (size_t)number * RECORD_FLOATS;
    int32_t x = place ? (int32_t)place[0] : (number & ((1 << atlas->slots[2]) - 1)) * atlas->slots[0];
    int32_t y = place ? (int32_t)place[1] : (number >> atlas->slots[2]) * atlas->slots[1];
    paged_texture_write(context->device, &atlas->texture, (cell_box){x, y, x + (int32_t)size[0], y + (int32_t)size[1]},
                        texels->items, 4);
    return TSZ_OK;
}

tsz_status tile_atlas_update(render_context *context, atlas *atlas)
{
    for (size_t i = 0; i < atlas->sources.count; i++) {
        if (atlas->sources.items[i].pixels != image_cache_pixels(context->images, atlas->sources.items[i].image)) {
            forget_sources(atlas);
            atlas->baked = 0;
            atlas->source_revision++;
        }
    }
    if (atlas->baked == atlas->pictures.count) {
        return TSZ_OK;
    }
    TRY(atlas->regular ? make_slots(context->device, atlas) : make_shelves(context->device, atlas));
    TRY(table_texture_update_records(context->device, &atlas->place_table, &atlas->places));
    byte_array texels = {0};
    tsz_status status = TSZ_OK;
    while (status == TSZ_OK && atlas->baked < atlas->pictures.count) {
        status = bake_next(context, atlas, &texels);
    }
    ARRAY_FREE(&texels);
    return status;
}

void tile_atlas_free(gl_device *device, atlas *atlas)
{
    forget_sources(atlas);
    ARRAY_FREE(&atlas->sources);
    hash_map_free(&atlas->source_numbers);
    ARRAY_FREE(&atlas->pictures);
    ARRAY_FREE(&atlas->places);
    paged_texture_delete(device, &atlas->texture);
    table_texture_delete(device, &atlas->place_table);
    *atlas = (struct atlas){0};
}
