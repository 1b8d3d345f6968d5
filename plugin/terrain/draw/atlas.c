#include "terrain/draw/atlas.h"

#include <math.h>

// Small layers waste little in the last one. 256 layers, which every GL has, then hold a large view.
enum { USUAL_LAYER_SIDE = 512, LARGEST_LAYER_SIDE = 4096, SHRINK_FACTOR = 4 };

static void free_slot(chunk_atlas *atlas, uint32_t index)
{
    atlas_slot *place = &atlas->slots.items[index];
    for (int side = 0; side < CHUNK_SIDES; side++) {
        if (place->beside[side]) {
            atlas->slots.items[place->beside[side] - 1].beside[(side + 2) % CHUNK_SIDES] = 0;
        }
    }
    *place = (atlas_slot){0};
    atlas->free_slots.items[atlas->free_slots.count++] = index;
}

static void take_slot(chunk_atlas *atlas, chunk_slot *slot)
{
    static const chunk_key steps[CHUNK_SIDES] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    slot->number = slot->number > 0 ? slot->number : atlas->free_slots.items[--atlas->free_slots.count] + 1;
    const terrain_chunk *chunk = slot->block;
    atlas_slot *place = &atlas->slots.items[slot->number - 1];
    *place = (atlas_slot){.chunk = chunk, .key = slot->key, .lowest = chunk->lowest, .highest = chunk->highest};
    for (int side = 0; side < CHUNK_SIDES; side++) {
        chunk_key key = {slot->key.x + steps[side].x, slot->key.z + steps[side].z};
        const chunk_slot *neighbor = chunk_table_find(&atlas->chunks, key);
        if (neighbor && neighbor->number > 0) {
            place->beside[side] = neighbor->number;
            atlas->slots.items[neighbor->number - 1].beside[(side + 2) % CHUNK_SIDES] = slot->number;
        }
    }
}

tsz_status atlas_follow(owner *owner, chunk_atlas *atlas, const height_field *field, const chunk_table *loaded)
{
    TRY(chunk_table_reserve(owner, &atlas->chunks, loaded->slots.count));
    atlas->changed = true;
    atlas->resolution = field->resolution;
    atlas->light_resolution = field->light_resolution;
    for (size_t i = atlas->chunks.slots.count; i-- > 0;) {
        chunk_slot *slot = &atlas->chunks.slots.items[i];
        if (!chunk_table_find(loaded, slot->key)) {
            if (slot->number > 0) {
                free_slot(atlas, slot->number - 1);
            }
            chunk_table_remove(&atlas->chunks, slot);
        }
    }
    for (size_t i = 0; i < loaded->slots.count; i++) {
        const chunk_slot *source = &loaded->slots.items[i];
        const chunk_slot *known = source->block ? chunk_table_find(&atlas->chunks, source->key) : NULL;
        if (source->block && (!known || known->block != source->block)) {
            chunk_table_put(&atlas->chunks, source->key, memory_retain(source->block))->dirty = true;
        }
    }
    return TSZ_OK;
}

void atlas_locate(const chunk_atlas *atlas, uint32_t index, uint32_t place[3])
{
    place[0] = index % atlas->columns;
    place[1] = index / atlas->columns % atlas->columns;
    place[2] = index / atlas->columns / atlas->columns;
}

static void delete_textures(gl_device *device, chunk_atlas *atlas)
{
    gl_texture_delete(device, &atlas->heights);
    gl_texture_delete(device, &atlas->surfaces);
    gl_texture_delete(device, &atlas->lights);
    atlas->slots.count = 0;
    atlas->free_slots.count = 0;
    for (size_t i = 0; i < atlas->chunks.slots.count; i++) {
        atlas->chunks.slots.items[i].number = 0;
        atlas->chunks.slots.items[i].dirty = atlas->chunks.slots.items[i].block != NULL;
    }
}

static tsz_status allocate(gl_device *device, chunk_atlas *atlas, size_t wanted)
{
    delete_textures(device, atlas);
    int32_t side = (int32_t)atlas->resolution + 1;
    int32_t light_side = (int32_t)atlas->light_resolution + 1;
    int32_t most_columns = (int32_t)fmin(device->max_texture_size, LARGEST_LAYER_SIDE) / side;
    double for_few_layers = ceil(sqrt((double)wanted / device->max_texture_layers));
    double usual = fmin(floor((double)USUAL_LAYER_SIDE / side), ceil(sqrt((double)wanted)));
    int32_t columns = (int32_t)fmin(fmax(usual, for_few_layers), most_columns);
    size_t per_layer = (size_t)columns * (size_t)columns;
    if (per_layer * (size_t)device->max_texture_layers < atlas->chunks.slots.count) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "a terrain's %zu chunks of resolution %u do not fit this GL's limit on textures",
                    atlas->chunks.slots.count, atlas->resolution);
    }
    int32_t layers = (int32_t)fmin(ceil((double)wanted / (double)per_layer), device->max_texture_layers);
    uint32_t capacity = (uint32_t)per_layer * (uint32_t)layers;

    TRY(ARRAY_RESERVE(device->owner, &atlas->free_slots, capacity));
    TRY(gl_texture_allocate(device, &atlas->heights, FORMAT_R32F, columns * side, columns * side, layers, 1));
    TRY(gl_texture_allocate(device, &atlas->surfaces, FORMAT_RGBA8, columns * side, columns * side, layers, 1));
    TRY(gl_texture_allocate(device, &atlas->lights, FORMAT_RGBA8, columns * light_side, columns * light_side, layers,
                            1));
    TRY(ARRAY_RESIZE(device->owner, &atlas->slots, capacity));
    atlas->columns = (uint32_t)columns;
    for (uint32_t place = capacity; place-- > 0;) {
        atlas->free_slots.items[atlas->free_slots.count++] = place;
    }
    return TSZ_OK;
}

static tsz_status fit(gl_device *device, chunk_atlas *atlas)
{
    size_t count = atlas->chunks.slots.count;
    size_t wanted = count > atlas->expected ? count + count / 2 : atlas->expected;
    bool same_shape = (uint32_t)atlas->heights.width == atlas->columns * (atlas->resolution + 1) &&
                      (uint32_t)atlas->lights.width == atlas->columns * (atlas->light_resolution + 1);
    if (same_shape && count <= atlas->slots.count && atlas->slots.count <= SHRINK_FACTOR * wanted) {
        return TSZ_OK;
    }
    return allocate(device, atlas, wanted);
}

static gl_region region_of(const chunk_atlas *atlas, const chunk_slot *slot, uint32_t resolution)
{
    uint32_t place[3];
    atlas_locate(atlas, slot->number - 1, place);
    int32_t side = (int32_t)resolution + 1;
    return (gl_region){(int32_t)place[0] * side, (int32_t)place[1] * side, side, side, (int32_t)place[2], 0};
}

static void upload_light(gl_device *device, const chunk_atlas *atlas, const chunk_slot *slot)
{
    uint8_t texels[(LIGHT_RESOLUTION_LIMIT + 1) * (LIGHT_RESOLUTION_LIMIT + 1)][4];
    const light_sample *samples = ((const terrain_chunk *)slot->block)->light;
    gl_region region = region_of(atlas, slot, atlas->light_resolution);
    for (int32_t i = 0; i < region.width * region.height; i++) {
        texels[i][0] = samples[i].horizons[atlas->horizon];
        texels[i][1] = samples[i].horizons[(atlas->horizon + 1) % HORIZON_DIRECTIONS];
        texels[i][2] = samples[i].openness;
        texels[i][3] = samples[i].variation;
    }
    gl_texture_write(device, &atlas->lights, region, texels, 0);
}

tsz_status atlas_upload(gl_device *device, chunk_atlas *atlas, uint32_t horizon)
{
    bool turned = horizon != atlas->horizon;
    if (atlas->chunks.slots.count == 0 || (!atlas->changed && !turned)) {
        return TSZ_OK;
    }
    TRY(fit(device, atlas));
    atlas->horizon = horizon;
    atlas->changed = false;
    atlas->revision++;
    for (size_t i = 0; i < atlas->chunks.slots.count; i++) {
        chunk_slot *slot = &atlas->chunks.slots.items[i];
        const terrain_chunk *chunk = slot->block;
        if (chunk && slot->dirty) {
            take_slot(atlas, slot);
            gl_region region = region_of(atlas, slot, atlas->resolution);
            gl_texture_write(device, &atlas->heights, region, chunk->heights, 0);
            gl_texture_write(device, &atlas->surfaces, region, chunk->surface, 0);
        }
        if (chunk && (slot->dirty || turned)) {
            upload_light(device, atlas, slot);
        }
        slot->dirty = false;
    }
    return TSZ_OK;
}

void atlas_free(gl_device *device, chunk_atlas *atlas)
{
    delete_textures(device, atlas);
    chunk_table_free(&atlas->chunks);
    ARRAY_FREE(&atlas->slots);
    ARRAY_FREE(&atlas->free_slots);
}
