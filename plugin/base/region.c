// The rings are noded, and a sweep line then counts the winding number beside each edge. An edge with the inside on
// just one side is on the rim. The sweep also joins those edges at each vertex, so the rim is read off by following
// them.
#include "base/region.h"

#include "base/noding.h"
#include "base/sweep_line.h"

typedef struct edge_state {
    int64_t winding; // to its right, on the sweep line
    int32_t weight;
    uint32_t end;       // the point after its own, in its ring
    uint32_t successor; // on the rim
    bool on_rim;
    bool reversed; // the rim runs against its ring
    bool pinched;  // at its start on the rim
} edge_state;

// An edge of the rim at the vertex in hand.
typedef struct spoke {
    uint32_t edge;
    bool leaves;
} spoke;

typedef struct filler {
    owner *owner;
    fill_options options;
    contours rings;
    sweep_line line;
    ARRAY(edge_state) edges; // and one more, for the outside
    ARRAY(spoke) spokes;
} filler;

static bool is_inside(const filler *work, int64_t winding)
{
    const fill_rule rule = work->options.rule;
    return rule == FILL_POSITIVE ? winding > 0 : rule == FILL_NONZERO ? winding != 0 : winding % 2 != 0;
}

// Of edges that coincide, one stands for all. If it can, it runs the way that the rim does.
static void classify_above(filler *work)
{
    const sweep_edge *above = work->line.above.items;
    edge_state *edges = work->edges.items;
    int64_t winding = edges[work->line.left].winding;
    for (size_t first = 0, end = 0; first < work->line.above.count; first = end) {
        bool inside_left = is_inside(work, winding);
        const sweep_edge *chosen = &above[first];
        for (; end < work->line.above.count && xy_equal(above[end].far_end, above[first].far_end); end++) {
            edge_state *edge = &edges[above[end].edge];
            edge->winding = winding += above[end].rises ? -edge->weight : edge->weight;
            chosen = chosen->rises == inside_left ? chosen : &above[end];
        }
        edges[chosen->edge].on_rim = inside_left != is_inside(work, winding);
        edges[chosen->edge].reversed = chosen->rises != inside_left;
    }
}

// Counter-clockwise from an edge that leaves the vertex lies the inside, and then the edge that leads to it. Joining
// those two keeps parts that only touch apart.
static tsz_status join_rim(filler *work)
{
    const sweep_line *line = &work->line;
    edge_state *edges = work->edges.items;
    size_t total = line->below.count + line->above.count;
    TRY(ARRAY_RESERVE(work->owner, &work->spokes, total));
    spoke *spokes = work->spokes.items;
    uint32_t count = 0;
    for (size_t i = 0; i < total; i++) {
        bool above = i >= line->below.count;
        const sweep_edge *at = above ? &line->above.items[total - 1 - i] : &line->below.items[i];
        if (edges[at->edge].on_rim) {
            spokes[count++] = (spoke){at->edge, (at->rises != edges[at->edge].reversed) == above};
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (spokes[i].leaves) {
            edges[spokes[ring_next(i, count)].edge].successor = spokes[i].edge;
            edges[spokes[i].edge].pinched = count > 2;
        }
    }
    return TSZ_OK;
}

static tsz_status sweep(filler *work)
{
    TRY(ARRAY_RESIZE(work->owner, &work->edges, work->rings.points.count + 1));
    for (size_t index = 0; index < work->rings.list.count; index++) {
        contour ring = work->rings.list.items[index];
        for (uint32_t i = 0; i < ring.count; i++) {
            work->edges.items[ring.first + i].end = ring.first + ring_next(i, ring.count);
            work->edges.items[ring.first + i].weight = work->options.weights ? work->options.weights[index] : 1;
        }
    }
    TRY(sweep_line_start(work->owner, &work->rings, &work->line));
    while (!sweep_line_is_done(&work->line)) {
        TRY(sweep_line_advance(&work->line));
        classify_above(work);
        TRY(join_rim(work));
    }
    return TSZ_OK;
}

static bool is_speck(const filler *work, const contour_point *points, uint32_t count, double area)
{
    return fabs(area) <= work->options.precision * ring_length(points, count) / 2;
}

static tsz_status trace_ring(filler *work, uint32_t start, region *filled)
{
    contours *rim = &filled->rim;
    uint32_t first = (uint32_t)rim->points.count;
    const contour_point *points = work->rings.points.items;
    edge_state *edges = work->edges.items;
    for (uint32_t at = start; edges[at].on_rim; at = edges[at].successor) {
        contour_point *point = &rim->points.items[rim->points.count++];
        *point = points[edges[at].reversed ? edges[at].end : at];
        point->variant = points[at].variant;
        point->pinched = edges[at].pinched;
        edges[at].on_rim = false;
    }
    uint32_t count = (uint32_t)rim->points.count - first;
    double area = ring_area(rim->points.items + first, count);
    if (is_speck(work, rim->points.items + first, count, area)) {
        rim->points.count = first;
        return TSZ_OK;
    }
    filled->area += area;
    return ARRAY_PUSH(work->owner, &rim->list, (contour){first, count});
}

static tsz_status trace(filler *work, region *filled)
{
    size_t count = 0;
    for (size_t i = 0; i < work->rings.points.count; i++) {
        count += work->edges.items[i].on_rim;
    }
    TRY(ARRAY_RESERVE(work->owner, &filled->rim.points, count));
    for (uint32_t i = 0; i < work->rings.points.count; i++) {
        if (work->edges.items[i].on_rim) {
            TRY(trace_ring(work, i, filled));
        }
    }
    return TSZ_OK;
}

// One ring that is simple and counter-clockwise is its own rim.
static bool take_as_rim(filler *work, region *filled)
{
    contour_point *points = work->rings.points.items;
    uint32_t count = (uint32_t)work->rings.points.count;
    double area = ring_area(points, count);
    if (area < 0 || is_speck(work, points, count, area)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i].pinched = false;
    }
    *filled = (region){work->rings, area};
    work->rings = (contours){0};
    return true;
}

static tsz_status fill(filler *work, const contours *rings, region *filled)
{
    bool simple;
    TRY(node_rings(work->owner, rings, work->options.most_contacts, &work->rings, &simple));
    if (!simple && work->options.most_contacts == 0) {
        return TSZ_OVER_LIMIT;
    }
    if (simple && work->rings.list.count == 1 && !work->options.weights && take_as_rim(work, filled)) {
        return TSZ_OK;
    }
    TRY(sweep(work));
    return trace(work, filled);
}

tsz_status region_fill(owner *owner, const contours *rings, fill_options options, region *filled)
{
    *filled = (region){0};
    filler work = {.owner = owner, .options = options};
    tsz_status status = fill(&work, rings, filled);
    contours_free(&work.rings);
    sweep_line_free(&work.line);
    ARRAY_FREE(&work.edges);
    ARRAY_FREE(&work.spokes);
    if (status != TSZ_OK) {
        region_free(filled);
    }
    return status;
}

void region_free(region *freed)
{
    contours_free(&freed->rim);
    freed->area = 0;
}
