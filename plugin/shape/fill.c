// A layer's fill. Each point of the rim has two vertices, which the vertex shader moves half a pixel in and out. The
// band between them fades, and that is the antialiasing.
#include "shape/mesher.h"

#define SPREAD_LIMIT 2.5
// Where a soft rim turns by more, it gets a fan in place of a mitre.
#define SOFT_STEP (20 * RADIANS_PER_DEGREE)

static shape_vertex rim_vertex(xy spread)
{
    return (shape_vertex){.as.fill.spread = {(float)spread.x, (float)spread.y}};
}

static tsz_status add_outer_vertex(mesher *mesh, xy at, xy spread, float softness)
{
    shape_vertex outer = rim_vertex(spread);
    outer.outer = 1;
    return mesher_add_vertex(mesh, xy_advance(at, spread, softness), outer);
}

static xy outward_normal(const contour_point *points, uint32_t count, uint32_t index)
{
    return xy_right(xy_unit(xy_subtract(points[ring_next(index, count)].at, points[index].at)));
}

static tsz_status add_inner_vertices(mesher *mesh, const contour_point *points, uint32_t count)
{
    // An island thinner than a pixel must not be turned inside out. It fades instead.
    double area = ring_area(points, count);
    double most_inset = area > 0 ? area / ring_length(points, count) : SHAPE_COORDINATE_LIMIT;
    xy before = outward_normal(points, count, count - 1);
    for (uint32_t i = 0; i < count; i++) {
        xy after = outward_normal(points, count, i);
        shape_vertex inner = rim_vertex(points[i].pinched ? (xy){0, 0} : xy_miter(before, after, SPREAD_LIMIT));
        inner.as.fill.most_inset = (float)most_inset;
        TRY(mesher_add_vertex(mesh, points[i].at, inner));
        before = after;
    }
    return TSZ_OK;
}

static tsz_status add_triangle(mesher *mesh, uint32_array *indices, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t triangle[3] = {a, b, c};
    return ARRAY_APPEND(mesh->owner, indices, triangle, COUNT_OF(triangle));
}

// The outer vertices at a point whose inner vertex is `inner`.
static tsz_status add_corner(mesher *mesh, uint32_array *indices, uint32_t inner, xy at, const xy normals[2],
                             float softness)
{
    double turn = softness > 0 ? xy_turn(normals[0], normals[1]) : 0;
    if (fabs(turn) <= SOFT_STEP) {
        return add_outer_vertex(mesh, at, xy_miter(normals[0], normals[1], SPREAD_LIMIT), softness);
    }
    int steps = (int)ceil(fabs(turn) / SOFT_STEP);
    for (int step = 0; step <= steps; step++) {
        uint32_t added = (uint32_t)mesh->vertices.count;
        TRY(add_outer_vertex(mesh, at, xy_rotate(normals[0], turn * step / steps), softness));
        TRY(step ? add_triangle(mesh, indices, inner, added - 1, added) : TSZ_OK);
    }
    return TSZ_OK;
}

static tsz_status add_band(mesher *mesh, uint32_array *indices, const contour_point *points, uint32_t count,
                           uint32_t first_inner)
{
    float softness = design_layer(mesh->design, mesh->layer)->softness;
    uint32_t first_outer = (uint32_t)mesh->vertices.count;
    xy normals[2] = {{0, 0}, outward_normal(points, count, count - 1)};
    for (uint32_t i = 0; i < count; i++) {
        normals[0] = normals[1];
        normals[1] = outward_normal(points, count, i);
        TRY(add_corner(mesh, indices, first_inner + i, points[i].at, normals, softness));
        uint32_t outer = (uint32_t)mesh->vertices.count - 1;
        uint32_t next_outer = i + 1 < count ? outer + 1 : first_outer;
        uint32_t next_inner = first_inner + ring_next(i, count);
        const uint32_t quad[6] = {first_inner + i, outer, next_inner, next_inner, outer, next_outer};
        TRY(ARRAY_APPEND(mesh->owner, indices, quad, COUNT_OF(quad)));
    }
    return TSZ_OK;
}

tsz_status mesh_fill(mesher *mesh, const region *filled)
{
    const contours *rim = &filled->rim;
    if (rim->list.count == 0 || design_layer(mesh->design, mesh->layer)->fill[3] <= 0) {
        return TSZ_OK;
    }
    uint32_t base = (uint32_t)mesh->vertices.count;
    uint32_array *indices;
    TRY(mesher_part(mesh, STAGE_FILL, mesh->layer, mesh->layer, &indices));
    TRY(ARRAY_RESERVE(mesh->owner, &mesh->vertices, base + 2 * rim->points.count + filled->inner.count));
    TRY(ARRAY_RESERVE(mesh->owner, indices, filled->triangles.count + 6 * rim->points.count));
    for (size_t i = 0; i < rim->list.count; i++) {
        TRY(add_inner_vertices(mesh, rim->points.items + rim->list.items[i].first, rim->list.items[i].count));
    }
    for (size_t i = 0; i < filled->inner.count; i++) {
        shape_vertex inner = {.as.fill.most_inset = (float)SHAPE_COORDINATE_LIMIT};
        TRY(mesher_add_vertex(mesh, filled->inner.items[i], inner));
    }
    for (size_t i = 0; i < filled->triangles.count; i++) {
        indices->items[indices->count++] = base + filled->triangles.items[i];
    }
    for (size_t i = 0; i < rim->list.count; i++) {
        contour ring = rim->list.items[i];
        TRY(add_band(mesh, indices, rim->points.items + ring.first, ring.count, base + ring.first));
    }
    return TSZ_OK;
}
