#include "terrain/draw/ground_maps.h"

#include <math.h>
#include <string.h>

#include "terrain/draw/atlas.h"

// Layers are small, since each tier has its own and most hold few pages.
enum { USUAL_SIDE = 4 * (64 + 1), PAGE_LAYERS = 3, PAGE_LIMIT = UINT16_MAX };
// The climate's finest octave then has five cells to a wavelength, unless a chunk is too large for that.
enum { CLIMATE_CELLS_PER_WAVELENGTH = 40, CLIMATE_CELL_LIMIT = 32 };

static noise_grid slot_grid(const chunk_atlas *atlas, uint32_t index)
{
    return layout_grid(&atlas->layout, atlas->slots.items[index].key, atlas->layout.resolution, 0);
}

// Frees the pages of chunks that have gone or changed, and counts those that new chunks may need.
static size_t release_pages(ground_maps *maps, const chunk_atlas *atlas)
{
    size_t needed = 0;
    for (uint32_t i = 0; i < atlas->slots.count; i++) {
        mapped_slot *slot = &maps->slots.items[i];
        if (slot->upload == atlas->slots.items[i].upload) {
            continue;
        }
        if (slot->page) {
            maps->free_pages.items[maps->free_pages.count++] = slot->page;
        }
        *slot = (mapped_slot){0};
        noise_grid grid = slot_grid(atlas, i);
        needed += atlas->slots.items[i].chunk &&
                  (height_field_has_paint(atlas->field, &grid) || height_field_has_holes(atlas->field, &grid));
    }
    return needed;
}

static uint32_t layers_for(size_t squares, uint32_t columns)
{
    return (uint32_t)ceil((double)squares / columns / columns);
}

static tsz_status allocate(gl_device *device, ground_maps *maps, size_t pages)
{
    maps->free_pages.count = maps->page_capacity = 0;
    uint32_t side = pages > 0 && maps->resolution >= USUAL_SIDE ? maps->resolution + 1 : USUAL_SIDE;
    uint32_t layers;
    for (;; side *= 2) {
        maps->tile_columns = side / (maps->climate_cells + 1);
        maps->page_columns = pages > 0 ? side / (maps->resolution + 1) : 1;
        maps->first_page_layer = layers_for(maps->slots.count, maps->tile_columns);
        layers = maps->first_page_layer + PAGE_LAYERS * layers_for(pages, maps->page_columns);
        if (layers <= (uint32_t)device->max_texture_layers || side > (uint32_t)device->max_texture_size) {
            break;
        }
    }
    size_t capacity = (size_t)layers_for(pages, maps->page_columns) * maps->page_columns * maps->page_columns;
    capacity = capacity < PAGE_LIMIT ? capacity : PAGE_LIMIT;
    gl_texture_delete(device, &maps->texture);
    TRY(ARRAY_RESERVE(device->owner, &maps->free_pages, capacity));
    TRY(gl_texture_allocate(device, &maps->texture, FORMAT_RGBA8, (int32_t)side, (int32_t)side, (int32_t)layers, 1));
    for (maps->page_capacity = (uint32_t)capacity; capacity > 0; capacity--) {
        maps->free_pages.items[maps->free_pages.count++] = (uint32_t)capacity;
    }
    return TSZ_OK;
}

// As find_square in shaders/terrain/ground_maps.glsl.
static gl_region find_square(uint32_t number, uint32_t columns, uint32_t side)
{
    return (gl_region){(int32_t)(number % columns * side),
                       (int32_t)(number / columns % columns * side),
                       (int32_t)side,
                       (int32_t)side,
                       (int32_t)(number / columns / columns),
                       0};
}

// `scratch` has room for a paint_texel, four bytes and one more for each vertex.
static void write_page(gl_device *device, ground_maps *maps, const chunk_atlas *atlas, uint32_t index, uint8_t *scratch)
{
    const noise_grid grid = slot_grid(atlas, index);
    const height_field *field = atlas->field;
    if (!height_field_has_paint(field, &grid) && !height_field_has_holes(field, &grid)) {
        return;
    }
    size_t count = (size_t)grid.count[0] * grid.count[1];
    paint_texel *paint = (paint_texel *)scratch;
    uint8_t *texels = scratch + count * sizeof *paint;
    uint8_t *holes = texels + 4 * count;
    mapped_slot *slot = &maps->slots.items[index];
    slot->has_holes = height_field_fill_holes(field, &grid, holes, grid.count[0]);
    if (!height_field_fill_paint(field, &grid, paint, grid.count[0]) && !slot->has_holes) {
        return;
    }
    slot->page = maps->free_pages.items[--maps->free_pages.count];
    gl_region region = find_square(slot->page - 1, maps->page_columns, grid.count[0]);
    region.layer = (int32_t)maps->first_page_layer + PAGE_LAYERS * region.layer;
    for (size_t layer = 0; layer < PAGE_LAYERS; layer++, region.layer++) {
        for (size_t i = 0; i < count; i++) {
            const uint8_t hole[4] = {holes[i] ? 255 : 0};
            memcpy(texels + 4 * i, layer < 2 ? paint[i].weights + 4 * layer : hole, 4);
        }
        gl_texture_write(device, &maps->texture, region, texels, 0);
    }
}

static void write_tile(gl_device *device, const ground_maps *maps, const chunk_atlas *atlas, uint32_t index,
                       const tsz_terrain_desc *desc)
{
    uint8_t texels[(CLIMATE_CELL_LIMIT + 1) * (CLIMATE_CELL_LIMIT + 1)][4];
    const chunk_key key = atlas->slots.items[index].key;
    const double size = slot_grid(atlas, index).length;
    const uint32_t page = maps->slots.items[index].page;
    const uint32_t cells = maps->climate_cells;
    uint8_t(*texel)[4] = texels;
    for (uint32_t z = 0; z <= cells; z++) {
        for (uint32_t x = 0; x <= cells; x++, texel++) {
            climate here = climate_at(desc, ((double)key.x + (double)x / cells) * size,
                                      ((double)key.z + (double)z / cells) * size);
            const uint8_t bytes[4] = {(uint8_t)(255 * here.moisture + 0.5f), (uint8_t)(255 * here.temperature + 0.5f),
                                      (uint8_t)page, (uint8_t)(page >> 8)};
            memcpy(*texel, bytes, sizeof bytes);
        }
    }
    gl_texture_write(device, &maps->texture, find_square(index, maps->tile_columns, cells + 1), texels, 0);
}

static tsz_status make_room(gl_device *device, ground_maps *maps, const chunk_atlas *atlas,
                            const tsz_terrain_desc *desc)
{
    const noise_grid grid = slot_grid(atlas, 0);
    if (maps->slots.count != atlas->slots.count || maps->resolution != grid.divisions ||
        maps->chunk_size != grid.length || maps->climate_wavelength != desc->climate_wavelength) {
        ground_maps_free(device, maps);
        TRY(ARRAY_RESIZE(device->owner, &maps->slots, atlas->slots.count));
        maps->resolution = grid.divisions;
        maps->chunk_size = grid.length;
        maps->climate_wavelength = desc->climate_wavelength;
        double cells =
            desc->climate_wavelength > 0 ? CLIMATE_CELLS_PER_WAVELENGTH * grid.length / desc->climate_wavelength : 1;
        maps->climate_cells = (uint32_t)fmin(ceil(cells), CLIMATE_CELL_LIMIT);
    }
    size_t needed = release_pages(maps, atlas);
    if (maps->texture.name && needed <= maps->free_pages.count) {
        return TSZ_OK;
    }
    // Every slot is written again.
    memset(maps->slots.items, 0, maps->slots.count * sizeof *maps->slots.items);
    needed = release_pages(maps, atlas);
    if (needed > PAGE_LIMIT) {
        gl_texture_delete(device, &maps->texture);
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "%zu loaded chunks have paint or holes, which is more than the limit of %d; raise chunk_size",
                    needed, PAGE_LIMIT);
    }
    return allocate(device, maps, needed + needed / 2);
}

tsz_status ground_maps_update(gl_device *device, ground_maps *maps, const chunk_atlas *atlas,
                              const tsz_terrain_desc *desc)
{
    if (atlas->slots.count == 0 || (maps->texture.name && maps->atlas_revision == atlas->revision &&
                                    maps->climate_wavelength == desc->climate_wavelength)) {
        return TSZ_OK;
    }
    TRY(make_room(device, maps, atlas, desc));
    size_t vertices = maps->page_capacity > 0 ? (size_t)(maps->resolution + 1) * (maps->resolution + 1) : 1;
    uint8_t *scratch = memory_uninitialized(device->owner, vertices, sizeof(paint_texel) + 4 + 1);
    if (!scratch) {
        gl_texture_delete(device, &maps->texture);
        return TSZ_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < atlas->slots.count; i++) {
        if (maps->slots.items[i].upload != atlas->slots.items[i].upload) {
            write_page(device, maps, atlas, i, scratch);
            write_tile(device, maps, atlas, i, desc);
            maps->slots.items[i].upload = atlas->slots.items[i].upload;
        }
    }
    memory_release(scratch);
    maps->atlas_revision = atlas->revision;
    return TSZ_OK;
}

void ground_maps_free(gl_device *device, ground_maps *maps)
{
    gl_texture_delete(device, &maps->texture);
    ARRAY_FREE(&maps->slots);
    ARRAY_FREE(&maps->free_pages);
    *maps = (ground_maps){0};
}
