// A layer's fill. Each point of the rim has two vertices, which the vertex shader moves half a pixel in and out. The
// band between them fades, and that is the antialiasing.
#include "shape/model/clip.h"
#include "shape/model/mesher.h"
#include "shape/model/triangulate.h"

#define SPREAD_LIMIT 2.5
// Where a soft rim turns by more, it gets a fan in place of a mitre.
#define SOFT_STEP (20 * RADIANS_PER_DEGREE)
enum { MOST_FAN_VERTICES = 11 };
// Where a chunk is cut, its fill reaches this share of half a pixel into the next, so that rounding opens no crack.
#define CUT_OVERLAP 0.125
// A simplified rim may cross itself, here and there.
enum { COARSE_CONTACTS = 1000 };

static shape_vertex *add_rim_vertex(mesher *mesh, xy at, xy spread)
{
    shape_vertex *vertex = mesher_next_vertex(mesh, at);
    vertex->as.fill.spread[0] = (float)spread.x;
    vertex->as.fill.spread[1] = (float)spread.y;
    return vertex;
}

static xy outward_normal(const contour_point *points, uint32_t count, uint32_t index)
{
    return xy_right(xy_unit(xy_subtract(points[ring_next(index, count)].at, points[index].at)));
}

// Whether the segment that starts at a point is a chunk's cut, which has no band.
static bool is_cut(const mesher *mesh, const contour_point *points, uint32_t count, uint32_t index)
{
    return mesh->base && lies_on_cut(points[index].at, points[ring_next(index, count)].at, mesh->clip,
                                     mesh->geometry->space.precision);
}

// Where a rim meets a cut, its inner vertex slides along the cut, as that of the next chunk does.
static xy spread_at_cut(xy rim_normal, xy cut_normal)
{
    const double facing = xy_dot(xy_left(cut_normal), rim_normal);
    const double slide = copysign(1 / greater(fabs(facing), 1 / SPREAD_LIMIT), facing);
    return xy_advance(xy_scale(xy_left(cut_normal), slide), cut_normal, -CUT_OVERLAP);
}

static void add_inner_vertices(mesher *mesh, const contour_point *points, uint32_t count)
{
    // An island thinner than a pixel must not be turned inside out. It fades instead.
    double area = ring_area(points, count);
    for (uint32_t i = 0; mesh->base && i < count; i++) {
        area = is_cut(mesh, points, count, i) ? 0 : area;
    }
    float most_inset = (float)(area > 0 ? area / ring_length(points, count) : TSZ_SHAPE_COORDINATE_LIMIT);
    xy before = outward_normal(points, count, count - 1);
    bool cut_before = is_cut(mesh, points, count, count - 1);
    for (uint32_t i = 0; i < count; i++) {
        xy after = outward_normal(points, count, i);
        bool cut_after = is_cut(mesh, points, count, i);
        xy spread = points[i].pinched ? (xy){0, 0} : xy_miter(before, after, SPREAD_LIMIT);
        if (cut_before && cut_after) {
            spread = xy_scale(spread, -CUT_OVERLAP);
        } else if (cut_before || cut_after) {
            spread = cut_before ? spread_at_cut(after, before) : spread_at_cut(before, after);
        }
        add_rim_vertex(mesh, points[i].at, spread)->as.fill.most_inset = most_inset;
        before = after;
        cut_before = cut_after;
    }
}

static void add_triangle(uint32_array *indices, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *added = indices->items + indices->count;
    added[0] = a;
    added[1] = b;
    added[2] = c;
    indices->count += 3;
}

// The outer vertices at a point whose inner vertex is `inner`.
static void add_corner(mesher *mesh, uint32_array *indices, uint32_t inner, xy at, xy before, xy after)
{
    float softness = design_layer(mesh->design, mesh->layer)->softness;
    double turn = softness > 0 ? xy_turn(before, after) : 0;
    int steps = fabs(turn) > SOFT_STEP ? (int)ceil(fabs(turn) / SOFT_STEP) : 0;
    for (int step = 0; step <= steps; step++) {
        uint32_t added = (uint32_t)mesh->vertices.count;
        xy spread = steps ? xy_rotate(before, turn * step / steps) : xy_miter(before, after, SPREAD_LIMIT);
        add_rim_vertex(mesh, xy_advance(at, spread, softness), spread)->fades = 1;
        if (step > 0) {
            add_triangle(indices, inner, added - 1, added);
        }
    }
}

static tsz_status add_band(mesher *mesh, uint32_array *indices, const contour_point *points, uint32_t count,
                           uint32_t first_inner)
{
    uint32_t first_outer = (uint32_t)mesh->vertices.count;
    bool soft = design_layer(mesh->design, mesh->layer)->softness > 0;
    for (uint32_t i = 0; i < count; i++) {
        TRY(mesher_reserve(mesh, MOST_FAN_VERTICES));
        TRY(ARRAY_RESERVE(mesh->owner, indices, indices->count + 3 * (MOST_FAN_VERTICES + 1)));
        const uint32_t previous = ring_previous(i, count);
        const bool cut_before = is_cut(mesh, points, count, previous);
        const bool cut_after = is_cut(mesh, points, count, i);
        if (soft || points[i].pinched || cut_before || cut_after) {
            const xy before = outward_normal(points, count, cut_before ? i : previous);
            add_corner(mesh, indices, first_inner + i, points[i].at, before,
                       cut_after ? before : outward_normal(points, count, i));
        } else {
            add_rim_vertex(mesh, points[i].at, xy_from_floats(mesh->vertices.items[first_inner + i].as.fill.spread))
                ->fades = 1;
        }
        uint32_t outer = (uint32_t)mesh->vertices.count - 1;
        uint32_t next_inner = first_inner + ring_next(i, count);
        if (!cut_after) {
            add_triangle(indices, first_inner + i, outer, next_inner);
            add_triangle(indices, next_inner, outer, i + 1 < count ? outer + 1 : first_outer);
        }
    }
    return TSZ_OK;
}

tsz_status mesh_fill(mesher *mesh, const region *filled)
{
    const contours *rim = &filled->rim;
    uint32_t base = (uint32_t)mesh->vertices.count;
    uint32_array *indices;
    TRY(mesher_part(mesh, STAGE_FILL, mesh->layer, mesh->layer, &indices));
    TRY(mesher_reserve(mesh, 2 * rim->points.count + MOST_FAN_VERTICES));
    TRY(ARRAY_RESERVE(mesh->owner, indices, 9 * (rim->points.count + MOST_FAN_VERTICES)));
    for (size_t i = 0; i < rim->list.count; i++) {
        add_inner_vertices(mesh, rim->points.items + rim->list.items[i].first, rim->list.items[i].count);
    }
    TRY(triangulate(mesh->owner, filled, base, indices));
    for (size_t i = 0; i < rim->list.count; i++) {
        contour ring = rim->list.items[i];
        TRY(add_band(mesh, indices, rim->points.items + ring.first, ring.count, base + ring.first));
    }
    return TSZ_OK;
}

// Where simplifying saves little or tangles the rim, the coarse fill is the fine one again.
static tsz_status add_coarse_fill(mesher *mesh, const region *filled, double error, contours *simple)
{
    const contours *rim = &filled->rim;
    for (size_t i = 0; i < rim->list.count; i++) {
        contour ring = rim->list.items[i];
        TRY(contours_add_simplified(mesh->owner, simple, rim->points.items + ring.first, ring.count, true, error));
    }
    if (2 * simple->points.count > rim->points.count) {
        return mesh_fill(mesh, filled);
    }
    region coarse;
    fill_options options = {.precision = mesh->geometry->space.precision,
                            .most_contacts = simple->points.count + COARSE_CONTACTS};
    tsz_status status = region_fill(mesh->owner, simple, options, &coarse);
    if (status == TSZ_OK || status == TSZ_OVER_LIMIT) {
        status = mesh_fill(mesh, status == TSZ_OK ? &coarse : filled);
    }
    region_free(&coarse);
    return status;
}

tsz_status mesh_coarse_fill(mesher *mesh, const region *filled, double error)
{
    contours simple = {0};
    tsz_status status = add_coarse_fill(mesh, filled, error, &simple);
    contours_free(&simple);
    return status;
}
