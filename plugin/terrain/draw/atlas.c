#include "terrain/draw/atlas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "terrain/model/horizon.h"

// Small layers waste little in the last one. 256 layers, which every GL has, then hold a large view.
enum { USUAL_LAYER_SIDE = 512, LARGEST_LAYER_SIDE = 4096, SHRINK_FACTOR = 4 };

static void free_slot(chunk_atlas *atlas, uint32_t index)
{
    atlas_slot *entry = &atlas->slots.items[index];
    for (int side = 0; side < CHUNK_SIDES; side++) {
        if (entry->beside[side]) {
            atlas->slots.items[entry->beside[side] - 1].beside[(side + 2) % CHUNK_SIDES] = 0;
        }
    }
    *entry = (atlas_slot){0};
    atlas->free_slots.items[atlas->free_slots.count++] = index;
}

static void take_slot(chunk_atlas *atlas, chunk_slot *slot)
{
    static const chunk_key steps[CHUNK_SIDES] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    slot->number = slot->number > 0 ? slot->number : atlas->free_slots.items[--atlas->free_slots.count] + 1;
    const terrain_chunk *chunk = slot->block;
    atlas_slot *entry = &atlas->slots.items[slot->number - 1];
    const noise_grid grid = layout_grid(&atlas->layout, slot->key, atlas->layout.resolution, 0);
    *entry = (atlas_slot){.chunk = chunk,
                          .key = slot->key,
                          .lowest = chunk->lowest,
                          .highest = chunk->highest,
                          .upload = ++atlas->uploads,
                          .is_void = height_field_is_void(atlas->field, &grid)};
    for (int side = 0; side < CHUNK_SIDES; side++) {
        chunk_key key = {slot->key.x + steps[side].x, slot->key.z + steps[side].z};
        const chunk_slot *neighbor = chunk_table_find(&atlas->chunks, key);
        if (neighbor && neighbor->number > 0) {
            entry->beside[side] = neighbor->number;
            atlas->slots.items[neighbor->number - 1].beside[(side + 2) % CHUNK_SIDES] = slot->number;
        }
    }
}

static int compare_keys(const void *first, const void *second)
{
    chunk_key a = ((const chunk_slot *)first)->key;
    chunk_key b = ((const chunk_slot *)second)->key;
    return a.z != b.z ? (a.z > b.z) - (a.z < b.z) : (a.x > b.x) - (a.x < b.x);
}

// A chunk's place in the textures shows in how filters round. So chunks are taken in the order of their keys, and not
// in the one in which threads happened to finish them.
static tsz_status add_new_chunks(owner *owner, chunk_atlas *atlas, const chunk_table *loaded)
{
    ARRAY(chunk_slot) added = {0};
    tsz_status status = TSZ_OK;
    for (size_t i = 0; i < loaded->slots.count && status == TSZ_OK; i++) {
        const chunk_slot *source = &loaded->slots.items[i];
        const chunk_slot *known = chunk_table_find(&atlas->chunks, source->key);
        if (!known || known->block != source->block) {
            status = ARRAY_APPEND(owner, &added, source, 1);
        }
    }
    if (added.count > 1) {
        qsort(added.items, added.count, sizeof *added.items, compare_keys);
    }
    for (size_t i = 0; i < added.count && status == TSZ_OK; i++) {
        chunk_table_put(&atlas->chunks, added.items[i].key, memory_retain(added.items[i].block))->dirty = true;
    }
    ARRAY_FREE(&added);
    return status;
}

tsz_status atlas_follow(owner *owner, chunk_atlas *atlas, const height_field *field, uint32_t tier,
                        const chunk_table *loaded)
{
    TRY(chunk_table_reserve(owner, &atlas->chunks, loaded->slots.count));
    atlas->field = field;
    atlas->layout = tier_layout(field, tier);
    atlas->changed = true;
    for (size_t i = atlas->chunks.slots.count; i-- > 0;) {
        chunk_slot *slot = &atlas->chunks.slots.items[i];
        if (!chunk_table_find(loaded, slot->key)) {
            if (slot->number > 0) {
                free_slot(atlas, slot->number - 1);
            }
            chunk_table_remove(&atlas->chunks, slot);
        }
    }
    return add_new_chunks(owner, atlas, loaded);
}

void atlas_locate(const chunk_atlas *atlas, uint32_t index, uint32_t at[3])
{
    at[0] = index % atlas->columns;
    at[1] = index / atlas->columns % atlas->columns;
    at[2] = index / atlas->columns / atlas->columns;
}

static void delete_textures(gl_device *device, chunk_atlas *atlas)
{
    gl_texture_delete(device, &atlas->heights);
    gl_texture_delete(device, &atlas->surfaces);
    gl_texture_delete(device, &atlas->horizons);
    atlas->slots.count = 0;
    atlas->free_slots.count = 0;
    for (size_t i = 0; i < atlas->chunks.slots.count; i++) {
        atlas->chunks.slots.items[i].number = 0;
        atlas->chunks.slots.items[i].dirty = true;
    }
}

static tsz_status allocate(gl_device *device, chunk_atlas *atlas, size_t wanted)
{
    delete_textures(device, atlas);
    int32_t side = (int32_t)atlas->layout.resolution + 1;
    int32_t horizon_side = (int32_t)atlas->layout.horizon_resolution + 1;
    int32_t most_columns = (int32_t)fmin(device->max_texture_size, LARGEST_LAYER_SIDE) / side;
    double for_few_layers = ceil(sqrt((double)wanted / device->max_texture_layers));
    double usual = fmin(floor((double)USUAL_LAYER_SIDE / side), ceil(sqrt((double)wanted)));
    int32_t columns = (int32_t)fmin(fmax(usual, for_few_layers), most_columns);
    size_t per_layer = (size_t)columns * (size_t)columns;
    if (per_layer * (size_t)device->max_texture_layers < atlas->chunks.slots.count) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "a terrain's %zu chunks of resolution %u do not fit this GL's limit on textures",
                    atlas->chunks.slots.count, atlas->layout.resolution);
    }
    int32_t layers = (int32_t)fmin(ceil((double)wanted / (double)per_layer), device->max_texture_layers);
    uint32_t capacity = (uint32_t)per_layer * (uint32_t)layers;

    TRY(ARRAY_RESERVE(device->owner, &atlas->free_slots, capacity));
    TRY(gl_texture_allocate(device, &atlas->heights, FORMAT_R32F, columns * side, columns * side, layers, 1));
    TRY(gl_texture_allocate(device, &atlas->surfaces, FORMAT_RGBA8, columns * side, columns * side, layers, 1));
    TRY(gl_texture_allocate(device, &atlas->horizons, FORMAT_RGBA8, columns * horizon_side, columns * horizon_side,
                            layers, 1));
    TRY(ARRAY_RESIZE(device->owner, &atlas->slots, capacity));
    atlas->columns = (uint32_t)columns;
    for (uint32_t index = capacity; index-- > 0;) {
        atlas->free_slots.items[atlas->free_slots.count++] = index;
    }
    return TSZ_OK;
}

static tsz_status fit(gl_device *device, chunk_atlas *atlas)
{
    size_t count = atlas->chunks.slots.count;
    size_t wanted = count > atlas->expected ? count + count / 2 : atlas->expected;
    bool same_shape = (uint32_t)atlas->heights.width == atlas->columns * (atlas->layout.resolution + 1) &&
                      (uint32_t)atlas->horizons.width == atlas->columns * (atlas->layout.horizon_resolution + 1);
    if (same_shape && count <= atlas->slots.count && atlas->slots.count <= SHRINK_FACTOR * wanted) {
        return TSZ_OK;
    }
    return allocate(device, atlas, wanted);
}

static gl_region region_of(const chunk_atlas *atlas, uint32_t index, uint32_t resolution)
{
    uint32_t at[3];
    atlas_locate(atlas, index, at);
    int32_t side = (int32_t)resolution + 1;
    return (gl_region){(int32_t)at[0] * side, (int32_t)at[1] * side, side, side, (int32_t)at[2], 0};
}

tsz_status atlas_upload(gl_device *device, chunk_atlas *atlas)
{
    if (atlas->chunks.slots.count == 0 && atlas->expected == 0 && atlas->slots.count > 0) {
        delete_textures(device, atlas);
    }
    if (atlas->chunks.slots.count == 0 || !atlas->changed) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESERVE(device->owner, &atlas->scratch,
                      horizon_window_size(&atlas->layout) + horizon_grid_size(&atlas->layout)));
    TRY(fit(device, atlas));
    atlas->changed = false;
    atlas->revision++;
    for (size_t i = 0; i < atlas->chunks.slots.count; i++) {
        chunk_slot *slot = &atlas->chunks.slots.items[i];
        if (slot->dirty) {
            const terrain_chunk *chunk = slot->block;
            take_slot(atlas, slot);
            gl_region region = region_of(atlas, slot->number - 1, atlas->layout.resolution);
            gl_texture_write(device, &atlas->heights, region, chunk->heights, 0);
            gl_texture_write(device, &atlas->surfaces, region, chunk->surface, 0);
            slot->dirty = false;
        }
    }
    return TSZ_OK;
}

static bool has_horizons(const atlas_slot *slot, uint32_t first, uint32_t count)
{
    bool has_all = true;
    for (uint32_t i = first; i < first + count; i++) {
        has_all &= slot->horizon_directions[i % HORIZON_CHANNELS] == i % HORIZON_DIRECTIONS + 1;
    }
    return has_all;
}

// Gives a chunk those of `count` directions in a row, in place of all that it had.
static void find_horizons(gl_device *device, chunk_atlas *atlas, uint32_t index, uint32_t first, uint32_t count)
{
    atlas_slot *slot = &atlas->slots.items[index];
    uint32_t directions[HORIZON_CHANNELS];
    for (uint32_t i = 0; i < count; i++) {
        directions[i] = (first + i) % HORIZON_DIRECTIONS;
    }
    horizon_window window =
        horizon_open_window(atlas->field, &atlas->layout, slot->key, directions, count, atlas->scratch.items);
    float *sines = atlas->scratch.items + horizon_window_size(&atlas->layout);
    gl_region region = region_of(atlas, index, atlas->layout.horizon_resolution);
    size_t points = (size_t)region.width * (size_t)region.height;
    uint8_t texels[(HORIZON_RESOLUTION_LIMIT + 1) * (HORIZON_RESOLUTION_LIMIT + 1)][HORIZON_CHANNELS];
    memset(texels, 0, points * sizeof *texels);
    memset(slot->horizon_directions, 0, sizeof slot->horizon_directions);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t channel = directions[i] % HORIZON_CHANNELS;
        uint8_t highest = 0;
        horizon_march(&window, directions[i], sines);
        for (size_t k = 0; k < points; k++) {
            texels[k][channel] = (uint8_t)(255 * sines[k] + 0.5f);
            highest = texels[k][channel] > highest ? texels[k][channel] : highest;
        }
        slot->horizon_directions[channel] = (uint8_t)(directions[i] + 1);
        slot->highest_horizons[channel] = highest;
    }
    gl_texture_write(device, &atlas->horizons, region, texels, 0);
}

void atlas_update_horizons(gl_device *device, chunk_atlas *atlas, uint32_t index, uint32_t direction)
{
    if (!has_horizons(&atlas->slots.items[index], direction, 2)) {
        find_horizons(device, atlas, index, direction, 2);
    }
}

void atlas_follow_sun(gl_device *device, chunk_atlas *atlas, double sun, const uint8_t *is_in_view)
{
    double turn = remainder(sun - atlas->sun, HORIZON_DIRECTIONS);
    atlas->sun = sun;
    // All have theirs before the sun has gone half the way to the next direction. A faster sun gains nothing by it.
    double share = 2 * fabs(turn);
    if (share == 0 || share > 1) {
        return;
    }
    size_t in_view = 0;
    for (size_t i = 0; i < atlas->slots.count; i++) {
        in_view += is_in_view[i];
    }
    size_t allowed = (size_t)ceil(share * (double)in_view);
    uint32_t direction = (uint32_t)sun;
    uint32_t first = turn > 0 ? direction : direction + HORIZON_DIRECTIONS - 1;
    for (uint32_t i = 0; i < atlas->slots.count && allowed > 0; i++) {
        const atlas_slot *slot = &atlas->slots.items[i];
        if (is_in_view[i] && has_horizons(slot, direction, 2) && !has_horizons(slot, first, 3)) {
            find_horizons(device, atlas, i, first, 3);
            allowed--;
        }
    }
}

void atlas_free(gl_device *device, chunk_atlas *atlas)
{
    delete_textures(device, atlas);
    ground_maps_free(device, &atlas->maps);
    chunk_table_free(&atlas->chunks);
    ARRAY_FREE(&atlas->scratch);
    ARRAY_FREE(&atlas->slots);
    ARRAY_FREE(&atlas->free_slots);
}
