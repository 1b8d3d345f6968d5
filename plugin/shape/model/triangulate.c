// Triangulation by monotone pieces, in one sweep and in n log n time: Lee and Preparata, "Location of a point in a
// planar subdivision and its applications" (1977), and Garey, Johnson, Preparata and Tarjan, "Triangulating a simple
// polygon" (1978).
//
// Each span of the inside on the sweep line has a funnel below it: a stack of the vertices that still lack triangles.
// A new vertex takes all the triangles that it can see. Where two spans join, both funnels stay until the next vertex.
#include "shape/model/triangulate.h"

#include "base/noding.h"
#include "base/sweep_line.h"

typedef struct funnel_vertex {
    uint32_t point;
    uint32_t below; // 0 at the bottom of the stack
    bool on_left;
} funnel_vertex;

// What lies to the right of an edge. A funnel is the index of its top vertex, and 0 is none.
typedef struct span {
    uint32_t funnel;
    uint32_t right_funnel;
} span;

typedef struct triangulator {
    const contour_point *points;
    sweep_line line;
    ARRAY(span) spans;
    ARRAY(funnel_vertex) vertices;
    uint32_array *indices;
    uint32_t base;
} triangulator;

static uint32_t push(triangulator *work, uint32_t below, uint32_t point, bool on_left)
{
    work->vertices.items[work->vertices.count] = (funnel_vertex){point, below, on_left};
    return (uint32_t)work->vertices.count++;
}

// The triangle between the sweep's vertex and the top two of a funnel.
static void emit(triangulator *work, const funnel_vertex *top, bool on_left)
{
    uint32_t below = work->vertices.items[top->below].point;
    uint32_t *added = work->indices->items + work->indices->count;
    added[0] = work->base + (on_left ? top->point : below);
    added[1] = work->base + (on_left ? below : top->point);
    added[2] = work->base + work->line.point;
    work->indices->count += 3;
}

static void close_funnel(triangulator *work, uint32_t funnel)
{
    const funnel_vertex *vertices = work->vertices.items;
    for (uint32_t at = funnel; vertices[at].below; at = vertices[at].below) {
        emit(work, &vertices[at], vertices[funnel].on_left);
    }
}

static uint32_t extend_funnel(triangulator *work, uint32_t funnel, bool on_left)
{
    const funnel_vertex *vertices = work->vertices.items;
    if (vertices[funnel].on_left != on_left) {
        close_funnel(work, funnel);
        work->vertices.items[funnel].below = 0;
    }
    for (; vertices[funnel].below; funnel = vertices[funnel].below) {
        const funnel_vertex *top = &vertices[funnel];
        double turn = grid_orientation(work->points[vertices[top->below].point].at, work->points[top->point].at,
                                       work->points[work->line.point].at);
        if (on_left ? turn >= 0 : turn <= 0) {
            break;
        }
        emit(work, top, on_left);
    }
    return push(work, funnel, work->line.point, on_left);
}

// Gives the span's one funnel, with the sweep's vertex on one of its sides.
static uint32_t extend_span(triangulator *work, span below, bool on_left)
{
    if (!below.right_funnel) {
        return below.funnel ? extend_funnel(work, below.funnel, on_left) : 0;
    }
    close_funnel(work, on_left ? below.funnel : below.right_funnel);
    return extend_funnel(work, on_left ? below.right_funnel : below.funnel, on_left);
}

// A vertex in the middle of a span divides it, along a diagonal to the highest vertex below.
static span split_span(triangulator *work, span below)
{
    if (!below.funnel) {
        return below;
    }
    if (!below.right_funnel) {
        funnel_vertex top = work->vertices.items[below.funnel];
        uint32_t fresh = push(work, 0, top.point, top.on_left);
        below = top.on_left ? (span){fresh, below.funnel} : (span){below.funnel, fresh};
    }
    below.funnel = extend_funnel(work, below.funnel, false);
    below.right_funnel = extend_funnel(work, below.right_funnel, true);
    return below;
}

// Gives the funnels to the left and to the right of the sweep's vertex.
static span pass_below(triangulator *work)
{
    const sweep_line *line = &work->line;
    const span *spans = work->spans.items;
    if (line->below.count == 0) {
        return split_span(work, spans[line->left]);
    }
    span sides = {extend_span(work, spans[line->left], false), 0};
    for (size_t i = 0; i + 1 < line->below.count; i++) {
        close_funnel(work, spans[line->below.items[i].edge].funnel);
        close_funnel(work, spans[line->below.items[i].edge].right_funnel);
    }
    sides.right_funnel = extend_span(work, spans[line->below.items[line->below.count - 1].edge], true);
    return sides;
}

static void pass_vertex(triangulator *work)
{
    const sweep_line *line = &work->line;
    span *spans = work->spans.items;
    span sides = pass_below(work);
    spans[line->left] = (span){sides.funnel, line->above.count ? 0 : sides.right_funnel};
    bool inside = sides.funnel != 0;
    for (size_t i = 0; i < line->above.count; i++) {
        inside = !inside;
        bool last = i + 1 == line->above.count;
        spans[line->above.items[i].edge].funnel = last     ? sides.right_funnel
                                                  : inside ? push(work, 0, line->point, false)
                                                           : 0;
    }
}

static tsz_status run(owner *owner, triangulator *work, const contours *rim)
{
    // A point pushes three vertices at most, and n points with h holes make n + 2h - 2 triangles.
    size_t count = rim->points.count;
    TRY(ARRAY_RESERVE(owner, &work->vertices, 3 * count + 1));
    TRY(ARRAY_RESERVE(owner, work->indices, work->indices->count + 3 * (2 * count)));
    TRY(ARRAY_RESIZE(owner, &work->spans, count + 1));
    push(work, 0, 0, false);
    TRY(sweep_line_start(owner, rim, &work->line));
    while (!sweep_line_is_done(&work->line)) {
        TRY(sweep_line_advance(&work->line));
        pass_vertex(work);
    }
    return TSZ_OK;
}

tsz_status triangulate(owner *owner, const region *filled, uint32_t base, uint32_array *indices)
{
    triangulator work = {.points = filled->rim.points.items, .indices = indices, .base = base};
    tsz_status status = run(owner, &work, &filled->rim);
    sweep_line_free(&work.line);
    ARRAY_FREE(&work.spans);
    ARRAY_FREE(&work.vertices);
    return status;
}
