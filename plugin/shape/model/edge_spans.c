// Each segment chooses its edge by its normal and its variant, and equal choices are joined into runs. Where two runs
// meet, each gives up a little of its length to a span in which one picture fades into the other.
#include "shape/model/edge_spans.h"

// Most edges are for every angle, so the normal's is worked out only when one asks for it.
static bool suits_normal(const tsz_shape_edge *edge, xy normal)
{
    return edge->angles[1] - edge->angles[0] >= 360 ||
           design_angles_hold(edge->angles, atan2(normal.y, normal.x) / RADIANS_PER_DEGREE);
}

static int choose_edge(const mesher *mesh, bool behind, uint32_t variant, xy normal)
{
    const tsz_shape_edge *edges = design_items(mesh->design, DESIGN_EDGES);
    for (int fallback = variant == 0; fallback < 2; fallback++) {
        for (int i = 0; i < (int)mesh->design->counts[DESIGN_EDGES]; i++) {
            const tsz_shape_edge *edge = &edges[i];
            if (edge->layer == mesh->layer && edge->behind == behind && edge->variant == (fallback ? 0 : variant) &&
                suits_normal(edge, normal)) {
                return i;
            }
        }
    }
    return NO_EDGE;
}

static tsz_status find_runs(const mesher *mesh, rim_path path, const centerline *measured, bool behind,
                            edge_span_array *runs)
{
    const joint *joints = measured->joints.items;
    for (uint32_t i = 0; i < measured->segment_count; i++) {
        int edge = choose_edge(mesh, behind, path.points[i].variant, xy_left(joints[i].direction));
        if (runs->count == 0 || runs->items[runs->count - 1].edges[0] != edge) {
            TRY(ARRAY_PUSH(mesh->owner, runs, (edge_span){.start = joints[i].distance, .edges = {edge, edge}}));
        }
        runs->items[runs->count - 1].end = joints[i + 1].distance;
    }
    return TSZ_OK;
}

// How far the fade between two runs reaches into one of them. It leaves the other half for the run's other end.
static double fade_reach(const mesher *mesh, const edge_span *run, const edge_span *neighbour)
{
    if (!neighbour || neighbour->edges[0] == run->edges[0]) {
        return 0;
    }
    const tsz_shape_edge *edges = design_items(mesh->design, DESIGN_EDGES);
    double blend = fmaxf(run->edges[0] == NO_EDGE ? 0 : edges[run->edges[0]].blend,
                         neighbour->edges[0] == NO_EDGE ? 0 : edges[neighbour->edges[0]].blend);
    return fmin(blend, run->end - run->start) / 2;
}

static tsz_status add_fades(const mesher *mesh, const edge_span_array *runs, bool closed, edge_span_array *found)
{
    uint32_t count = (uint32_t)runs->count;
    for (uint32_t i = 0; i < count; i++) {
        const edge_span *run = &runs->items[i];
        const edge_span *before = closed || i > 0 ? &runs->items[ring_previous(i, count)] : NULL;
        const edge_span *after = closed || i + 1 < count ? &runs->items[ring_next(i, count)] : NULL;
        int edge = run->edges[0];
        double from = run->start + fade_reach(mesh, run, before);
        double to = run->end - fade_reach(mesh, run, after);
        if (before && from > run->start) {
            TRY(ARRAY_PUSH(mesh->owner, found, (edge_span){run->start, from, {before->edges[0], edge}, {0.5, 1}}));
        }
        if (to > from) {
            TRY(ARRAY_PUSH(mesh->owner, found, (edge_span){from, to, {edge, edge}, {0, 0}}));
        }
        if (after && to < run->end) {
            TRY(ARRAY_PUSH(mesh->owner, found, (edge_span){to, run->end, {edge, after->edges[0]}, {0, 0.5}}));
        }
    }
    return TSZ_OK;
}

tsz_status edge_spans_find(const mesher *mesh, rim_path path, const centerline *measured, bool behind,
                           edge_span_array *found)
{
    edge_span_array runs = {0};
    tsz_status status = find_runs(mesh, path, measured, behind, &runs);
    if (status == TSZ_OK) {
        status = add_fades(mesh, &runs, path.closed, found);
    }
    ARRAY_FREE(&runs);
    return status;
}
