#include "render/images.h"

#include "scene/slots.h"

typedef struct cached_image {
    tsz_image handle;
    const pixels *pixels;
    uint64_t revision;
    bool outdated; // `texture` does not hold `pixels`
    gl_texture texture;
    tsz_image host_handle; // the image that the host's texture stands in for
    GLuint host_texture;
    uint32_t host_flags;
} cached_image;

static tsz_status reach_entry(image_cache *cache, owner *owner, uint32_t index, cached_image **entry)
{
    if (index >= cache->entries.count) {
        TRY(ARRAY_RESIZE(owner, &cache->entries, index + 1));
    }
    *entry = &cache->entries.items[index];
    return TSZ_OK;
}

static cached_image *find_entry(const image_cache *cache, tsz_image handle)
{
    uint32_t index = handle_index(cache->slots, handle);
    bool known = handle != 0 && index < cache->entries.count && cache->entries.items[index].handle == handle;
    return known ? &cache->entries.items[index] : NULL;
}

tsz_status image_cache_copy(image_cache *cache, owner *owner, uint32_t index, const image *changed)
{
    cached_image *entry;
    TRY(reach_entry(cache, owner, index, &entry));
    const pixels *before = entry->pixels;
    entry->handle = changed ? changed->object.handle : 0;
    entry->pixels = changed ? memory_retain(changed->pixels) : NULL;
    entry->revision += entry->pixels != before;
    entry->outdated = entry->outdated || entry->pixels != before;
    cache->has_garbage = cache->has_garbage || !changed;
    memory_release(before);
    return TSZ_OK;
}

tsz_status image_cache_substitute(image_cache *cache, owner *owner, tsz_image handle, GLuint texture, uint32_t flags)
{
    cached_image *entry;
    TRY(reach_entry(cache, owner, handle_index(cache->slots, handle), &entry));
    entry->host_handle = texture != 0 ? handle : 0;
    entry->host_texture = texture;
    entry->host_flags = flags;
    return TSZ_OK;
}

const pixels *image_cache_pixels(const image_cache *cache, tsz_image handle)
{
    const cached_image *entry = find_entry(cache, handle);
    return entry ? entry->pixels : NULL;
}

bool image_cache_revision(const image_cache *cache, tsz_image handle, uint64_t *revision)
{
    const cached_image *entry = find_entry(cache, handle);
    *revision = entry ? entry->revision : 0;
    return !entry || entry->host_handle != handle;
}

// Halves premultiplied texels in place. Ties round up and down in turn, which keeps the mean.
static void halve(uint8_t *texels, uint32_t *width, uint32_t *height)
{
    const uint32_t columns = *width;
    const uint32_t rows = *height;
    const size_t stride = (size_t)columns * 4;
    const size_t right = columns > 1 ? 4 : 0;
    const size_t below = rows > 1 ? stride : 0;
    *width = columns > 1 ? columns / 2 : 1;
    *height = rows > 1 ? rows / 2 : 1;
    uint8_t *target = texels;
    for (size_t y = 0; y < *height; y++) {
        for (size_t x = 0; x < *width; x++) {
            const uint8_t *first = texels + 2 * y * stride + 2 * x * 4;
            for (const uint8_t *at = first; at < first + 4; at++) {
                *target++ = (uint8_t)((at[0] + at[right] + at[below] + at[below + right] + 1 + (x + y) % 2) / 4);
            }
        }
    }
}

// A driver stretches an odd side where halve drops its last texel, so the two agree only on sides that stay even.
static bool halves_to_a_few_texels(int32_t side)
{
    return side <= 3 * (int64_t)(side & -side);
}

static bool needs_own_mipmaps(const gl_device *device, const gl_texture *texture)
{
    return device->is_mesa_software && halves_to_a_few_texels(texture->width) &&
           halves_to_a_few_texels(texture->height);
}

void write_texture_layer(gl_device *device, const gl_texture *texture, int32_t layer, uint8_t *texels)
{
    uint32_t width = (uint32_t)texture->width;
    uint32_t height = (uint32_t)texture->height;
    const int32_t levels = needs_own_mipmaps(device, texture) ? texture->levels : 1;
    for (int32_t level = 0; level < levels; level++) {
        if (level > 0) {
            halve(texels, &width, &height);
        }
        const gl_region region = {.width = (int32_t)width, .height = (int32_t)height, .layer = layer, .level = level};
        gl_texture_write(device, texture, region, texels, 0);
    }
}

void finish_texture(gl_device *device, const gl_texture *texture)
{
    if (!needs_own_mipmaps(device, texture)) {
        gl_texture_make_mipmaps(device, texture);
    }
}

// An image that is too large for the driver is shown at the largest size that fits.
static tsz_status upload(gl_device *device, const pixels *source, gl_texture *texture)
{
    uint32_t width = source->width;
    uint32_t height = source->height;
    uint8_t *texels = memory_uninitialized(device->owner, (size_t)width * height, 4);
    if (!texels) {
        return TSZ_OUT_OF_MEMORY;
    }
    pixels_premultiply(source->rgba, texels, (size_t)width * height);
    while ((width > height ? width : height) > (uint32_t)device->max_texture_size) {
        halve(texels, &width, &height);
    }
    int32_t levels = 1;
    while ((width | height) >> levels != 0) {
        levels++;
    }
    tsz_status status = TSZ_OK;
    if (texture->width != (int32_t)width || texture->height != (int32_t)height) {
        status = gl_texture_allocate(device, texture, FORMAT_RGBA8, (int32_t)width, (int32_t)height, 0, levels);
    }
    if (status == TSZ_OK) {
        write_texture_layer(device, texture, 0, texels);
        finish_texture(device, texture);
    }
    memory_release(texels);
    return status;
}

static tsz_status bind_white(image_cache *cache, uint32_t unit, uint32_t sampler)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    if (cache->white.name == 0) {
        TRY(gl_texture_allocate(cache->device, &cache->white, FORMAT_RGBA8, 1, 1, 0, 1));
        gl_texture_write(cache->device, &cache->white, (gl_region){.width = 1, .height = 1}, white, 0);
    }
    gl_texture_bind(cache->device, unit, &cache->white, sampler);
    return TSZ_OK;
}

static uint32_t without_mipmaps(uint32_t sampler)
{
    uint32_t filter = sampler % SAMPLER_REPEAT;
    bool smooth = filter != SAMPLER_NEAREST && filter != SAMPLER_NEAREST_MIPMAPS;
    return sampler - filter + (smooth ? SAMPLER_LINEAR : SAMPLER_NEAREST);
}

tsz_status image_cache_bind(image_cache *cache, tsz_image handle, uint32_t unit, uint32_t sampler, int32_t *flags)
{
    cached_image *entry = find_entry(cache, handle);
    *flags = TSZ_TEXTURE_PREMULTIPLIED;
    if (!entry) {
        return bind_white(cache, unit, sampler);
    }
    if (entry->host_handle == handle) {
        if (!cache->device->gl.IsTexture(entry->host_texture)) {
            return FAIL(cache->device->owner, TSZ_GL_ERROR, "texture %u, which is bound to image %u, does not exist",
                        entry->host_texture, handle);
        }
        if (entry->host_texture == cache->targets[0] || entry->host_texture == cache->targets[1]) {
            return FAIL(cache->device->owner, TSZ_BAD_ARGUMENT,
                        "texture %u, which is bound to image %u, cannot be read while the view draws into it",
                        entry->host_texture, handle);
        }
        const gl_texture borrowed = {.name = entry->host_texture, .target = GL_TEXTURE_2D};
        *flags = (int32_t)entry->host_flags;
        gl_texture_bind(cache->device, unit, &borrowed,
                        entry->host_flags & TSZ_TEXTURE_MIPMAPS ? sampler : without_mipmaps(sampler));
        return TSZ_OK;
    }
    if (entry->outdated) {
        TRY(upload(cache->device, entry->pixels, &entry->texture));
        entry->outdated = false;
    }
    gl_texture_bind(cache->device, unit, &entry->texture, sampler);
    return TSZ_OK;
}

void image_cache_collect(image_cache *cache)
{
    for (size_t i = 0; i < cache->entries.count && cache->has_garbage; i++) {
        if (!cache->entries.items[i].pixels) {
            gl_texture_delete(cache->device, &cache->entries.items[i].texture);
        }
    }
    cache->has_garbage = false;
}

void image_cache_free(image_cache *cache)
{
    for (size_t i = 0; i < cache->entries.count; i++) {
        gl_texture_delete(cache->device, &cache->entries.items[i].texture);
        memory_release(cache->entries.items[i].pixels);
    }
    gl_texture_delete(cache->device, &cache->white);
    ARRAY_FREE(&cache->entries);
}
