// A strip that is wider than a bend is tight would cover the inside of the bend twice. So it ends at the path's medial
// axis, whose distance from a place is the radius of the largest circle that touches the path there and crosses no
// other part of it. That circle is found by shrinking it, as in Ma, Bae and Choi, "3D medial axis point approximation
// using nearest neighbors and the normal field" (2012). Only segments near a tight bend are searched, among their
// neighbours.
#include "shape/model/centerline.h"

// Art has a seam at a sharp joint, and bends at a smooth one. Between short segments, which are the steps of a tight
// curve, it bends by more.
#define SHARP_TURN (16 * RADIANS_PER_DEGREE)
#define SHARP_TURN_OF_STEPS (45 * RADIANS_PER_DEGREE)
// Parts of a path that are more reaches apart along it, or more segments, may overlap.
#define NEARBY_REACHES 6
enum { NEARBY_SEGMENTS = 48 };
// Around an arc, all segments give about the same clearance. One that gives less by no more than this share is passed.
#define CLEARANCE_SLACK 5e-4

static double segment_length(const centerline *along, uint32_t segment)
{
    return along->joints.items[segment + 1].distance - along->joints.items[segment].distance;
}

static uint32_t step_from(const centerline *along, uint32_t segment, bool forward)
{
    return forward ? ring_next(segment, along->segment_count) : ring_previous(segment, along->segment_count);
}

// Slides a window along the path. It holds the segments that start within reach of the end of the one in hand.
static void count_nearby(centerline *along, bool forward)
{
    uint32_t count = along->segment_count;
    uint32_t segment = forward ? 0 : count - 1;
    uint32_t farthest = segment;
    uint32_t held = 0;
    double passed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t most = along->closed ? count - 1 : count - 1 - i;
        for (; held < most && held < NEARBY_SEGMENTS && passed < NEARBY_REACHES * along->reach; held++) {
            farthest = step_from(along, farthest, forward);
            passed += segment_length(along, farthest);
        }
        along->joints.items[segment].nearby[forward] = (uint8_t)held;
        segment = step_from(along, segment, forward);
        passed = held > 1 ? passed - segment_length(along, segment) : 0;
        held -= held > 0;
    }
}

static void mark_cramped(centerline *along, uint32_t index)
{
    joint *joints = along->joints.items;
    const joint *bend = &joints[index];
    uint32_t before = ring_previous(index, along->segment_count);
    double length = (segment_length(along, before) + segment_length(along, index)) / 2;
    if (!bend->sharp && fabs(bend->turn) * along->reach <= length) {
        return;
    }
    // A left turn closes in on the outside.
    centerline_side side = bend->turn > 0 ? OUTSIDE : INSIDE;
    for (int forward = 0; forward < 2; forward++) {
        uint32_t segment = forward ? before : index;
        for (uint32_t left = joints[segment].nearby[forward]; left > 0; left--) {
            segment = step_from(along, segment, forward);
            joints[segment].cramped[side] = true;
        }
    }
}

static xy end_normal(const centerline *along, uint32_t segment, int end)
{
    const joint *joints = along->joints.items;
    xy normal = xy_left(joints[segment].direction);
    if (joints[segment + end].sharp || joints[segment + end].turn == 0) {
        return normal;
    }
    return xy_miter(normal, xy_left(joints[step_from(along, segment, end)].direction), 2);
}

tsz_status centerline_measure(owner *owner, rim_path path, double reach, centerline *measured)
{
    uint32_t last = path.count - !path.closed;
    measured->joints.count = 0;
    TRY(ARRAY_RESIZE(owner, &measured->joints, last + 1));
    joint *joints = measured->joints.items;
    joints[0].at = path.points[0].at;
    for (uint32_t i = 0; i < last; i++) {
        joints[i + 1].at = path.points[ring_next(i, path.count)].at;
        xy along = xy_subtract(joints[i + 1].at, joints[i].at);
        joints[i + 1].distance = joints[i].distance + xy_length(along);
        joints[i].direction = xy_unit(along);
    }
    joints[last].direction = joints[path.closed ? 0 : last - 1].direction;
    *measured = (centerline){measured->joints, last, 0, joints[last].distance, reach, path.closed, {0, 0}};
    for (uint32_t i = 1; i <= last; i++) {
        joints[i].turn = xy_turn(joints[i - 1].direction, joints[i].direction);
        bool steps = greater(segment_length(measured, i - 1), segment_length(measured, i < last ? i : 0)) < reach / 2;
        joints[i].sharp = fabs(joints[i].turn) > (steps ? SHARP_TURN_OF_STEPS : SHARP_TURN);
        measured->corner_count += fabs(joints[i].turn) > SHARP_TURN_OF_STEPS;
    }
    joints[0].turn = joints[last].turn;
    joints[0].sharp = joints[last].sharp;
    count_nearby(measured, false);
    count_nearby(measured, true);
    for (uint32_t i = 0; i < last; i++) {
        mark_cramped(measured, i);
        joints[i].outward[0] = i > 0 && !joints[i].sharp ? joints[i - 1].outward[1] : end_normal(measured, i, 0);
        joints[i].outward[1] = end_normal(measured, i, 1);
    }
    return TSZ_OK;
}

centerline_place centerline_place_at(const centerline *along, uint32_t segment, double distance)
{
    const joint *ends = &along->joints.items[segment];
    double share = (distance - ends[0].distance) / segment_length(along, segment);
    return (centerline_place){xy_mix(ends[0].at, ends[1].at, share), xy_mix(ends->outward[0], ends->outward[1], share)};
}

// The largest circle that touches the path at `from` and crosses none of the segments that it has been fitted to.
typedef struct inscribed_circle {
    xy from;
    xy way;
    double sign; // 1 if it lies left of the path
    double radius;
    xy center;
    uint32_t touched; // the segment that bounds it
} inscribed_circle;

static void shrink_to(inscribed_circle *circle, const joint ends[2], uint32_t segment)
{
    double height = circle->sign * xy_cross(ends[0].direction, xy_subtract(circle->from, ends[0].at));
    double closing = 1 - circle->sign * xy_cross(ends[0].direction, circle->way);
    if (height < 0 || closing <= 0) {
        return;
    }
    double radius = height / closing;
    double foot = xy_dot(xy_subtract(xy_advance(circle->from, circle->way, radius), ends[0].at), ends[0].direction);
    if (foot < 0 || foot > ends[1].distance - ends[0].distance) {
        xy to_end = xy_subtract(ends[foot > 0].at, circle->from);
        double facing = xy_dot(to_end, circle->way);
        radius = facing > 0 ? xy_dot(to_end, to_end) / (2 * facing) : INFINITY;
    }
    if (radius < circle->radius) {
        circle->radius = radius;
        circle->center = xy_advance(circle->from, circle->way, radius);
        circle->touched = segment;
    }
}

static void fit_to_range(inscribed_circle *circle, const joint *joints, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        double height = circle->sign * xy_cross(joints[i].direction, xy_subtract(circle->center, joints[i].at));
        if (height < circle->radius * (1 - CLEARANCE_SLACK)) {
            shrink_to(circle, joints + i, i);
        }
    }
}

// Fits it to `length` segments from `first` on, which may lie up to once round the ring too far.
static void fit_to_run(inscribed_circle *circle, const centerline *along, uint32_t first, uint32_t length)
{
    uint32_t count = along->segment_count;
    first -= first >= count ? count : 0;
    // What bounded the last circle mostly bounds this one too, so that few of the others come near it.
    uint32_t likely = circle->touched;
    if ((likely >= first ? likely - first : likely + count - first) < length) {
        fit_to_range(circle, along->joints.items, likely, likely + 1);
    }
    uint32_t wrapped = first + length > count ? first + length - count : 0;
    fit_to_range(circle, along->joints.items, first, first + length - wrapped);
    fit_to_range(circle, along->joints.items, 0, wrapped);
}

double centerline_unfolded_depth(const centerline *along, uint32_t segment, centerline_side side, double wanted)
{
    const joint *start = &along->joints.items[segment];
    double narrowing = xy_dot(start->direction, xy_subtract(start->outward[side], start->outward[1 - side]));
    return wanted * narrowing > segment_length(along, segment) ? segment_length(along, segment) / narrowing : wanted;
}

double centerline_clearance(centerline *along, uint32_t segment, double distance, centerline_side side, double wanted)
{
    const joint *ends = &along->joints.items[segment];
    if (!ends[0].cramped[side]) {
        return wanted;
    }
    // On a corner itself there is no telling which side of the next segment a place is on.
    double nudge = 1e-6 * lesser(along->reach, segment_length(along, segment));
    distance = greater(ends[0].distance + nudge, lesser(distance, ends[1].distance - nudge));
    centerline_place place = centerline_place_at(along, segment, distance);
    double sign = side == OUTSIDE ? 1 : -1;
    xy way = xy_scale(place.outward, sign);
    wanted = centerline_unfolded_depth(along, segment, side, wanted);
    inscribed_circle circle = {place.at, way, sign, wanted, xy_advance(place.at, way, wanted), along->touched[side]};
    // A smooth joint is mitred, so its two segments leave each other room.
    uint32_t skipped[2] = {!ends[0].sharp, !ends[1].sharp};
    uint32_t before = ends->nearby[0];
    uint32_t after = ends->nearby[1];
    uint32_t count = along->segment_count;
    if (before + after >= count - 1 && along->closed) {
        fit_to_run(&circle, along, segment + 1 + skipped[1], count - 1 - skipped[0] - skipped[1]);
    } else {
        fit_to_run(&circle, along, segment + count - before, before > 0 ? before - skipped[0] : 0);
        fit_to_run(&circle, along, segment + 1 + skipped[1], after > 0 ? after - skipped[1] : 0);
    }
    along->touched[side] = circle.touched;
    return circle.radius;
}
