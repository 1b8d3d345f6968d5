#include "tilemap/draw/groups.h"

#include "tilemap/draw/overview.h"

xy round_like_tiled(xy position)
{
    const double nudge = 4 * TIE_BREAK;
    return (xy){position.x + (fabs(position.x - floor(position.x) - 0.5) < TIE_BREAK ? nudge : 0),
                position.y + (fabs(position.y - floor(position.y) - 0.5) < TIE_BREAK ? nudge : 0)};
}

static xy whole_offset(const layer_mirror *layer)
{
    return round_like_tiled(xy_from_floats(layer->desc.offset));
}

// The rest of the offset moves the plane: a part of a texel, to keep the texels on the plane's grid, or all of it if
// the game animates it.
xy layer_group_offset(const layer_mirror *layer)
{
    xy offset = whole_offset(layer);
    if (layer->restless) {
        return (xy){0, 0};
    }
    return layer->off_grid ? offset : (xy){floor(offset.x), floor(offset.y)};
}

static xy plane_offset(const layer_mirror *layer)
{
    return xy_subtract(whole_offset(layer), layer_group_offset(layer));
}

static xy parallax_of(const map_mirror *map, const layer_mirror *layer)
{
    return map->desc.parallax ? xy_from_floats(layer->desc.parallax) : (xy){1, 1};
}

static xy_box bounds_in_plane(const layer_mirror *layer)
{
    return xy_box_move(layer->bounds, layer_group_offset(layer));
}

static bool moves_with(const map_mirror *map, const layer_mirror *first, const layer_mirror *next)
{
    return !first->restless && !next->restless && first->off_grid == next->off_grid && !layer_stands_alone(first) &&
           !layer_stands_alone(next) &&
           xy_distance(xy_from_floats(first->desc.scroll), xy_from_floats(next->desc.scroll)) == 0 &&
           xy_distance(plane_offset(first), plane_offset(next)) == 0 &&
           xy_distance(parallax_of(map, first), parallax_of(map, next)) == 0;
}

// Only a group's bounds are a hard edge. Art beyond them would soften the edge of the cells, and two soft edges side by
// side let the background through.
static bool softens_edge(const layer_mirror *first, const layer_mirror *next)
{
    return first->desc.type == TSZ_TILEMAP_LAYER_TILES && first->fills_cells &&
           !xy_box_contains(bounds_in_plane(first), bounds_in_plane(next));
}

// From the middle of the view to the point that parallax is measured from, along an axis of map space.
static double way_to_anchor(const frame *frame, const map_mirror *map, int axis)
{
    const double *unit = map->transform.axes[axis];
    const double pixels = frame->pixels_per_unit * sqrt(unit[0] * unit[0] + unit[1] * unit[1] + unit[2] * unit[2]);
    return frame->perspective ? 0 : (map->desc.parallax_anchor[axis] - 0.5) * frame->view.viewport[2 + axis] / pixels;
}

static world_plane find_plane(const render_context *context, const frame *frame, const map_mirror *map,
                              const layer_mirror *layer)
{
    double sign = tilemap_y_sign(context->y_axis);
    xy shift = xy_advance(plane_offset(layer), xy_from_floats(layer->desc.scroll), frame->view.time);
    xy lag = xy_subtract((xy){1, 1}, parallax_of(map, layer));
    if (lag.x != 0 || lag.y != 0) {
        // In 3D, the middle of the view may be the sky: take the point under the eye.
        transform relative = map->transform;
        double middle[3];
        for (int i = 0; i < 3; i++) {
            relative.position[i] -= frame->view.origin[i];
        }
        if (transform_point_back(&relative, frame->eye, middle)) {
            shift.x += lag.x * (middle[0] + way_to_anchor(frame, map, 0) - map->desc.parallax_origin[0]);
            shift.y += lag.y * (sign * middle[1] + way_to_anchor(frame, map, 1) - map->desc.parallax_origin[1]);
        }
    }
    world_plane plane;
    transform_point(&map->transform, (double[3]){shift.x, sign * shift.y, 0}, plane.origin);
    for (int i = 0; i < 3; i++) {
        plane.axes[0][i] = map->transform.axes[0][i];
        plane.axes[1][i] = sign * map->transform.axes[1][i];
    }
    return plane;
}

static void find_view(const render_context *context, const frame *frame, const layer_mirror *first, layer_group *group)
{
    world_plane plane = find_plane(context, frame, group->map, first);
    group->seen = plane_view_init(&group->view, frame, &plane, group->bounds);
    // At a whole zoom texels are even without a filter, which would only blur them between two pixels.
    uint32_t filter = group->map->desc.filter;
    group->snapped = group->seen && group->view.whole_zoom && filter != TSZ_TILEMAP_FILTER_SMOOTH;
    group->filtered = !group->snapped && filter != TSZ_TILEMAP_FILTER_NEAREST;
    if (group->snapped) {
        plane_view_snap(&group->view);
    }
}

layer_group layer_group_find(const render_context *context, const frame *frame, map_mirror *map,
                             const draw_entry *entries, size_t count, bool has_neighbors)
{
    layer_group group = {.map = map, .entries = entries, .key = {map, UINT64_MAX, 0}, .bounds = xy_box_empty()};
    const layer_mirror *first = NULL;
    for (; group.count < count && entries[group.count].mirror == entries->mirror; group.count++) {
        uint32_t index = entries[group.count].part;
        const layer_mirror *layer = &map->layers.items[index];
        if (layer->sublayers.count == 0) {
            continue;
        }
        if (first && (!moves_with(map, first, layer) || (has_neighbors && softens_edge(first, layer)))) {
            break;
        }
        first = first ? first : layer;
        group.key.first = index < group.key.first ? index : group.key.first;
        group.key.last = index > group.key.last ? index : group.key.last;
        group.bounds = xy_box_unite(group.bounds, bounds_in_plane(layer));
    }
    if (first) {
        group.off_grid = first->off_grid;
        find_view(context, frame, first, &group);
    }
    return group;
}

uint64_t layer_group_revision(const layer_group *group)
{
    const map_mirror *map = group->map;
    uint64_t hash = map->desc.filter;
    for (size_t i = 0; i < group->count; i++) {
        layer_mirror *layer = &map->layers.items[group->entries[i].part];
        if (layer->sublayers.count > 0) {
            const float *tint = layer->desc.tint;
            xy offset = layer_group_offset(layer);
            const double parts[] = {(double)layer->revision,
                                    (double)layer_atlas(map, layer)->revision,
                                    offset.x,
                                    offset.y,
                                    tint[0],
                                    tint[1],
                                    tint[2],
                                    tint[3] * layer->desc.opacity,
                                    overview_threshold(map, layer)};
            hash = hash_bytes(hash, parts, sizeof parts);
        }
    }
    return hash;
}

double layer_group_quad_density(const layer_group *group)
{
    double density = 1.0 / (64 * 64); // Long before a repeating image is stretched: see gather.c.
    for (size_t i = 0; i < group->count; i++) {
        const layer_mirror *layer = &group->map->layers.items[group->entries[i].part];
        if (layer->sublayers.count > 0 && layer->desc.type == TSZ_TILEMAP_LAYER_TILES) {
            density = fmax(density, 1.0001 * overview_threshold(group->map, layer));
        }
    }
    return density;
}

// ---- Where the cache pays ----
//
// Showing a cache reads far more memory than a few pictures do, and also shows some of the emptiness around them. So
// one layer of large or scattered tiles is drawn faster without. The estimate is of the whole map, so that the path
// does not change as the camera moves. Costs count in pixels.

enum { PROBE_COUNT = 64 * PROBE_WORDS, PROBE_ROW = 16 };

#define CACHE_COST 2.0
#define INTERLOCKING_COST 1.5
// In samples: what a rasteriser wastes along two sides of a quad, and what a cache shows beyond a side of its content.
#define QUAD_RIM 36.0
#define CACHE_RIM 24.0

static void count_quad(layer_estimate *estimate, double area, double weight)
{
    estimate->area += weight * area;
    estimate->side += weight * sqrt(area);
    estimate->quads += weight;
}

static double quad_area(const tile_quad *quad)
{
    return fabs(xy_cross(quad->edges.x, quad->edges.y));
}

// `scale` is the texels in a sample.
static double direct_cost(const layer_estimate *estimate, double scale)
{
    const double rim = QUAD_RIM * scale;
    return estimate->area + rim * (estimate->side + rim / 2 * estimate->quads);
}

// Each probe has a row and a column of its own.
static xy probe_place(int32_t probe)
{
    int32_t column = probe % PROBE_ROW * PROBE_ROW + probe / PROBE_ROW;
    return (xy){(double)column / PROBE_COUNT, (double)probe / PROBE_COUNT};
}

static void probe_cells(const map_mirror *map, layer_mirror *layer)
{
    const lattice *cells = &map->lattice;
    for (int32_t i = 0; i < PROBE_COUNT; i++) {
        for (int which = 0; which < PROBED_CELLS; which++) {
            int32_t x = (int32_t)(probe_place(i).x * cells->size[0]) + (which == PROBED_NEXT_COLUMN);
            int32_t y = (int32_t)(probe_place(i).y * cells->size[1]) + (which == PROBED_NEXT_ROW);
            const palette_tile *own =
                &layer->palette.items[cell_grid_entry(&layer->cells, x % cells->size[0], y % cells->size[1])];
            layer->estimate.probes[which][i / 64] |= (uint64_t)(own->frames > 0) << i % 64;
            if (own->frames > 0 && which == PROBED_CELL) {
                count_quad(&layer->estimate, quad_area(&own->quad), 1 / lattice_cell_area(cells));
            }
        }
    }
}

// It is taken to lie in the map's corner, since its offset may change at any time.
static void probe_image(const map_mirror *map, layer_mirror *layer)
{
    for (int32_t i = 0; i < PROBE_COUNT; i++) {
        bool covered = probe_place(i).x * map->lattice.extent[0] < layer->bounds.high.x &&
                       probe_place(i).y * map->lattice.extent[1] < layer->bounds.high.y;
        layer->estimate.area += covered;
        for (int which = 0; which < PROBED_CELLS; which++) {
            layer->estimate.probes[which][i / 64] |= (uint64_t)covered << i % 64;
        }
    }
}

void layer_estimate_cost(const map_mirror *map, layer_mirror *layer)
{
    const double *extent = map->lattice.extent;
    layer->estimate = (layer_estimate){0};
    if (layer->desc.type == TSZ_TILEMAP_LAYER_IMAGE) {
        probe_image(map, layer);
    } else if (layer->desc.type == TSZ_TILEMAP_LAYER_OBJECTS) {
        for (size_t i = 0; i < layer->props.placed.count; i++) {
            count_quad(&layer->estimate, quad_area(&layer->props.placed.items[i].quad),
                       PROBE_COUNT / fmax(extent[0] * extent[1], 1));
        }
    } else if (map->lattice.size[0] > 0 && map->lattice.size[1] > 0) {
        probe_cells(map, layer);
    }
}

// `all` has the probes of all layers together.
static double cache_cost(const layer_estimate *all, double rim_in_cells)
{
    double covered = 0;
    for (int word = 0; word < PROBE_WORDS; word++) {
        const uint64_t own = all->probes[PROBED_CELL][word];
        covered += patch_row_count(own) + rim_in_cells * (patch_row_count(own ^ all->probes[PROBED_NEXT_COLUMN][word]) +
                                                          patch_row_count(own ^ all->probes[PROBED_NEXT_ROW][word]));
    }
    return CACHE_COST * fmin(covered, PROBE_COUNT);
}

bool layer_group_is_worth_caching(const layer_group *group)
{
    const map_mirror *map = group->map;
    // A cache of scalable content is filtered.
    if (group->off_grid && !group->filtered && !group->snapped) {
        return false;
    }
    // The path changes where an octave begins, as there a cache has the fewest samples to fill.
    const double scale = ldexp(1, view_cache_level(plane_view_pixel_width(&group->view)).number / 2);
    const double cell_area = lattice_cell_area(&map->lattice);
    const double cell_cost = map->desc.orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL ? 1 : INTERLOCKING_COST;
    layer_estimate all = {0};
    double direct = 0;
    bool has_cells = false;
    for (size_t i = 0; i < group->count; i++) {
        const layer_mirror *layer = &map->layers.items[group->entries[i].part];
        if (layer->sublayers.count == 0) {
            continue;
        }
        if (layer_stands_alone(layer)) {
            return false;
        }
        for (int word = 0; word < PROBED_CELLS * PROBE_WORDS; word++) {
            all.probes[word / PROBE_WORDS][word % PROBE_WORDS] |=
                layer->estimate.probes[word / PROBE_WORDS][word % PROBE_WORDS];
        }
        has_cells |= layer->desc.type == TSZ_TILEMAP_LAYER_TILES;
        direct += direct_cost(&layer->estimate, scale) * (layer->desc.type == TSZ_TILEMAP_LAYER_TILES ? cell_cost : 1);
    }
    double cached = cache_cost(&all, CACHE_RIM * scale / sqrt(cell_area));
    if (!has_cells) {
        return direct > (cached > 0 ? cached : CACHE_COST * PROBE_COUNT);
    }
    // The probes may all have missed, so one more cell is counted, as if it lay among others.
    count_quad(&all, cell_area, 1 / cell_area);
    return direct + cell_cost * direct_cost(&all, scale) > cached + CACHE_COST;
}
