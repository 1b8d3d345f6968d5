#include "tilemap/draw/planes.h"

#include <stdlib.h>

// The tile that has a plane to itself, or 0.
static uint32_t dual_of(const tile *tile, uint32_t value)
{
    return tile->desc.layout == TSZ_TILE_LAYOUT_DUAL ? value & TSZ_CELL_TILE_MASK : 0;
}

static plane *find_plane(const map_mirror *mirror, const layer_mirror *layer, uint32_t dual)
{
    for (uint32_t i = layer->plane_count; i-- > 0;) {
        if (mirror->planes.items[layer->first_plane + i].dual == dual) {
            return &mirror->planes.items[layer->first_plane + i];
        }
    }
    return NULL;
}

// Dual-grid tiles by their numbers, and then the rest: never by the order of painting.
static int compare_planes(const void *a, const void *b)
{
    uint32_t first = ((const plane *)a)->dual - 1;
    uint32_t second = ((const plane *)b)->dual - 1;
    return (first > second) - (first < second);
}

static tsz_status add_plane(owner *owner, map_mirror *mirror, uint32_t index, uint32_t dual, uint32_t entry)
{
    layer_mirror *layer = &mirror->layers.items[index];
    if (mirror->planes.count >= 2 * TSZ_TILEMAP_LAYER_LIMIT ||
        mirror->planes.count * (uint64_t)mirror->desc.size[0] * mirror->desc.size[1] > TSZ_TILEMAP_CELL_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a map is over TSZ_TILEMAP_CELL_LIMIT, since each dual-grid tile of a layer counts as a layer");
    }
    plane added = {.layer = index,
                   .dual = dual,
                   .dual_entry = entry,
                   .slotted = mirror->slots_allowed && !layer->out_of_slots,
                   .reach = extent_empty()};
    TRY(ARRAY_PUSH(owner, &mirror->planes, added));
    layer->plane_count++;
    return TSZ_OK;
}

static tsz_status plan_layer(owner *owner, map_mirror *mirror, uint32_t index)
{
    layer_mirror *layer = &mirror->layers.items[index];
    layer->first_plane = (uint32_t)mirror->planes.count;
    layer->plane_count = 0;
    layer->tiles.count = 0;
    if (layer->desc.type != TSZ_TILEMAP_LAYER_TILES) {
        return TSZ_OK;
    }
    for (uint32_t entry = 1; entry < layer->cells.palette.count; entry++) {
        uint32_t value = layer->cells.palette.items[entry];
        const tile *tile = tileset_mirror_tile(mirror->tileset, value);
        if (!tile || !tileset_mirror_has_art(tile)) {
            continue;
        }
        if (!find_plane(mirror, layer, dual_of(tile, value))) {
            TRY(add_plane(owner, mirror, index, dual_of(tile, value), entry));
        }
        find_plane(mirror, layer, dual_of(tile, value))->slotted &=
            tileset_mirror_fit_slot(mirror->tileset, tile, value);
    }
    // An empty layer keeps a plane, so that its first tile does not move all those after it.
    if (layer->plane_count == 0) {
        TRY(add_plane(owner, mirror, index, 0, 0));
    }
    qsort(mirror->planes.items + layer->first_plane, layer->plane_count, sizeof(plane), compare_planes);
    return TSZ_OK;
}

static tsz_status plan(render_context *context, map_mirror *mirror)
{
    for (size_t i = 0; i < mirror->indexes.count; i++) {
        paged_texture_delete(context->device, &mirror->indexes.items[i]);
    }
    mirror->planes.count = mirror->changes.count = 0;
    for (uint32_t i = 0; i < mirror->layer_count; i++) {
        TRY(plan_layer(context->owner, mirror, i));
    }
    bool corners = false;
    for (size_t i = 0; i < mirror->planes.count; i++) {
        corners |= mirror->planes.items[i].dual != 0;
    }
    mirror->index_size[0] = mirror->lattice.size[0] + corners;
    mirror->index_size[1] = mirror->lattice.size[1] + corners;
    TRY(ARRAY_RESIZE(context->owner, &mirror->indexes,
                     (mirror->planes.count + PLANES_IN_A_TEXTURE - 1) / PLANES_IN_A_TEXTURE));
    mirror->planned = true;
    mirror->plan_revision++;
    return TSZ_OK;
}

// Clears `planned` if the value needs another plan.
static tsz_status look_up(owner *owner, map_mirror *mirror, layer_mirror *layer, uint32_t value, palette_tile *found)
{
    const tile *tile = tileset_mirror_tile(mirror->tileset, value);
    *found = (palette_tile){.tile = tile, .number = tile ? value & TSZ_CELL_TILE_MASK : 0};
    if (!tile || !tileset_mirror_has_art(tile)) {
        return TSZ_OK;
    }
    plane *holder = find_plane(mirror, layer, dual_of(tile, value));
    if (!holder || (holder->slotted && !tileset_mirror_fit_slot(mirror->tileset, tile, value))) {
        mirror->planned = false;
        return TSZ_OK;
    }
    uint32_t first;
    TRY((holder->slotted ? tileset_mirror_find_slots : tileset_mirror_find_quads)(owner, mirror->tileset, value,
                                                                                  &first));
    if (first == 0) {
        layer->out_of_slots = true;
        mirror->planned = false;
    }
    found->first = (uint16_t)first;
    found->stride = (uint16_t)(holder->slotted ? tile_frame_count(tile) : 1);
    found->automatic = tileset_mirror_is_automatic(tile, value);
    sprite_quad quad = tileset_mirror_quad(mirror->tileset, tile, value);
    extent_add_quad(&holder->reach, &quad);
    holder->has_art = true;
    holder->animated |= tile->timing != 0;
    return TSZ_OK;
}

static tsz_status look_up_palettes(owner *owner, map_mirror *mirror)
{
    for (size_t i = 0; i < mirror->layer_count; i++) {
        layer_mirror *layer = &mirror->layers.items[i];
        const uint32_array *palette = &layer->cells.palette;
        TRY(ARRAY_RESERVE(owner, &layer->tiles, palette->count));
        for (; layer->tiles.count < palette->count; layer->tiles.count++) {
            size_t entry = layer->tiles.count;
            TRY(look_up(owner, mirror, layer, palette->items[entry], &layer->tiles.items[entry]));
        }
    }
    return TSZ_OK;
}

static uint32_t planes_in(const map_mirror *mirror, size_t index)
{
    size_t left = mirror->planes.count - index * PLANES_IN_A_TEXTURE;
    return left < PLANES_IN_A_TEXTURE ? (uint32_t)left : PLANES_IN_A_TEXTURE;
}

static void write_index(gl_device *device, map_mirror *mirror, size_t index, cell_box box, resolve_space *space)
{
    uint32_t planes = planes_in(mirror, index);
    uint32_t channels = planes == 3 ? 4 : planes;
    box = cell_box_intersect(box, (cell_box){0, 0, mirror->index_size[0], mirror->index_size[1]});
    for (int32_t y = box.top; y < box.bottom; y += RESOLVE_HEIGHT) {
        for (int32_t x = box.left; x < box.right; x += RESOLVE_WIDTH) {
            cell_box part = cell_box_intersect(box, (cell_box){x, y, x + RESOLVE_WIDTH, y + RESOLVE_HEIGHT});
            for (uint32_t i = 0; i < planes; i++) {
                resolve_plane(mirror, &mirror->planes.items[index * PLANES_IN_A_TEXTURE + i], part, i, channels, space);
            }
            paged_texture_write(device, &mirror->indexes.items[index], part, space->texels,
                                channels * sizeof(uint16_t));
        }
    }
}

// An index texture is made when one of its planes first has something to show.
static tsz_status make_index(gl_device *device, map_mirror *mirror, size_t index, resolve_space *space)
{
    static const gl_format formats[] = {FORMAT_R16UI, FORMAT_RG16UI, FORMAT_RGBA16UI, FORMAT_RGBA16UI};
    paged_texture *texture = &mirror->indexes.items[index];
    bool needed = false;
    for (uint32_t i = 0; i < planes_in(mirror, index); i++) {
        needed |= mirror->planes.items[index * PLANES_IN_A_TEXTURE + i].has_art;
    }
    if (needed && texture->texture.name == 0) {
        const int32_t *size = mirror->index_size;
        TRY(paged_texture_allocate(device, texture, formats[planes_in(mirror, index) - 1], size[0], size[1]));
        write_index(device, mirror, index, (cell_box){0, 0, size[0], size[1]}, space);
    }
    return TSZ_OK;
}

static void write_change(gl_device *device, map_mirror *mirror, changed_box change, resolve_space *space)
{
    const layer_mirror *layer = &mirror->layers.items[change.layer];
    cell_box ringed = {change.box.left - 1, change.box.top - 1, change.box.right + 1, change.box.bottom + 1};
    size_t last = (layer->first_plane + layer->plane_count - 1) / PLANES_IN_A_TEXTURE;
    for (size_t index = layer->first_plane / PLANES_IN_A_TEXTURE; index <= last; index++) {
        if (mirror->indexes.items[index].texture.name != 0) {
            write_index(device, mirror, index, ringed, space);
        }
    }
}

// Edits all over a large map would each wait for the cells of four planes, one after the other.
static void prefetch_change(const map_mirror *mirror, changed_box change)
{
    cell_box read = {change.box.left - 2, change.box.top - 2, change.box.left + 3, change.box.top + 3};
    read = cell_box_intersect(read, (cell_box){0, 0, mirror->lattice.size[0], mirror->lattice.size[1]});
    size_t index = mirror->layers.items[change.layer].first_plane / PLANES_IN_A_TEXTURE;
    for (uint32_t i = 0; i < planes_in(mirror, index); i++) {
        uint32_t layer = mirror->planes.items[index * PLANES_IN_A_TEXTURE + i].layer;
        cell_grid_prefetch(&mirror->layers.items[layer].cells, read);
    }
}

tsz_status planes_update(render_context *context, map_mirror *mirror, resolve_space *space)
{
    do {
        if (!mirror->planned) {
            TRY(plan(context, mirror));
        }
        TRY(look_up_palettes(context->owner, mirror));
    } while (!mirror->planned);
    for (size_t i = 0; i < mirror->changes.count; i++) {
        if (i + 1 < mirror->changes.count) {
            prefetch_change(mirror, mirror->changes.items[i + 1]);
        }
        write_change(context->device, mirror, mirror->changes.items[i], space);
    }
    mirror->changes.count = 0;
    for (size_t i = 0; i < mirror->indexes.count; i++) {
        TRY(make_index(context->device, mirror, i, space));
    }
    return TSZ_OK;
}
