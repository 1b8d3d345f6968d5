// The triangulator marks the edges on the boundary, so one run of it gives the rim too.
#include "shape/model/region.h"

#define NONE UINT32_MAX

typedef struct boundary_edge {
    uint32_t to;
    uint32_t sibling; // the next unused edge from the same vertex
} boundary_edge;

typedef struct vertex_links {
    uint32_t first_edge; // the first unused one that leaves it
    uint32_t new_index;
    bool pinched;
} vertex_links;

typedef struct tracer {
    owner *owner;
    const contours *rings;
    tessellation mesh;
    ARRAY(vertex_links) vertices;
    ARRAY(boundary_edge) edges;
    uint32_array walked;
} tracer;

static xy position(const tracer *work, uint32_t vertex)
{
    size_t given = work->rings->points.count;
    return vertex < given ? work->rings->points.items[vertex].at : work->mesh.added.items[vertex - given];
}

static tsz_status link_edges(tracer *work)
{
    TRY(ARRAY_RESIZE(work->owner, &work->vertices, work->rings->points.count + work->mesh.added.count));
    TRY(ARRAY_RESERVE(work->owner, &work->edges, work->vertices.count));
    for (size_t i = 0; i < work->vertices.count; i++) {
        work->vertices.items[i] = (vertex_links){NONE, NONE, false};
    }
    const uint32_t *corners = work->mesh.corners.items;
    for (size_t i = 0; i < work->mesh.corners.count; i++) {
        if (corners[i] & CORNER_ON_BOUNDARY) {
            vertex_links *from = &work->vertices.items[corners[i] & ~CORNER_ON_BOUNDARY];
            uint32_t to = corners[i % 3 == 2 ? i - 2 : i + 1] & ~CORNER_ON_BOUNDARY;
            TRY(ARRAY_PUSH(work->owner, &work->edges, (boundary_edge){to, from->first_edge}));
            from->pinched = from->first_edge != NONE;
            from->first_edge = (uint32_t)work->edges.count - 1;
        }
    }
    return TSZ_OK;
}

// Uses up an edge from a vertex and returns its end. Of several it takes the leftmost, which keeps parts that only
// touch apart.
static uint32_t follow_edge(tracer *work, uint32_t before, uint32_t vertex)
{
    enum { MOST_COMPARED = 64 };
    boundary_edge *edges = work->edges.items;
    uint32_t *best = &work->vertices.items[vertex].first_edge;
    if (*best == NONE) {
        return NONE;
    }
    if (edges[*best].sibling != NONE && before != NONE) {
        xy at = position(work, vertex);
        xy heading = xy_subtract(at, position(work, before));
        double best_turn = -INFINITY;
        uint32_t *link = best;
        for (int i = 0; i < MOST_COMPARED && *link != NONE; i++, link = &edges[*link].sibling) {
            double turn = xy_turn(heading, xy_subtract(position(work, edges[*link].to), at));
            if (turn > best_turn) {
                best_turn = turn;
                best = link;
            }
        }
    }
    boundary_edge taken = edges[*best];
    *best = taken.sibling;
    return taken.to;
}

// A segment has the variant of its earlier end in the given ring, whichever way the rim runs along it.
static uint8_t variant_between(const tracer *work, uint32_t from, uint32_t to, uint8_t before)
{
    size_t given = work->rings->points.count;
    const contour_point *points = work->rings->points.items;
    if (from < given) {
        return points[to + 1 == from ? to : from].variant;
    }
    return to < given ? points[to ? to - 1 : 0].variant : before;
}

static tsz_status trace_ring(tracer *work, uint32_t start, double precision, contours *rim)
{
    uint32_t first = (uint32_t)rim->points.count;
    work->walked.count = 0;
    uint32_t before = NONE;
    uint32_t vertex = start;
    uint8_t variant = 0;
    do {
        uint32_t after = follow_edge(work, before, vertex);
        contour_point point = vertex < work->rings->points.count ? work->rings->points.items[vertex]
                                                                 : (contour_point){.at = position(work, vertex)};
        point.variant = variant = variant_between(work, vertex, after, variant);
        point.pinched = work->vertices.items[vertex].pinched;
        TRY(ARRAY_PUSH(work->owner, &rim->points, point));
        TRY(ARRAY_PUSH(work->owner, &work->walked, vertex));
        before = vertex;
        vertex = after;
    } while (vertex != start && vertex != NONE);

    uint32_t count = (uint32_t)work->walked.count;
    const contour_point *ring = rim->points.items + first;
    if (fabs(ring_area(ring, count)) <= precision * ring_length(ring, count) / 2) {
        rim->points.count = first;
        return TSZ_OK;
    }
    for (uint32_t i = 0; i < count; i++) {
        work->vertices.items[work->walked.items[i]].new_index = first + i;
    }
    return ARRAY_PUSH(work->owner, &rim->list, (contour){first, count});
}

static tsz_status take_triangles(tracer *work, region *filled)
{
    filled->triangles = work->mesh.corners;
    work->mesh.corners = (uint32_array){0};
    for (size_t i = 0; i + 2 < filled->triangles.count; i += 3) {
        xy at[3];
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = filled->triangles.items[i + k] & ~CORNER_ON_BOUNDARY;
            vertex_links *links = &work->vertices.items[vertex];
            at[k] = position(work, vertex);
            if (links->new_index == NONE) {
                links->new_index = (uint32_t)(filled->rim.points.count + filled->inner.count);
                TRY(ARRAY_PUSH(work->owner, &filled->inner, at[k]));
            }
            filled->triangles.items[i + k] = links->new_index;
        }
        filled->area += xy_cross(xy_subtract(at[1], at[0]), xy_subtract(at[2], at[0])) / 2;
    }
    filled->area = fmax(filled->area, 0);
    return TSZ_OK;
}

static tsz_status trace(tracer *work, fill_rule rule, double precision, region *filled)
{
    TRY(tessellate(work->owner, work->rings, rule, &work->mesh));
    TRY(link_edges(work));
    TRY(ARRAY_RESERVE(work->owner, &filled->rim.points, work->edges.count));
    for (uint32_t vertex = 0; vertex < work->vertices.count; vertex++) {
        while (work->vertices.items[vertex].first_edge != NONE) {
            TRY(trace_ring(work, vertex, precision, &filled->rim));
        }
    }
    return take_triangles(work, filled);
}

static tsz_status fill_once(owner *owner, const contours *rings, fill_rule rule, double precision, region *filled)
{
    *filled = (region){0};
    tracer work = {.owner = owner, .rings = rings};
    tsz_status status = trace(&work, rule, precision, filled);
    tessellation_free(&work.mesh);
    ARRAY_FREE(&work.vertices);
    ARRAY_FREE(&work.edges);
    ARRAY_FREE(&work.walked);
    if (status != TSZ_OK) {
        region_free(filled);
    }
    return status;
}

tsz_status region_fill(owner *owner, const contours *rings, fill_rule rule, double precision, region *filled)
{
    TRY(fill_once(owner, rings, rule, precision, filled));
    if (2 * filled->inner.count <= filled->rim.points.count) {
        return TSZ_OK;
    }
    // Loops under the fill have left many needless triangles, which every frame would pay for.
    region tangled = *filled;
    tsz_status status = fill_once(owner, &tangled.rim, FILL_POSITIVE, precision, filled);
    region_free(&tangled);
    return status;
}

void region_free(region *freed)
{
    contours_free(&freed->rim);
    ARRAY_FREE(&freed->inner);
    ARRAY_FREE(&freed->triangles);
    freed->area = 0;
}
