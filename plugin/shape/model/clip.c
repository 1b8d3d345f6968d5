// Rings are cut by one side after the other: Sutherland and Hodgman, "Reentrant polygon clipping" (1974).
#include "shape/model/clip.h"

#include "shape/model/resolve.h"

enum { SIDES = 4 };

// Sides are numbered: low x, low y, high x, high y.
static double side_limit(xy_box box, int side)
{
    const xy corner = side < 2 ? box.low : box.high;
    return side % 2 ? corner.y : corner.x;
}

// Positive on the box's side of the line.
static double depth_within(xy at, xy_box box, int side)
{
    const double past = (side % 2 ? at.y : at.x) - side_limit(box, side);
    return side < 2 ? past : -past;
}

bool clip_segment(xy from, xy to, xy_box box, double shares[2])
{
    shares[0] = 0;
    shares[1] = 1;
    for (int side = 0; side < SIDES; side++) {
        const double start = depth_within(from, box, side);
        const double end = depth_within(to, box, side);
        if (start < 0 && end < 0) {
            return false;
        }
        shares[0] = start < 0 ? greater(shares[0], start / (start - end)) : shares[0];
        shares[1] = end < 0 ? lesser(shares[1], start / (start - end)) : shares[1];
    }
    return shares[0] < shares[1];
}

// `kept` gets only points.
static tsz_status clip_by_side(owner *owner, const contour_point *points, uint32_t count, xy_box box, int side,
                               contours *kept)
{
    kept->points.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const xy to = points[ring_next(i, count)].at;
        const double start = depth_within(points[i].at, box, side);
        const double end = depth_within(to, box, side);
        if (start >= 0) {
            TRY(ARRAY_PUSH(owner, &kept->points, points[i]));
        }
        if ((start < 0) != (end < 0)) {
            contour_point cut = {.at = xy_mix(points[i].at, to, start / (start - end)), .variant = points[i].variant};
            *(side % 2 ? &cut.at.y : &cut.at.x) = side_limit(box, side);
            TRY(ARRAY_PUSH(owner, &kept->points, cut));
        }
    }
    return TSZ_OK;
}

static tsz_status clip_ring(owner *owner, const contour_point *points, uint32_t count, xy_box box, bool backwards,
                            contours scratch[2], contours *clipped)
{
    const xy_box around = contour_box(points, count);
    if (!xy_boxes_meet(around, box)) {
        return TSZ_OK;
    }
    for (int side = 0, next = 0; side < SIDES; side++) {
        if (depth_within(side < 2 ? around.low : around.high, box, side) < 0) {
            TRY(clip_by_side(owner, points, count, box, side, &scratch[next]));
            points = scratch[next].points.items;
            count = (uint32_t)scratch[next].points.count;
            next = 1 - next;
        }
    }
    return count >= 3 ? contours_add(owner, clipped, points, count, backwards) : TSZ_OK;
}

tsz_status clip_rings(owner *owner, const contours *rings, xy_box box, bool backwards, contours *clipped)
{
    contours scratch[2] = {0};
    tsz_status status = TSZ_OK;
    for (size_t i = 0; status == TSZ_OK && i < rings->list.count; i++) {
        const contour ring = rings->list.items[i];
        status = clip_ring(owner, rings->points.items + ring.first, ring.count, box, backwards, scratch, clipped);
    }
    contours_free(&scratch[0]);
    contours_free(&scratch[1]);
    return status;
}

tsz_status clip_region(owner *owner, const region *whole, xy_box box, double precision, region *clipped)
{
    *clipped = (region){0};
    contours rings = {0};
    tsz_status status = clip_rings(owner, &whole->rim, box, false, &rings);
    if (status == TSZ_OK) {
        status = resolve_by_rule(owner, &rings, (fill_options){.precision = precision}, clipped);
    }
    contours_free(&rings);
    return status;
}

bool lies_on_cut(xy from, xy to, xy_box box, double precision)
{
    bool lies = false;
    for (int side = 0; side < SIDES; side++) {
        lies |= depth_within(from, box, side) <= precision && depth_within(to, box, side) <= precision;
    }
    return lies;
}
