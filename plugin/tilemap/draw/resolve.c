#include "tilemap/draw/resolve.h"

#include <string.h>

static bool joins(const palette_tile *own, const palette_tile *other)
{
    return other->number == own->number || (own->tile->desc.join_count > 0 && tile_joins(own->tile, other->number));
}

// The neighbours of a cell that lie outside the map.
static uint32_t outside_mask(const lattice *cells, int32_t x, int32_t y)
{
    return (x == 0 ? JOINS_NORTH_WEST | JOINS_WEST | JOINS_SOUTH_WEST : 0) |
           (y == 0 ? JOINS_NORTH_WEST | JOINS_NORTH | JOINS_NORTH_EAST : 0) |
           (x == cells->size[0] - 1 ? JOINS_NORTH_EAST | JOINS_EAST | JOINS_SOUTH_EAST : 0) |
           (y == cells->size[1] - 1 ? JOINS_SOUTH_WEST | JOINS_SOUTH | JOINS_SOUTH_EAST : 0);
}

static uint32_t joined_mask(const palette_tile *tiles, const uint16_t *entry, ptrdiff_t stride)
{
    const uint16_t *above = entry - stride;
    const uint16_t *below = entry + stride;
    const palette_tile *own = &tiles[*entry];
    uint32_t number = own->number;
    uint32_t mask =
        (tiles[above[0]].number == number) * JOINS_NORTH | (tiles[above[1]].number == number) * JOINS_NORTH_EAST |
        (tiles[entry[1]].number == number) * JOINS_EAST | (tiles[below[1]].number == number) * JOINS_SOUTH_EAST |
        (tiles[below[0]].number == number) * JOINS_SOUTH | (tiles[below[-1]].number == number) * JOINS_SOUTH_WEST |
        (tiles[entry[-1]].number == number) * JOINS_WEST | (tiles[above[-1]].number == number) * JOINS_NORTH_WEST;
    if (mask != UINT8_MAX && own->tile->desc.join_count > 0) {
        const uint16_t clockwise[8] = {above[0], above[1],  entry[1],  below[1],
                                       below[0], below[-1], entry[-1], above[-1]};
        for (int i = 0; i < 8; i++) {
            mask |= (uint32_t)joins(own, &tiles[clockwise[i]]) << i;
        }
    }
    return mask;
}

static uint32_t shape_of(resolve_space *space, uint32_t layout, uint32_t mask)
{
    uint8_t *known = &space->shapes[layout][mask];
    if (*known == 0) {
        *known = (uint8_t)(autotile_shape(layout, mask) + 1);
    }
    return *known - 1u;
}

// Reads a box and the ring around it into the window, with 0 outside the map.
static void read_window(const map_mirror *mirror, const layer_mirror *layer, cell_box box, resolve_space *space)
{
    size_t stride = (size_t)(box.right - box.left) + 2;
    cell_box ringed = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    cell_box inside = cell_box_intersect(ringed, (cell_box){0, 0, mirror->lattice.size[0], mirror->lattice.size[1]});
    memset(space->window, 0, stride * (size_t)(ringed.bottom - ringed.top) * sizeof *space->window);
    cell_grid_read(&layer->cells, inside,
                   space->window + (size_t)(inside.top - ringed.top) * stride + (inside.left - ringed.left), stride);
}

static uint32_t cell_texel(const map_mirror *mirror, const palette_tile *tiles, const uint16_t *entry, ptrdiff_t stride,
                           int32_t x, int32_t y, bool at_edge, resolve_space *space)
{
    const palette_tile *own = &tiles[*entry];
    if (!own->automatic) {
        return own->first;
    }
    if (own->tile->desc.layout == TSZ_TILE_LAYOUT_DUAL) {
        return 0;
    }
    uint32_t mask = joined_mask(tiles, entry, stride);
    if (at_edge && tile_joins_edge(own->tile)) {
        mask |= outside_mask(&mirror->lattice, x, y);
    }
    return own->first + own->stride * shape_of(space, own->tile->desc.layout, mask);
}

// The corner at the top left of the cell that `entry` is. Where the edge joins, a cell outside is like the nearest
// one inside.
static uint32_t corner_texel(const map_mirror *mirror, const palette_tile *tiles, const palette_tile *own,
                             const uint16_t *entry, ptrdiff_t stride, int32_t x, int32_t y)
{
    const int32_t *size = mirror->lattice.size;
    bool edge = (x == 0 || y == 0 || x == size[0] || y == size[1]) && tile_joins_edge(own->tile);
    const ptrdiff_t columns[2] = {edge && x == 0 ? 0 : -1, edge && x == size[0] ? -1 : 0};
    const ptrdiff_t rows[2] = {edge && y == 0 ? 0 : -stride, edge && y == size[1] ? -stride : 0};
    uint32_t mask = 0;
    bool present = false;
    for (int i = 0; i < 4; i++) {
        const palette_tile *other = &tiles[entry[rows[i / 2] + columns[i % 2]]];
        mask |= (uint32_t)joins(own, other) << i;
        present |= other->number == own->number;
    }
    return present ? own->first + own->stride * mask : 0;
}

void resolve_plane(const map_mirror *mirror, plane *resolved, cell_box box, uint32_t channel, uint32_t channels,
                   resolve_space *space)
{
    const layer_mirror *layer = &mirror->layers.items[resolved->layer];
    const palette_tile *tiles = layer->tiles.items;
    const palette_tile *dual = resolved->dual ? &tiles[resolved->dual_entry] : NULL;
    ptrdiff_t stride = box.right - box.left + 2;
    uint16_t *texel = space->texels + channel;
    bool at_edge =
        box.left == 0 || box.top == 0 || box.right >= mirror->lattice.size[0] || box.bottom >= mirror->lattice.size[1];
    read_window(mirror, layer, box, space);
    for (int32_t y = box.top; y < box.bottom; y++) {
        const uint16_t *entry = space->window + (y - box.top + 1) * stride + 1;
        uint32_t any = 0;
        for (int32_t x = box.left; x < box.right; x++, entry++, texel += channels) {
            *texel = (uint16_t)(dual ? corner_texel(mirror, tiles, dual, entry, stride, x, y)
                                     : cell_texel(mirror, tiles, entry, stride, x, y, at_edge, space));
            any |= *texel;
        }
        if (any && !resolved->slotted) {
            resolved->occupied = cell_box_unite(resolved->occupied, (cell_box){box.left, y, box.right, y + 1});
        }
    }
}
