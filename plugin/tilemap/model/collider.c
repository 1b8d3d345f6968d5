// Each solid cell, or shape of a tile, adds its edges to a set, where an edge cancels its reverse. That leaves little
// more than the boundary, and changes no winding number. Those edges are chained into rings, region_fill unites what
// still overlaps, and points in the middle of straight runs are dropped, so that nothing snags on a seam.
#include "tilemap/model/collider.h"

#include <stdlib.h>

#include "base/region.h"

// In texels.
#define CURVE_TOLERANCE 0.25
#define FINEST_STEP (1.0 / 1024)
// Points lie on a grid, so that equal ones are found by a hash.
#define GRID_REACH 1073741824.0

enum { MOST_QUARTER_STEPS = 64 };

static tsz_status push_object_point(owner *owner, const tsz_map_object *traced, xy offset, xy point, contours *set)
{
    const xy turned = traced->rotation == 0 ? point : xy_rotate(point, traced->rotation * PI / 180);
    const xy position = {traced->position[0] + offset.x, traced->position[1] + offset.y};
    return ARRAY_PUSH(owner, &set->points, (contour_point){.at = xy_add(position, turned)});
}

// A rectangle, a capsule and an ellipse are boxes whose corners are rounded more and more.
static tsz_status trace_box(owner *owner, const tsz_map_object *traced, xy offset, double tolerance, contours *rings)
{
    static const xy corners[4] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const xy half = {fabs(traced->size[0] / 2.0), fabs(traced->size[1] / 2.0)};
    const xy middle = {traced->size[0] * (0.5 - traced->anchor[0]), traced->size[1] * (0.5 - traced->anchor[1])};
    const double cap = traced->type == TSZ_MAP_OBJECT_CAPSULE ? fmin(half.x, half.y) : 0;
    const xy radii = traced->type == TSZ_MAP_OBJECT_ELLIPSE ? half : (xy){cap, cap};
    const double wanted = ceil(PI / 2 * sqrt(fmax(radii.x, radii.y) / (8 * tolerance)));
    const int steps = wanted > 0 ? (int)fmin(fmax(wanted, 2), MOST_QUARTER_STEPS) : 0;
    for (int corner = 0; corner < 4; corner++) {
        for (int step = 0; step <= steps; step++) {
            const double angle = PI / 2 * (corner + (step ? (double)step / steps : 0));
            const xy point = {middle.x + corners[corner].x * (half.x - radii.x) + radii.x * cos(angle),
                              middle.y + corners[corner].y * (half.y - radii.y) + radii.y * sin(angle)};
            TRY(push_object_point(owner, traced, offset, point, rings));
        }
    }
    return contours_finish(owner, rings, true, FINEST_STEP);
}

tsz_status map_object_trace(owner *owner, const tsz_map_object *traced, xy offset, double tolerance, contours *rings,
                            contours *paths)
{
    const uint32_t type = traced->type;
    if (type == TSZ_MAP_OBJECT_RECTANGLE || type == TSZ_MAP_OBJECT_ELLIPSE || type == TSZ_MAP_OBJECT_CAPSULE) {
        return trace_box(owner, traced, offset, tolerance, rings);
    }
    contours *target = type == TSZ_MAP_OBJECT_POLYGON ? rings : type == TSZ_MAP_OBJECT_POLYLINE ? paths : NULL;
    if (!target) {
        return TSZ_OK;
    }
    for (size_t i = 0; i < traced->point_count; i++) {
        TRY(push_object_point(owner, traced, offset, xy_from_floats(traced->points + 2 * i), target));
    }
    return contours_finish(owner, target, target == rings, FINEST_STEP);
}

typedef struct grid_edge {
    int32_t from[2];
    int32_t to[2];
} grid_edge;

typedef struct tile_ring {
    uint32_t tile;
    contour points;
} tile_ring;

typedef struct merger {
    owner *owner;
    const tilemap *map;
    lattice cells;
    double step;     // of the grid
    hash_map edges;  // how often each is there
    contours shapes; // of the tiles, in their texels
    ARRAY(tile_ring) tile_rings;
    hash_map first_rings; // by tile: an index into those, plus 1
    ARRAY(grid_edge) sorted;
    uint32_array taken; // at the first edge from each point: how many of them are in rings
    contours loops;
} merger;

static int32_t to_grid(const merger *work, double coordinate)
{
    return (int32_t)floor(lesser(greater(coordinate / work->step, -GRID_REACH), GRID_REACH) + 0.5);
}

static tsz_status add_edge(merger *work, xy from, xy to)
{
    const grid_edge edge = {{to_grid(work, from.x), to_grid(work, from.y)}, {to_grid(work, to.x), to_grid(work, to.y)}};
    const grid_edge reverse = {{edge.to[0], edge.to[1]}, {edge.from[0], edge.from[1]}};
    uint32_t *count = hash_map_find(&work->edges, &reverse, sizeof reverse);
    if (count) {
        if (--*count == 0) {
            hash_map_remove(&work->edges, &reverse, sizeof reverse);
        }
        return TSZ_OK;
    }
    if (work->edges.entries.count >= TSZ_TILEMAP_COLLIDER_LIMIT) {
        return TSZ_OVER_LIMIT;
    }
    count = hash_map_find(&work->edges, &edge, sizeof edge);
    return hash_map_set(work->owner, &work->edges, &edge, sizeof edge, count ? *count + 1 : 1);
}

static tsz_status add_terrains(merger *work, const uint32_t *terrains, uint32_t terrain_count)
{
    const tilemap *map = work->map;
    bool *chosen = memory_zeroed(work->owner, (map->tileset ? map->tileset->terrains.count : 0) + 1, sizeof *chosen);
    if (!chosen) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < terrain_count; i++) {
        chosen[terrains[i]] = true;
    }
    tsz_status status = TSZ_OK;
    for (int32_t y = 0; y < work->cells.size[1]; y++) {
        for (int32_t x = 0; x < work->cells.size[0] && status == TSZ_OK; x++) {
            xy corners[LATTICE_CORNER_LIMIT];
            const uint32_t count =
                chosen[tilemap_terrain(map, x, y)] ? lattice_cell_outline(&work->cells, x, y, corners) : 0;
            for (uint32_t i = 0; i < count && status == TSZ_OK; i++) {
                status = add_edge(work, corners[i], corners[ring_next(i, count)]);
            }
        }
    }
    memory_release(chosen);
    return status;
}

static int compare_tile_rings(const void *first, const void *second)
{
    const tile_ring *a = first;
    const tile_ring *b = second;
    return a->tile != b->tile ? (a->tile < b->tile ? -1 : 1)
                              : (a->points.first > b->points.first) - (a->points.first < b->points.first);
}

static tsz_status trace_tiles(merger *work)
{
    const map_data *data = &work->map->tileset->data;
    for (size_t i = 0; i < data->objects.count; i++) {
        const tsz_map_object *traced = data->objects.items[i].desc;
        TRY(map_object_trace(work->owner, traced, (xy){0, 0}, CURVE_TOLERANCE, &work->shapes, NULL));
        const size_t count = work->shapes.list.count;
        if (count > work->tile_rings.count) {
            TRY(ARRAY_PUSH(work->owner, &work->tile_rings,
                           (tile_ring){traced->parent, work->shapes.list.items[count - 1]}));
        }
    }
    if (work->tile_rings.count > 1) {
        qsort(work->tile_rings.items, work->tile_rings.count, sizeof(tile_ring), compare_tile_rings);
    }
    for (size_t i = work->tile_rings.count; i > 0; i--) {
        TRY(hash_map_set_int(work->owner, &work->first_rings, work->tile_rings.items[i - 1].tile, (uint32_t)i));
    }
    return TSZ_OK;
}

static tsz_status add_tile(merger *work, tsz_cell cell, xy foot, size_t first_ring)
{
    const tileset *set = work->map->tileset;
    const uint32_t number = cell & TSZ_CELL_TILE_MASK;
    const tile *placed = set->tiles.items[number - 1].tile;
    uint32_t size[2];
    tile_get_size(placed, set->desc.tile_size, size);
    const tile_quad quad = tile_place(placed, set->desc.tile_size, cell);
    const xy_basis basis = {xy_scale(quad.edges.x, 1.0 / size[0]), xy_scale(quad.edges.y, 1.0 / size[1])};
    const xy corner = xy_add(quad.corner, foot);
    for (size_t i = first_ring; i < work->tile_rings.count && work->tile_rings.items[i].tile == number; i++) {
        const contour ring = work->tile_rings.items[i].points;
        const contour_point *points = work->shapes.points.items + ring.first;
        const bool backwards = ring_area(points, ring.count) * xy_cross(basis.x, basis.y) < 0;
        for (uint32_t k = 0; k < ring.count; k++) {
            const xy ends[2] = {xy_add(corner, xy_apply(basis, points[k].at)),
                                xy_add(corner, xy_apply(basis, points[ring_next(k, ring.count)].at))};
            TRY(add_edge(work, ends[backwards], ends[!backwards]));
        }
    }
    return TSZ_OK;
}

static tsz_status add_layer(merger *work, const map_layer *layer)
{
    for (int32_t y = 0; y < work->cells.size[1]; y++) {
        for (int32_t x = 0; x < work->cells.size[0]; x++) {
            const tsz_cell cell = cell_grid_value(&layer->cells, x, y);
            const uint32_t first = cell ? hash_map_get_int(&work->first_rings, cell & TSZ_CELL_TILE_MASK) : 0;
            if (first) {
                double corner[2];
                lattice_cell_corner(&work->cells, x, y, corner);
                const xy foot = {corner[0] + layer->desc.offset[0],
                                 corner[1] + work->cells.cell[1] + layer->desc.offset[1]};
                TRY(add_tile(work, cell, foot, first - 1));
            }
        }
    }
    return TSZ_OK;
}

static int compare_edges(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(grid_edge));
}

// The first of the sorted edges that start at a point. There is one, since as many leave each point as arrive.
static size_t find_edges_from(const merger *work, const int32_t point[2])
{
    size_t low = 0;
    for (size_t high = work->sorted.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool before = memcmp(work->sorted.items[middle].from, point, 2 * sizeof *point) < 0;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

static tsz_status chain_edges(merger *work)
{
    for (size_t i = 0; i < work->edges.entries.count; i++) {
        grid_edge edge;
        memcpy(&edge, hash_map_key(&work->edges, i), sizeof edge);
        for (uint32_t k = 0; k < work->edges.entries.items[i].value; k++) {
            TRY(ARRAY_PUSH(work->owner, &work->sorted, edge));
        }
        if (work->sorted.count > TSZ_TILEMAP_COLLIDER_LIMIT) {
            return TSZ_OVER_LIMIT;
        }
    }
    hash_map_free(&work->edges);
    const size_t count = work->sorted.count;
    const grid_edge *edges = work->sorted.items;
    TRY(ARRAY_RESIZE(work->owner, &work->taken, count));
    if (count > 0) {
        qsort(work->sorted.items, count, sizeof(grid_edge), compare_edges);
    }
    for (size_t start = 0; start < count; start++) {
        // A walk ends only where it began, once no edge leaves from there.
        for (size_t at = find_edges_from(work, edges[start].from), next;
             (next = at + work->taken.items[at]) < count &&
             memcmp(edges[next].from, edges[at].from, sizeof edges->from) == 0;
             at = find_edges_from(work, edges[next].to)) {
            work->taken.items[at]++;
            const xy point = {edges[next].from[0], edges[next].from[1]};
            TRY(ARRAY_PUSH(work->owner, &work->loops.points, (contour_point){.at = xy_scale(point, work->step)}));
        }
        TRY(contours_finish(work->owner, &work->loops, true, 0));
    }
    return TSZ_OK;
}

static tsz_status keep_corners(const merger *work, const contours *rim, contours *rings)
{
    for (size_t i = 0; i < rim->list.count; i++) {
        const contour ring = rim->list.items[i];
        const contour_point *points = rim->points.items + ring.first;
        for (uint32_t k = 0; k < ring.count; k++) {
            const xy in = xy_subtract(points[k].at, points[ring_previous(k, ring.count)].at);
            const xy out = xy_subtract(points[ring_next(k, ring.count)].at, points[k].at);
            if (fabs(xy_cross(xy_unit(in), xy_unit(out))) > FINEST_STEP * FINEST_STEP || xy_dot(in, out) < 0) {
                TRY(ARRAY_PUSH(work->owner, &rings->points, points[k]));
            }
        }
        TRY(contours_finish(work->owner, rings, true, work->step / 2));
    }
    return TSZ_OK;
}

static tsz_status merge(merger *work, const uint32_t *terrains, uint32_t terrain_count, contours *rings)
{
    const tilemap *map = work->map;
    double reach = 2 * fmax(work->cells.extent[0], work->cells.extent[1]) + TSZ_TILE_SIZE_LIMIT;
    for (size_t i = 0; i < map->layers.count; i++) {
        reach = fmax(reach, 4 * xy_length(xy_from_floats(map->layers.items[i].desc.offset)));
    }
    work->step = fmax(FINEST_STEP, exp2(ceil(log2(reach / GRID_REACH))));
    if (terrain_count > 0) {
        TRY(add_terrains(work, terrains, terrain_count));
    } else if (map->tileset) {
        TRY(trace_tiles(work));
    }
    for (size_t i = 0; i < map->layers.count && work->tile_rings.count > 0; i++) {
        const map_layer *layer = &map->layers.items[i];
        if (layer->desc.type == TSZ_TILEMAP_LAYER_TILES && layer->desc.terrain) {
            TRY(add_layer(work, layer));
        }
    }
    TRY(chain_edges(work));
    if (work->loops.list.count == 0) {
        return TSZ_OK;
    }
    region solid;
    const fill_options options = {FILL_NONZERO, work->step, 4 * (size_t)TSZ_TILEMAP_COLLIDER_LIMIT, NULL};
    TRY(region_fill(work->owner, &work->loops, options, &solid));
    const tsz_status status = keep_corners(work, &solid.rim, rings);
    region_free(&solid);
    return status;
}

tsz_status collider_build(owner *owner, const tilemap *map, const uint32_t *terrains, uint32_t terrain_count,
                          contours *rings)
{
    merger work = {.owner = owner, .map = map, .cells = tilemap_lattice(map)};
    const tsz_status status = merge(&work, terrains, terrain_count, rings);
    hash_map_free(&work.edges);
    hash_map_free(&work.first_rings);
    contours_free(&work.shapes);
    contours_free(&work.loops);
    ARRAY_FREE(&work.tile_rings);
    ARRAY_FREE(&work.sorted);
    ARRAY_FREE(&work.taken);
    if (status == TSZ_OVER_LIMIT) {
        return FAIL(owner, status, "the collider has more than the limit of %d edges before they are merged",
                    TSZ_TILEMAP_COLLIDER_LIMIT);
    }
    return status;
}
