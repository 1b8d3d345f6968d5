#include "shape/model/colliders.h"

#include "shape/model/clip.h"
#include "shape/model/resolve.h"

// Without a spacing, points still lie this many precisions apart, which floats can tell.
#define LEAST_PRECISIONS 16.0
// A polygon's corner that sticks out by less than this share of the spacing is left out.
#define FLAT_SHARE 0.25

static double spacing_of(const collider *made)
{
    return greater(made->desc.spacing, LEAST_PRECISIONS * made->precision);
}

// Replaces the first scratch by one contour: the given points within the tolerance, spaced. It is left empty if a ring
// keeps fewer than three. An open contour keeps its first point, and its last unless that is too near the first.
static tsz_status thin(collider *made, const contour_point *points, uint32_t count, bool closed)
{
    contours *thinned = &made->scratch[0];
    contours_clear(thinned);
    TRY(contours_add_simplified(made->owner, thinned, points, count, closed, made->desc.tolerance));
    contour_point *kept = thinned->points.items;
    const size_t total = thinned->points.count;
    const double spacing = spacing_of(made);
    size_t end = total > 0;
    for (size_t i = 1; i < total; i++) {
        while (!closed && i + 1 == total && end > 1 && xy_distance(kept[end - 1].at, kept[i].at) < spacing) {
            end--;
        }
        if (xy_distance(kept[end - 1].at, kept[i].at) >= spacing) {
            kept[end++] = kept[i];
        }
    }
    while (closed && end > 1 && xy_distance(kept[end - 1].at, kept[0].at) < spacing) {
        end--;
    }
    thinned->points.count = closed && end < 3 ? 0 : end;
    return TSZ_OK;
}

static tsz_status push_thinned(collider *made, xy shift)
{
    for (size_t i = 0; i < made->scratch[0].points.count; i++) {
        TRY(ARRAY_PUSH(made->owner, &made->points, xy_add(made->scratch[0].points.items[i].at, shift)));
    }
    return TSZ_OK;
}

static tsz_status add_whole(collider *made, const contour_point *points, uint32_t count, uint32_t type, xy shift)
{
    TRY(thin(made, points, count, type == TSZ_SHAPE_FIXTURE_LOOP));
    const tsz_shape_fixture fixture = {(uint32_t)made->scratch[0].points.count, type,
                                       type == TSZ_SHAPE_FIXTURE_PATH ? points->variant : 0};
    if (fixture.count < 2) {
        return TSZ_OK;
    }
    TRY(push_thinned(made, shift));
    return ARRAY_PUSH(made->owner, &made->fixtures, fixture);
}

// The second scratch holds a rim from where it enters a box to where it leaves. A short step is added to each end,
// along the true rim. The next chunk's chain has the same step the other way, so the two overlap and are smooth there.
static tsz_status add_chain(collider *made, xy entering, xy leaving)
{
    const contours *run = &made->scratch[1];
    const contours *thinned = &made->scratch[0];
    TRY(thin(made, run->points.items, (uint32_t)run->points.count, false));
    if (thinned->points.count == 0) {
        return TSZ_OK;
    }
    const double step = spacing_of(made);
    TRY(ARRAY_PUSH(made->owner, &made->points, xy_advance(thinned->points.items[0].at, entering, -step)));
    TRY(push_thinned(made, (xy){0, 0}));
    const xy last = thinned->points.items[thinned->points.count - 1].at;
    TRY(ARRAY_PUSH(made->owner, &made->points, xy_advance(last, leaving, step)));
    const tsz_shape_fixture fixture = {(uint32_t)thinned->points.count + 2, TSZ_SHAPE_FIXTURE_CHAIN, 0};
    return ARRAY_PUSH(made->owner, &made->fixtures, fixture);
}

static tsz_status add_rim(collider *made, const contour_point *points, uint32_t count, xy_box box)
{
    uint32_t at = 0;
    while (at < count && box_holds(box, points[at].at)) {
        at++;
    }
    if (at == count) {
        return add_whole(made, points, count, TSZ_SHAPE_FIXTURE_LOOP, (xy){0, 0});
    }
    contours *run = &made->scratch[1];
    contours_clear(run);
    xy entering = {0, 0};
    for (uint32_t i = 0; i < count; i++, at = ring_next(at, count)) {
        const xy from = points[at].at;
        const xy to = points[ring_next(at, count)].at;
        const xy direction = xy_unit(xy_subtract(to, from));
        double shares[2];
        if (clip_segment(from, to, box, shares)) {
            if (run->points.count == 0) {
                entering = direction;
                TRY(ARRAY_PUSH(made->owner, &run->points, (contour_point){.at = xy_mix(from, to, shares[0])}));
            }
            TRY(ARRAY_PUSH(made->owner, &run->points, (contour_point){.at = xy_mix(from, to, shares[1])}));
        }
        if (run->points.count > 0 && !box_holds(box, to)) {
            TRY(add_chain(made, entering, direction));
            contours_clear(run);
        }
    }
    return TSZ_OK;
}

tsz_status collider_add_polygon(collider *made, const xy *corners, uint32_t count)
{
    const size_t first = made->points.count;
    TRY(ARRAY_APPEND(made->owner, &made->points, corners, count));
    xy *kept = made->points.items + first;
    const double spacing = spacing_of(made);
    for (uint32_t i = 0; i < count && count >= 3;) {
        const xy before = kept[ring_previous(i, count)];
        const xy chord = xy_subtract(kept[ring_next(i, count)], before);
        if (xy_distance(before, kept[i]) >= spacing &&
            xy_cross(xy_subtract(kept[i], before), chord) > FLAT_SHARE * spacing * xy_length(chord)) {
            i++;
            continue;
        }
        for (count--; i < count; i++) {
            kept[i] = kept[i + 1];
        }
        i = 0;
    }
    made->points.count = first + (count >= 3 ? count : 0);
    const tsz_shape_fixture fixture = {count, TSZ_SHAPE_FIXTURE_POLYGON, 0};
    return count >= 3 ? ARRAY_PUSH(made->owner, &made->fixtures, fixture) : TSZ_OK;
}

// `stages` are the land in the box, and that again once it is thinned.
static tsz_status add_solid(collider *made, const region *land, xy_box box, region stages[2])
{
    contours *rings = &made->scratch[1];
    contours_clear(rings);
    TRY(clip_region(made->owner, land, box, made->precision, &stages[0]));
    for (size_t i = 0; i < stages[0].rim.list.count; i++) {
        const contour ring = stages[0].rim.list.items[i];
        const contours *thinned = &made->scratch[0];
        TRY(thin(made, stages[0].rim.points.items + ring.first, ring.count, true));
        if (thinned->points.count > 0) {
            TRY(contours_add(made->owner, rings, thinned->points.items, (uint32_t)thinned->points.count, false));
        }
    }
    TRY(resolve_by_rule(made->owner, rings, (fill_options){.precision = made->precision}, &stages[1]));
    return collider_add_convex_parts(made, &stages[1]);
}

tsz_status collider_add_land(collider *made, const region *land, xy_box box)
{
    if (made->desc.solid) {
        region stages[2] = {0};
        const tsz_status status = add_solid(made, land, box, stages);
        region_free(&stages[0]);
        region_free(&stages[1]);
        return status;
    }
    for (size_t i = 0; i < land->rim.list.count; i++) {
        const contour ring = land->rim.list.items[i];
        TRY(add_rim(made, land->rim.points.items + ring.first, ring.count, box));
    }
    return TSZ_OK;
}

tsz_status collider_add_paths(collider *made, const contours *lines, xy shift)
{
    for (size_t index = 0; index < lines->list.count; index++) {
        const contour line = lines->list.items[index];
        const contour_point *points = lines->points.items + line.first;
        for (uint32_t first = 0, last = 1; last < line.count; last++) {
            if (last + 1 == line.count || points[last].variant != points[first].variant) {
                TRY(add_whole(made, points + first, last - first + 1, TSZ_SHAPE_FIXTURE_PATH, shift));
                first = last;
            }
        }
    }
    return TSZ_OK;
}

void collider_free(collider *freed)
{
    ARRAY_FREE(&freed->fixtures);
    ARRAY_FREE(&freed->points);
    contours_free(&freed->scratch[0]);
    contours_free(&freed->scratch[1]);
}
