#include "tilemap/draw/cell_window.h"

#include <string.h>

cell_box sublayer_cells(const map_mirror *map, const sublayer *part)
{
    return (cell_box){0, 0, map->lattice.size[0] + (part->dual != 0), map->lattice.size[1] + (part->dual != 0)};
}

// How far art reaches from the place that the lattice's steps alone would give a cell.
static xy_box reach_from_steps(const lattice *cells, const layer_mirror *layer)
{
    xy_box reach = xy_box_move(layer->reach, (xy){cells->start[0], cells->start[1]});
    *(cells->stagger_axis == 0 ? &reach.high.y : &reach.high.x) += cells->stagger;
    reach.high.x += ceil(cells->step[0]) - cells->step[0];
    return reach;
}

static int32_t clamp_cell(double cell)
{
    return (int32_t)fmin(fmax(cell, -1), TSZ_TILEMAP_SIDE_LIMIT + 1);
}

cell_box sublayer_cells_around(const map_mirror *map, const layer_mirror *layer, const sublayer *part, xy_box area)
{
    const lattice *cells = &map->lattice;
    if (xy_box_is_empty(area)) {
        return (cell_box){0};
    }
    xy_box reach = reach_from_steps(cells, layer);
    xy low = {(area.low.x - reach.high.x) / cells->step[0], (area.low.y - reach.high.y) / cells->step[1]};
    xy high = {(area.high.x - reach.low.x) / cells->step[0], (area.high.y - reach.low.y) / cells->step[1]};
    xy_box found = {low, high};
    if (cells->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        found = (xy_box){{(low.y + low.x) / 2, (low.y - high.x) / 2}, {(high.y + high.x) / 2, (high.y - low.x) / 2}};
    } else if (cells->orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE) {
        const xy_mapping to_cells = xy_mapping_invert(&(xy_mapping){.basis = lattice_basis(cells)});
        found = xy_map_box(&to_cells, (xy_box){xy_subtract(area.low, reach.high), xy_subtract(area.high, reach.low)});
    }
    return cell_box_intersect(sublayer_cells(map, part),
                              (cell_box){clamp_cell(floor(found.low.x) + 1), clamp_cell(floor(found.low.y) + 1),
                                         clamp_cell(ceil(found.high.x)), clamp_cell(ceil(found.high.y))});
}

xy_box layer_area_of_cells(const map_mirror *map, const layer_mirror *layer, cell_box cells)
{
    const xy_mapping to_layer = {.basis = lattice_basis(&map->lattice)};
    xy_box area = xy_map_box(&to_layer, (xy_box){{cells.left, cells.top}, {cells.right - 1, cells.bottom - 1}});
    xy_box reach = reach_from_steps(&map->lattice, layer);
    return (xy_box){xy_add(area.low, reach.low), xy_add(area.high, reach.high)};
}

tsz_status cell_window_read(const painter *painter, const sublayer *part, cell_box box, cell_window *window)
{
    const layer_mirror *layer = painter->layer;
    workspace *space = painter->space;
    cell_box ringed = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    cell_box inside = cell_box_intersect(ringed, cell_grid_box(&layer->cells));
    ptrdiff_t stride = ringed.right - ringed.left;
    space->entries.count = 0;
    TRY(ARRAY_RESIZE(painter->context->owner, &space->entries, (size_t)(stride * (ringed.bottom - ringed.top))));
    cell_grid_read(&layer->cells, inside,
                   space->entries.items + (inside.top - ringed.top) * stride + (inside.left - ringed.left),
                   (size_t)stride);
    *window = (cell_window){.painter = painter,
                            .palette = layer->palette.items,
                            .dual = part->dual ? &layer->palette.items[part->dual_entry] : NULL,
                            .box = box,
                            .entries = space->entries.items + stride + 1,
                            .stride = stride};
    return TSZ_OK;
}

static bool joins(const palette_tile *own, const palette_tile *other)
{
    return other->number == own->number || (own->tile->desc.join_count > 0 && tile_joins(own->tile, other->number));
}

// The neighbours of a cell that lie outside the map.
static uint32_t outside_mask(const int32_t size[2], int32_t x, int32_t y)
{
    return (x == 0 ? JOINS_NORTH_WEST | JOINS_WEST | JOINS_SOUTH_WEST : 0) |
           (y == 0 ? JOINS_NORTH_WEST | JOINS_NORTH | JOINS_NORTH_EAST : 0) |
           (x == size[0] - 1 ? JOINS_NORTH_EAST | JOINS_EAST | JOINS_SOUTH_EAST : 0) |
           (y == size[1] - 1 ? JOINS_SOUTH_WEST | JOINS_SOUTH | JOINS_SOUTH_EAST : 0);
}

static int32_t cell_shape(const cell_window *window, int32_t x, int32_t y)
{
    const uint16_t *entry = cell_window_entry(window, x, y);
    const uint16_t *above = entry - window->stride;
    const uint16_t *below = entry + window->stride;
    const uint16_t clockwise[8] = {above[0], above[1], entry[1], below[1], below[0], below[-1], entry[-1], above[-1]};
    const palette_tile *own = &window->palette[*entry];
    uint32_t mask = 0;
    for (int i = 0; i < 8; i++) {
        mask |= (uint32_t)(window->palette[clockwise[i]].number == own->number) << i;
    }
    for (int i = 0; own->tile->desc.join_count > 0 && i < 8; i++) {
        mask |= (uint32_t)joins(own, &window->palette[clockwise[i]]) << i;
    }
    uint32_t outside = outside_mask(window->painter->map->lattice.size, x, y);
    if (outside != 0 && tile_joins_edge(own->tile)) {
        mask |= outside;
    }
    uint8_t *known = &window->painter->space->shapes[own->tile->desc.layout][mask];
    if (*known == 0) {
        *known = (uint8_t)(autotile_shape(own->tile->desc.layout, mask) + 1);
    }
    return *known - 1;
}

// The corner at the top left of a cell. Where the edge joins, a cell outside is like the nearest one inside.
static int32_t corner_shape(const cell_window *window, int32_t x, int32_t y)
{
    const int32_t *size = window->painter->map->lattice.size;
    const uint16_t *entry = cell_window_entry(window, x, y);
    bool edge = (x == 0 || y == 0 || x == size[0] || y == size[1]) && tile_joins_edge(window->dual->tile);
    const ptrdiff_t columns[2] = {edge && x == 0 ? 0 : -1, edge && x == size[0] ? -1 : 0};
    const ptrdiff_t rows[2] = {edge && y == 0 ? 0 : -window->stride, edge && y == size[1] ? -window->stride : 0};
    int32_t mask = 0;
    bool present = false;
    for (int i = 0; i < 4; i++) {
        const palette_tile *other = &window->palette[entry[rows[i / 2] + columns[i % 2]]];
        mask |= joins(window->dual, other) << i;
        present |= other->number == window->dual->number;
    }
    return present ? mask : NO_SHAPE;
}

int32_t cell_window_shape(const cell_window *window, int32_t x, int32_t y)
{
    return window->dual ? corner_shape(window, x, y) : cell_shape(window, x, y);
}
