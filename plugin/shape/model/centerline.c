#include "shape/model/centerline.h"

// Art has a seam at a sharp joint, and bends at a smooth one. Between short segments, which are the steps of a tight
// curve, it bends by more.
#define SHARP_TURN (16 * RADIANS_PER_DEGREE)
#define SHARP_TURN_OF_STEPS (45 * RADIANS_PER_DEGREE)
// Parts of a path that are more reaches apart along it, or more segments, may overlap.
#define NEARBY_REACHES 6
enum { NEARBY_SEGMENTS = 48 };

// Walks the segments before or after one, for as long as they are near it.
typedef struct nearby_walk {
    uint32_t segment;
    bool forward;
    double passed;
    uint32_t steps;
} nearby_walk;

static double segment_length(const centerline *along, uint32_t segment)
{
    return along->joints.items[segment + 1].distance - along->joints.items[segment].distance;
}

static bool step_nearby(const centerline *along, nearby_walk *walk)
{
    uint32_t count = along->segment_count;
    walk->passed += walk->steps ? segment_length(along, walk->segment) : 0;
    bool at_end = !along->closed && walk->segment == (walk->forward ? count - 1 : 0);
    walk->segment = walk->forward ? ring_next(walk->segment, count) : ring_previous(walk->segment, count);
    return !at_end && ++walk->steps <= NEARBY_SEGMENTS && walk->steps < count &&
           walk->passed < NEARBY_REACHES * along->reach;
}

static void mark_cramped(centerline *along, uint32_t index)
{
    const joint *bend = &along->joints.items[index];
    uint32_t before = ring_previous(index, along->segment_count);
    double length = (segment_length(along, before) + segment_length(along, index)) / 2;
    if (!bend->sharp && fabs(bend->turn) * along->reach <= length) {
        return;
    }
    // A left turn closes in on the outside.
    centerline_side side = bend->turn > 0 ? OUTSIDE : INSIDE;
    for (int forward = 0; forward < 2; forward++) {
        for (nearby_walk walk = {.segment = forward ? before : index, .forward = forward}; step_nearby(along, &walk);) {
            along->joints.items[walk.segment].cramped[side] = true;
        }
    }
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
    *measured = (centerline){measured->joints, last, 0, joints[last].distance, reach, path.closed};
    for (uint32_t i = 1; i <= last; i++) {
        joints[i].turn = xy_turn(joints[i - 1].direction, joints[i].direction);
        bool steps = fmax(segment_length(measured, i - 1), segment_length(measured, i < last ? i : 0)) < reach / 2;
        joints[i].sharp = fabs(joints[i].turn) > (steps ? SHARP_TURN_OF_STEPS : SHARP_TURN);
        measured->corner_count += fabs(joints[i].turn) > SHARP_TURN_OF_STEPS;
    }
    joints[0].turn = joints[last].turn;
    joints[0].sharp = joints[last].sharp;
    for (uint32_t i = 0; i < last; i++) {
        mark_cramped(measured, i);
    }
    return TSZ_OK;
}

static xy end_normal(const centerline *along, uint32_t segment, int end)
{
    const joint *joints = along->joints.items;
    xy normal = xy_left(joints[segment].direction);
    if (joints[segment + end].sharp || joints[segment + end].turn == 0) {
        return normal;
    }
    uint32_t neighbour = end ? segment + 1 : ring_previous(segment, along->segment_count);
    return xy_miter(normal, xy_left(joints[neighbour].direction), 2);
}

centerline_place centerline_place_at(const centerline *along, uint32_t segment, double distance)
{
    const joint *ends = &along->joints.items[segment];
    double share = (distance - ends[0].distance) / segment_length(along, segment);
    return (centerline_place){xy_mix(ends[0].at, ends[1].at, share),
                              xy_mix(end_normal(along, segment, 0), end_normal(along, segment, 1), share)};
}

// The radius of the largest circle that touches the path at `from` and does not cross another segment.
static double clearance_before(const centerline *along, uint32_t other, xy from, xy way, double sign)
{
    const joint *ends = &along->joints.items[other];
    xy normal = xy_scale(xy_left(ends[0].direction), sign);
    double height = xy_dot(xy_subtract(from, ends[0].at), normal);
    double closing = 1 - xy_dot(way, normal);
    if (height < 0 || closing <= 0) {
        return INFINITY;
    }
    double radius = height / closing;
    double foot = xy_dot(xy_subtract(xy_advance(from, way, radius), ends[0].at), ends[0].direction);
    if (foot >= 0 && foot <= segment_length(along, other)) {
        return radius;
    }
    xy to_end = xy_subtract(ends[foot > 0].at, from);
    double facing = xy_dot(to_end, way);
    return facing > 0 ? xy_dot(to_end, to_end) / (2 * facing) : INFINITY;
}

double centerline_clearance(const centerline *along, uint32_t segment, double distance, centerline_side side,
                            double wanted)
{
    const joint *ends = &along->joints.items[segment];
    if (!ends[0].cramped[side]) {
        return wanted;
    }
    // On a corner itself there is no telling which side of the next segment a place is on.
    double nudge = 1e-6 * fmin(along->reach, segment_length(along, segment));
    centerline_place place =
        centerline_place_at(along, segment, fmax(ends[0].distance + nudge, fmin(distance, ends[1].distance - nudge)));
    double sign = side == OUTSIDE ? 1 : -1;
    for (int forward = 0; forward < 2; forward++) {
        for (nearby_walk walk = {.segment = segment, .forward = forward}; step_nearby(along, &walk);) {
            // A smooth joint is mitred, so its two segments leave each other room.
            if (walk.steps > 1 || ends[forward].sharp) {
                wanted =
                    fmin(wanted, clearance_before(along, walk.segment, place.at, xy_scale(place.outward, sign), sign));
            }
        }
    }
    return wanted;
}
