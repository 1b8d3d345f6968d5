// A whole ring or path is one run. A chunk of carved land sees only a part of each rim, yet its art must meet that of
// the next chunk, and must not slide when a crater shortens the rim. So where the rim is still the one from before the
// carving, the art is taken from there. On a new rim it starts at 0 on the chunk's border, and between two such places
// it runs out and back, which leaves no seam whatever their distance.
#include "shape/model/art_runs.h"

#include "shape/model/clip.h"

// A segment lies along the old rim if the cosine between them is above this.
#define ALONG_COSINE 0.99

// The direction is fixed to the shape, so that art neither slides as the shape turns nor depends on the order of the
// nodes. It is skew, so that a box has one point that is farthest in it.
uint32_t art_start(xy_basis basis, const contour_point *points, uint32_t count)
{
    const xy skew = {-1, 0.0137};
    xy direction = xy_apply((xy_basis){xy_unit(basis.x), xy_unit(basis.y)}, skew);
    uint32_t start = 0;
    for (uint32_t i = 1; i < count; i++) {
        start = xy_dot(points[i].at, direction) > xy_dot(points[start].at, direction) ? i : start;
    }
    return start;
}

// Gives each point of a layer its distance along the art, which runs against the rim. The rings' lengths follow.
static tsz_status measure_art(owner *owner, xy_basis basis, built_layer *layer)
{
    const contours *rim = &layer->region.rim;
    if (layer->art_distances.count > 0) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESIZE(owner, &layer->art_distances, rim->points.count + rim->list.count));
    for (size_t index = 0; index < rim->list.count; index++) {
        const contour ring = rim->list.items[index];
        const contour_point *points = rim->points.items + ring.first;
        double distance = 0;
        uint32_t at = art_start(basis, points, ring.count);
        for (uint32_t i = 0; i < ring.count; i++, at = ring_previous(at, ring.count)) {
            layer->art_distances.items[ring.first + at] = distance;
            distance += xy_distance(points[at].at, points[ring_previous(at, ring.count)].at);
        }
        layer->art_distances.items[rim->points.count + index] = distance;
    }
    return TSZ_OK;
}

typedef struct run_finder {
    owner *owner;
    art_run_array *runs;
    const built_layer *old;
    double slack;
    // The stretch of new rim in hand, if its end is past its start, and whether each of those is on the border.
    double start;
    double end;
    bool on_border[2];
} run_finder;

static tsz_status finish_new_rim(run_finder *work)
{
    const double start = work->start;
    const double end = work->end;
    work->start = work->end = 0;
    if (end <= start) {
        return TSZ_OK;
    }
    if (!work->on_border[0] || !work->on_border[1]) {
        return ARRAY_PUSH(work->owner, work->runs, (art_run){start, end, work->on_border[1] ? -end : -start, 1, 0});
    }
    const double middle = (start + end) / 2;
    TRY(ARRAY_PUSH(work->owner, work->runs, (art_run){start, middle, -start, 1, 0}));
    return ARRAY_PUSH(work->owner, work->runs, (art_run){middle, end, end, -1, 0});
}

// Fills in a run's origin and period, if its middle lies along the old rim.
static bool follow_old_rim(const run_finder *work, xy middle, xy direction, art_run *run)
{
    const contours *rim = &work->old->region.rim;
    bvh_point found;
    if (!segment_bvh_nearest(&work->old->bvh, middle, work->slack, NULL, NULL, &found)) {
        return false;
    }
    const xy first = rim->points.items[found.segment.to].at;
    const xy along = xy_unit(xy_subtract(rim->points.items[found.segment.from].at, first));
    const double *distances = work->old->art_distances.items;
    run->origin = distances[found.segment.to] + xy_distance(first, found.at) - (run->start + run->end) / 2;
    run->period = distances[rim->points.count + found.segment.ring];
    return xy_dot(along, direction) > ALONG_COSINE;
}

static tsz_status add_segment(run_finder *work, const joint ends[2], xy_box box)
{
    double shares[2];
    if (!clip_segment(ends[0].at, ends[1].at, box, shares)) {
        return TSZ_OK;
    }
    const double length = ends[1].distance - ends[0].distance;
    art_run run = {ends[0].distance + shares[0] * length, ends[1].distance - (1 - shares[1]) * length, 0, 1, 0};
    if (!follow_old_rim(work, xy_mix(ends[0].at, ends[1].at, (shares[0] + shares[1]) / 2), ends->direction, &run)) {
        if (work->end <= work->start) {
            work->start = run.start;
            work->on_border[0] = shares[0] > 0;
        }
        work->end = run.end;
        work->on_border[1] = shares[1] < 1;
        return work->on_border[1] ? finish_new_rim(work) : TSZ_OK;
    }
    TRY(finish_new_rim(work));
    if (work->runs->count > 0) {
        art_run *last = &work->runs->items[work->runs->count - 1];
        if (last->end == run.start && last->period == run.period && fabs(last->origin - run.origin) < work->slack) {
            last->end = run.end;
            return TSZ_OK;
        }
    }
    return ARRAY_PUSH(work->owner, work->runs, run);
}

static tsz_status find_in_chunk(const mesher *mesh, const centerline *measured, double slack, art_run_array *runs)
{
    built_layer *old;
    const segment_bvh *bvh;
    TRY(geometry_get_layer(mesh->owner, mesh->base, (int32_t)mesh->layer, &old));
    TRY(geometry_get_bvh(mesh->owner, mesh->base, old, &bvh));
    TRY(measure_art(mesh->owner, mesh->base->space.basis, old));
    run_finder work = {.owner = mesh->owner, .runs = runs, .old = old, .slack = slack};
    for (uint32_t i = 0; i < measured->segment_count; i++) {
        TRY(add_segment(&work, &measured->joints.items[i], mesh->clip));
    }
    TRY(finish_new_rim(&work));
    if (runs->count == 1 && runs->items->period == 0 && runs->items->end - runs->items->start == measured->length) {
        runs->items->period = measured->length;
    }
    return TSZ_OK;
}

tsz_status art_runs_find(const mesher *mesh, rim_path path, const centerline *measured, double slack,
                         art_run_array *runs)
{
    if (mesh->base) {
        return find_in_chunk(mesh, measured, slack, runs);
    }
    art_run whole = {0, measured->length, 0, 1, measured->length};
    const road_network *network = &mesh->geometry->roads;
    if (!path.closed && network->roads.items[path.road].path_length != road_length(network, path.road)) {
        whole.origin = network->roads.items[path.road].start;
        whole.period = network->roads.items[path.road].path_length;
    }
    return ARRAY_PUSH(mesh->owner, runs, whole);
}
