// A layer's fill. Each point of the rim has two vertices, which the vertex shader moves half a pixel in and out. The
// band between them fades, and that is the antialiasing.
#include "shape/model/mesher.h"

#define SPREAD_LIMIT 2.5
// Where a soft rim turns by more, it gets a fan in place of a mitre.
#define SOFT_STEP (20 * RADIANS_PER_DEGREE)
enum { MOST_FAN_VERTICES = 11 };
// The coarse fill, for shapes that are small on the screen, strays by this share of the shape's size.
#define COARSE_SHARE (1.0 / 256)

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

static void add_inner_vertices(mesher *mesh, const contour_point *points, uint32_t count)
{
    // An island thinner than a pixel must not be turned inside out. It fades instead.
    double area = ring_area(points, count);
    float most_inset = (float)(area > 0 ? area / ring_length(points, count) : TSZ_SHAPE_COORDINATE_LIMIT);
    xy before = outward_normal(points, count, count - 1);
    for (uint32_t i = 0; i < count; i++) {
        xy after = outward_normal(points, count, i);
        xy spread = points[i].pinched ? (xy){0, 0} : xy_miter(before, after, SPREAD_LIMIT);
        add_rim_vertex(mesh, points[i].at, spread)->as.fill.most_inset = most_inset;
        before = after;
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
        add_rim_vertex(mesh, xy_advance(at, spread, softness), spread)->outer = 1;
        if (step > 0) {
            add_triangle(indices, inner, added - 1, added);
        }
    }
}

static tsz_status add_band(mesher *mesh, uint32_array *indices, const contour_point *points, uint32_t count,
                           uint32_t first_inner)
{
    uint32_t first_outer = (uint32_t)mesh->vertices.count;
    xy before = outward_normal(points, count, count - 1);
    for (uint32_t i = 0; i < count; i++) {
        TRY(mesher_reserve(mesh, MOST_FAN_VERTICES));
        TRY(ARRAY_RESERVE(mesh->owner, indices, indices->count + 3 * (MOST_FAN_VERTICES + 1)));
        xy after = outward_normal(points, count, i);
        add_corner(mesh, indices, first_inner + i, points[i].at, before, after);
        uint32_t outer = (uint32_t)mesh->vertices.count - 1;
        uint32_t next_inner = first_inner + ring_next(i, count);
        add_triangle(indices, first_inner + i, outer, next_inner);
        add_triangle(indices, next_inner, outer, i + 1 < count ? outer + 1 : first_outer);
        before = after;
    }
    return TSZ_OK;
}

static tsz_status add_fill(mesher *mesh, const region *filled, mesh_stage stage)
{
    const contours *rim = &filled->rim;
    uint32_t base = (uint32_t)mesh->vertices.count;
    uint32_array *indices;
    TRY(mesher_part(mesh, stage, mesh->layer, mesh->layer, &indices));
    TRY(mesher_reserve(mesh, rim->points.count + filled->inner.count));
    TRY(ARRAY_RESERVE(mesh->owner, indices, filled->triangles.count + 6 * (rim->points.count + MOST_FAN_VERTICES)));
    for (size_t i = 0; i < rim->list.count; i++) {
        add_inner_vertices(mesh, rim->points.items + rim->list.items[i].first, rim->list.items[i].count);
    }
    for (size_t i = 0; i < filled->inner.count; i++) {
        mesher_next_vertex(mesh, filled->inner.items[i]);
    }
    for (size_t i = 0; i < filled->triangles.count; i++) {
        indices->items[i] = base + filled->triangles.items[i];
    }
    indices->count = filled->triangles.count;
    for (size_t i = 0; i < rim->list.count; i++) {
        contour ring = rim->list.items[i];
        TRY(add_band(mesh, indices, rim->points.items + ring.first, ring.count, base + ring.first));
    }
    return TSZ_OK;
}

// Where simplifying saves little, the coarse fill is the fine one again.
static tsz_status repeat_fine_fill(mesher *mesh)
{
    uint32_array *part;
    TRY(mesher_part(mesh, STAGE_FILL, mesh->layer, mesh->layer, &part));
    uint32_array fine = *part;
    TRY(mesher_part(mesh, STAGE_COARSE_FILL, mesh->layer, mesh->layer, &part));
    return ARRAY_APPEND(mesh->owner, part, fine.items, fine.count);
}

static tsz_status add_coarse_fill(mesher *mesh, const contours *rim, contours *simple)
{
    const shape_geometry *geometry = &mesh->shape->geometry;
    const contours *outline = &geometry->outline.region.rim;
    double error = COARSE_SHARE * xy_box_size(contour_box(outline->points.items, outline->points.count));
    for (size_t i = 0; i < rim->list.count; i++) {
        contour ring = rim->list.items[i];
        TRY(contours_add_simplified(mesh->owner, simple, rim->points.items + ring.first, ring.count, true, error));
    }
    if (2 * simple->points.count > rim->points.count) {
        return repeat_fine_fill(mesh);
    }
    mesh->coarse_error = error;
    region coarse;
    TRY(region_fill(mesh->owner, simple, FILL_POSITIVE, geometry->precision, &coarse));
    tsz_status status = coarse.rim.list.count ? add_fill(mesh, &coarse, STAGE_COARSE_FILL) : TSZ_OK;
    region_free(&coarse);
    return status;
}

tsz_status mesh_fill(mesher *mesh, const region *filled)
{
    if (filled->rim.list.count == 0 || design_layer(mesh->design, mesh->layer)->fill[3] <= 0) {
        return TSZ_OK;
    }
    TRY(add_fill(mesh, filled, STAGE_FILL));
    contours simple = {0};
    tsz_status status = add_coarse_fill(mesh, &filled->rim, &simple);
    contours_free(&simple);
    return status;
}
