// Polylines: what flattening gives, and what every later step takes and gives.
#ifndef BASE_CONTOURS_H
#define BASE_CONTOURS_H

#include "base/array.h"
#include "base/box.h"

// How a corner came about.
enum {
    POINT_GIVEN,
    POINT_CROSSING, // of two rings, in the latest noding
    POINT_CUT,      // a crossing that its owner has marked, which lasts
};

typedef struct contour_point {
    xy at;
    xy tangent;          // of the curve, either way along it; zero at a corner
    float rounded_turn;  // at the tip of a corner that an offset has rounded, the angle that the corner had
    uint8_t variant;     // of the segment that starts here
    uint8_t own_variant; // of the point itself, which reversing a ring does not move
    bool pinched;        // the rim passes through this point more than once
    uint8_t source;      // POINT_*
} contour_point;

typedef struct contour {
    uint32_t first;
    uint32_t count;
} contour;

// Either rings or open paths.
typedef struct contours {
    ARRAY(contour_point) points;
    ARRAY(contour) list;
} contours;

typedef ARRAY(xy) xy_array;

// For hot loops, where fmin and fmax would be calls.
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double squared_distance_to_box(xy point, xy_box box)
{
    const xy away = {greater(greater(box.low.x - point.x, point.x - box.high.x), 0),
                     greater(greater(box.low.y - point.y, point.y - box.high.y), 0)};
    return xy_dot(away, away);
}

static inline uint32_t ring_next(uint32_t index, uint32_t count)
{
    return index + 1 < count ? index + 1 : 0;
}

static inline uint32_t ring_previous(uint32_t index, uint32_t count)
{
    return (index ? index : count) - 1;
}

void contours_clear(contours *set);
void contours_free(contours *set);

// Makes a contour of the points pushed since the last one. Points within `precision` of the one before are merged,
// and a contour that is left with too few is dropped.
tsz_status contours_finish(owner *owner, contours *set, bool closed, double precision);

// Adds a copy of a contour, backwards if asked. `points` may not be the set's own.
tsz_status contours_add(owner *owner, contours *set, const contour_point *points, uint32_t count, bool backwards);

// Adds a copy without the points that lie within `tolerance` of the rest. Changes of variant stay.
tsz_status contours_add_simplified(owner *owner, contours *set, const contour_point *points, uint32_t count,
                                   bool closed, double tolerance);

// Replaces `distances` by how far each point is along its contour.
tsz_status contours_measure(owner *owner, const contours *set, double_array *distances);

// Positive if it is counter-clockwise.
double ring_area(const contour_point *points, uint32_t count);
double ring_length(const contour_point *points, uint32_t count);
xy_box contour_box(const contour_point *points, size_t count);

#endif
