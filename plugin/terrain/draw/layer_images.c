#include "terrain/draw/layer_images.h"

#include <math.h>
#include <string.h>

#include "base/hash_map.h"

// Every GL has textures of this size.
enum { LARGEST_SLICE = 2048 };
enum { FLAT = 128 };

static void make_room(layer_layout *layout, const pixels *image)
{
    if (image) {
        layout->width = (int32_t)fmin(fmax(layout->width, image->width), LARGEST_SLICE);
        layout->height = (int32_t)fmin(fmax(layout->height, image->height), LARGEST_SLICE);
    }
}

static bool is_too_large(const pixels *image)
{
    return image->width > LARGEST_SLICE || image->height > LARGEST_SLICE;
}

static bool has_relief(const tsz_terrain_layer *layer)
{
    return layer->normal_map || layer->height_map || (layer->image && layer->macro_variation > 0);
}

// Gives a layer its slices, or those of an earlier one with the same images.
static void place_layer(const image_cache *cache, const tsz_terrain_layer *layer, uint32_t index, layer_layout *layout)
{
    uint64_t source[7] = {layer->image, layer->normal_map, layer->height_map, has_relief(layer)};
    bool is_hosts = !image_cache_revision(cache, layer->image, &source[4]);
    image_cache_revision(cache, layer->normal_map, &source[5]);
    image_cache_revision(cache, layer->height_map, &source[6]);
    const pixels *image = image_cache_pixels(cache, layer->image);
    bool is_small =
        image && !has_relief(layer) && 4.0 * image->width * image->height < (double)layout->width * layout->height;
    bool is_own = image && (is_hosts || is_small || is_too_large(image));
    layout->own_images |= (uint32_t)is_own << index;
    layout->has_host_images |= is_hosts;

    layer_slices *slices = &layout->slices[index];
    slices->source = hash_bytes(0, source, sizeof source);
    for (const layer_slices *earlier = layout->slices; earlier < slices; earlier++) {
        if (earlier->source == slices->source) {
            *slices = *earlier;
            return;
        }
    }
    slices->color = image && !is_own ? layout->slice_count++ : NO_SLICE;
    slices->relief = has_relief(layer) ? layout->slice_count++ : NO_SLICE;
}

layer_layout layer_images_plan(const image_cache *cache, const terrain_layers *layers)
{
    layer_layout layout = {0};
    for (const tsz_terrain_layer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        const pixels *image = image_cache_pixels(cache, layer->image);
        make_room(&layout, image && (has_relief(layer) || !is_too_large(image)) ? image : NULL);
        make_room(&layout, image_cache_pixels(cache, layer->normal_map));
        make_room(&layout, image_cache_pixels(cache, layer->height_map));
    }
    for (uint32_t i = 0; i < layers->count; i++) {
        place_layer(cache, &layers->items[i], i, &layout);
    }
    return layout;
}

// Where a row or a column of a slice lies between two of an image that repeats.
typedef struct tap {
    uint32_t at[2];
    float blend;
} tap;

static tap find_tap(int32_t index, int32_t count, uint32_t source_count)
{
    float at = ((float)index + 0.5f) * (float)source_count / (float)count - 0.5f + (float)source_count;
    return (tap){{(uint32_t)at % source_count, ((uint32_t)at + 1) % source_count}, at - floorf(at)};
}

static inline uint8_t over_white(const uint8_t *texel, int channel)
{
    return (uint8_t)(255 - ((255 - texel[channel]) * texel[3] + 127) / 255);
}

// Lays an image over white, and writes its first `channels` at the slice's size, four bytes apart.
static void resample(const pixels *image, const layer_layout *layout, int channels, uint8_t *target)
{
    if (image->width == (uint32_t)layout->width && image->height == (uint32_t)layout->height) {
        for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
            for (int channel = 0; channel < channels; channel++) {
                target[4 * i + channel] = over_white(image->rgba + 4 * i, channel);
            }
        }
        return;
    }
    for (int32_t y = 0; y < layout->height; y++) {
        tap row = find_tap(y, layout->height, image->height);
        for (int32_t x = 0; x < layout->width; x++, target += 4) {
            tap column = find_tap(x, layout->width, image->width);
            float sums[3] = {0};
            for (int i = 0; i < 4; i++) {
                const uint8_t *texel = image->rgba + 4 * ((size_t)row.at[i / 2] * image->width + column.at[i % 2]);
                float weight = (i / 2 ? row.blend : 1 - row.blend) * (i % 2 ? column.blend : 1 - column.blend);
                for (int channel = 0; channel < channels; channel++) {
                    sums[channel] += weight * (float)over_white(texel, channel);
                }
            }
            for (int channel = 0; channel < channels; channel++) {
                target[channel] = (uint8_t)(sums[channel] + 0.5f);
            }
        }
    }
}

static inline uint32_t brightness(const uint8_t *texel)
{
    return 2u * texel[0] + 5u * texel[1] + texel[2];
}

// Turns a colour slice into a relief slice that is flat but for the brightness.
static void keep_brightness(uint8_t *texels, size_t count)
{
    uint64_t sum = 1;
    for (size_t i = 0; i < count; i++) {
        sum += brightness(texels + 4 * i);
    }
    float scale = FLAT * (float)count / (float)sum;
    for (uint8_t *texel = texels; texel < texels + 4 * count; texel += 4) {
        float relative = scale * (float)brightness(texel) + 0.5f;
        texel[2] = relative < 255 ? (uint8_t)relative : 255;
        texel[0] = texel[1] = texel[3] = FLAT;
    }
}

static void fill_with_colors(const pixels *image, const layer_layout *layout, uint8_t *texels)
{
    memset(texels, 255, 4 * (size_t)layout->width * (size_t)layout->height);
    if (image) {
        resample(image, layout, 3, texels);
    }
}

static void write_layer(const image_cache *cache, const tsz_terrain_layer *layer, const layer_layout *layout,
                        layer_slices slices, const gl_texture *texture, uint8_t *texels)
{
    const pixels *image = image_cache_pixels(cache, layer->image);
    const pixels *normals = image_cache_pixels(cache, layer->normal_map);
    const pixels *heights = image_cache_pixels(cache, layer->height_map);
    if (slices.color != NO_SLICE) {
        fill_with_colors(image, layout, texels);
        write_texture_layer(cache->device, texture, slices.color, texels);
    }
    if (slices.relief == NO_SLICE) {
        return;
    }
    fill_with_colors(image, layout, texels);
    keep_brightness(texels, (size_t)layout->width * (size_t)layout->height);
    if (normals) {
        resample(normals, layout, 2, texels);
    }
    if (heights) {
        resample(heights, layout, 1, texels + 3);
    }
    write_texture_layer(cache->device, texture, slices.relief, texels);
}

static tsz_status fit(gl_device *device, const layer_layout *layout, layer_images *images)
{
    gl_texture *texture = &images->texture;
    if (texture->width == layout->width && texture->height == layout->height &&
        texture->layers == layout->slice_count) {
        return TSZ_OK;
    }
    memset(images->written, 0, sizeof images->written);
    int32_t levels = 1;
    while ((layout->width | layout->height) >> levels != 0) {
        levels++;
    }
    return gl_texture_allocate(device, texture, FORMAT_RGBA8, layout->width, layout->height, layout->slice_count,
                               levels);
}

tsz_status layer_images_upload(const image_cache *cache, const terrain_layers *layers, const layer_layout *layout,
                               layer_images *images)
{
    if (layout->slice_count == 0) {
        gl_texture_delete(cache->device, &images->texture);
        return TSZ_OK;
    }
    TRY(fit(cache->device, layout, images));
    if (memcmp(images->written, layout->slices, sizeof images->written) == 0) {
        return TSZ_OK;
    }
    uint8_t *texels = memory_uninitialized(cache->device->owner, (size_t)layout->width * (size_t)layout->height, 4);
    if (!texels) {
        return TSZ_OUT_OF_MEMORY;
    }
    int32_t last = NO_SLICE;
    for (uint32_t i = 0; i < layers->count; i++) {
        const layer_slices *slices = &layout->slices[i];
        bool is_new = slices->color > last || slices->relief > last;
        last = is_new ? (slices->relief != NO_SLICE ? slices->relief : slices->color) : last;
        if (is_new && memcmp(&images->written[i], slices, sizeof *slices) != 0) {
            write_layer(cache, &layers->items[i], layout, *slices, &images->texture, texels);
        }
    }
    memory_release(texels);
    memcpy(images->written, layout->slices, sizeof images->written);
    finish_texture(cache->device, &images->texture);
    return TSZ_OK;
}
