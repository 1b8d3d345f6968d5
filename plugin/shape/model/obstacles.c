// As in centerline.c, a strip ends where the largest empty circle that touches its path has its middle. Two strips that
// overlap so meet along the line midway between their paths, where both show the same row of their picture. That is
// what joins roads: the verge of each stops at the verge of the other.
#include "shape/model/obstacles.h"

// A rim is opposite if the cosine between the two directions is below the negative of this.
#define OPPOSITE_COSINE 0.05
// A road's own line crops it from this many reaches along it. What is nearer is left to centerline.c.
#define OWN_REACHES 3.0

// A path turns right around its land. If all its left turns come to fewer radians, no two parts face each other.
#define SHALLOW_BAYS 1.0

enum { SHRINK_LIMIT = 8 };

tsz_status obstacles_find(const mesher *mesh, rim_path path, const centerline *along, double slack, obstacles *found)
{
    *found = (obstacles){.slack = slack};
    if (path.closed) {
        double left_turns = 0;
        bool cramped = false;
        for (uint32_t i = 0; i < along->segment_count; i++) {
            left_turns += greater(along->joints.items[i].turn, 0);
            cramped |= along->joints.items[i].cramped[INSIDE];
        }
        found->convex = path.layer->region.rim.list.count == 1 && left_turns < SHALLOW_BAYS;
        // A circle rolls freely within a convex ring that bends nowhere more tightly than it: Blaschke's theorem.
        if (found->convex && !cramped) {
            return TSZ_OK;
        }
        return geometry_get_bvh(mesh->owner, mesh->geometry, path.layer, &found->bvh);
    }
    found->roads = &mesh->geometry->roads;
    found->road = path.road;
    found->shift = layer_path_shift(path.layer);
    return roads_get_bvh(mesh->owner, &mesh->geometry->roads, &found->bvh);
}

void obstacles_aim(obstacles *around, const centerline *along, const contour_point *points, uint32_t segment,
                   double distance)
{
    around->direction = along->joints.items[segment].direction;
    around->distance = distance;
    around->reach = along->reach;
    around->variant = points[segment].variant;
}

static bool is_obstacle(const void *user, const bvh_point *candidate)
{
    const obstacles *around = user;
    const bvh_segment segment = candidate->segment;
    const contour_point *points = around->bvh->rings->points.items;
    if (!around->roads) {
        // A strip's path runs against its rim.
        const xy along = xy_subtract(points[segment.to].at, points[segment.from].at);
        const double agreement = xy_dot(along, around->direction);
        return agreement > 0 && agreement * agreement > OPPOSITE_COSINE * OPPOSITE_COSINE * xy_dot(along, along);
    }
    if (segment.to < segment.from || points[segment.from].variant != around->variant) {
        return false;
    }
    // No strip lies beyond an end, to fill what would be cropped there.
    const double distance = road_distance(around->roads, candidate);
    if (distance <= around->slack || distance >= road_length(around->roads, segment.ring) - around->slack) {
        return false;
    }
    return segment.ring != around->road || fabs(distance - around->distance) > OWN_REACHES * around->reach;
}

// Unlike is_obstacle, it holds for all of a segment if it does for one of its points.
static bool may_be_obstacle(const void *user, const bvh_point *candidate)
{
    const obstacles *around = user;
    if (!around->roads || candidate->segment.ring == around->road) {
        return is_obstacle(user, candidate);
    }
    return candidate->segment.to > candidate->segment.from;
}

bool obstacles_within(const obstacles *around, xy at, double distance)
{
    bvh_point found;
    return around->bvh &&
           segment_bvh_nearest(around->bvh, xy_subtract(at, around->shift), distance, may_be_obstacle, around, &found);
}

// The radius of the circle that touches the path at `from`, toward the unit vector `way`, and also a segment.
static double touching_radius(xy from, xy way, xy start, xy end)
{
    const xy along = xy_subtract(end, start);
    xy normal = xy_left(xy_unit(along));
    normal = xy_dot(normal, xy_subtract(from, start)) < 0 ? xy_scale(normal, -1) : normal;
    const double closing = 1 - xy_dot(normal, way);
    if (closing > 0) {
        const double radius = xy_dot(normal, xy_subtract(from, start)) / closing;
        const double foot = xy_dot(xy_subtract(xy_advance(from, way, radius), start), along);
        if (foot >= 0 && foot <= xy_dot(along, along)) {
            return radius;
        }
    }
    double least = INFINITY;
    for (int i = 0; i < 2; i++) {
        const xy to_end = xy_subtract(i ? end : start, from);
        const double facing = xy_dot(to_end, way);
        least = facing > 0 ? lesser(least, xy_dot(to_end, to_end) / (2 * facing)) : least;
    }
    return least;
}

double obstacles_clearance(const obstacles *around, xy at, xy way, double wanted)
{
    if (!around->bvh) {
        return wanted;
    }
    const contour_point *points = around->bvh->rings->points.items;
    const double stretch = xy_length(way);
    const xy from = xy_subtract(at, around->shift);
    const xy unit = xy_scale(way, 1 / stretch);
    double radius = wanted * stretch;
    bvh_point found;
    int shrinks = 0;
    for (; shrinks < SHRINK_LIMIT && segment_bvh_nearest(around->bvh, xy_advance(from, unit, radius),
                                                         radius - around->slack, is_obstacle, around, &found);
         shrinks++) {
        radius =
            lesser(radius, touching_radius(from, unit, points[found.segment.from].at, points[found.segment.to].at));
    }
    // The two strips overlap by a hair, since each only comes close to the line between them.
    return shrinks ? lesser(wanted, radius / stretch + around->slack) : wanted;
}
