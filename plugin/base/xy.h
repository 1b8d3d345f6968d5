// Points and vectors of a plane, in doubles: crossings and areas need more than cglm's floats give.
#ifndef BASE_XY_H
#define BASE_XY_H

#include <math.h>
#include <stdbool.h>

typedef struct xy {
    double x;
    double y;
} xy;

static inline xy xy_from_floats(const float source[2])
{
    return (xy){source[0], source[1]};
}

static inline bool xy_equal(xy a, xy b)
{
    return a.x == b.x && a.y == b.y;
}

static inline xy xy_add(xy a, xy b)
{
    return (xy){a.x + b.x, a.y + b.y};
}

static inline xy xy_subtract(xy a, xy b)
{
    return (xy){a.x - b.x, a.y - b.y};
}

static inline xy xy_scale(xy a, double factor)
{
    return (xy){a.x * factor, a.y * factor};
}

static inline xy xy_advance(xy from, xy direction, double distance)
{
    return xy_add(from, xy_scale(direction, distance));
}

static inline xy xy_mix(xy a, xy b, double share)
{
    return xy_advance(a, xy_subtract(b, a), share);
}

static inline double xy_dot(xy a, xy b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double xy_cross(xy a, xy b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double xy_length(xy a)
{
    return sqrt(xy_dot(a, a));
}

static inline double xy_distance(xy a, xy b)
{
    return xy_length(xy_subtract(a, b));
}

// Zero stays zero.
static inline xy xy_unit(xy a)
{
    double length = xy_length(a);
    return length > 0 ? xy_scale(a, 1 / length) : a;
}

static inline xy xy_left(xy a)
{
    return (xy){-a.y, a.x};
}

static inline xy xy_right(xy a)
{
    return (xy){a.y, -a.x};
}

static inline xy xy_rotate(xy a, double radians)
{
    return xy_advance(xy_scale(a, cos(radians)), xy_left(a), sin(radians));
}

// The angle from one direction to another, in radians; positive to the left.
static inline double xy_turn(xy from, xy to)
{
    double across = xy_cross(from, to);
    double along = xy_dot(from, to);
    if (!(8 * fabs(across) < along)) {
        return atan2(across, along);
    }
    // Most turns are the small steps of a curve, and for those the series is good to 10 places.
    double slope = across / along;
    double square = slope * slope;
    return slope * (1 + square * (-1.0 / 3 + square * (1.0 / 5 + square * (-1.0 / 7 + square * (1.0 / 9)))));
}

// The vector that moves two lines with these unit normals by one unit each, but no longer than `limit`.
static inline xy xy_miter(xy normal_in, xy normal_out, double limit)
{
    xy sum = xy_add(normal_in, normal_out);
    double length = xy_length(sum);
    return length > 0 ? xy_scale(sum, (2 < limit * length ? 2 / length : limit) / length) : sum;
}

static inline double xy_squared_distance_to_segment(xy point, xy from, xy to)
{
    xy along = xy_subtract(to, from);
    xy away = xy_subtract(point, from);
    double reach = xy_dot(away, along);
    double span = xy_dot(along, along);
    if (reach > 0) {
        away = xy_advance(away, along, reach < span ? -reach / span : -1);
    }
    return xy_dot(away, away);
}

// A linear map, as where it takes the two unit vectors.
typedef struct xy_basis {
    xy x;
    xy y;
} xy_basis;

static inline xy xy_apply(xy_basis basis, xy a)
{
    return xy_advance(xy_scale(basis.x, a.x), basis.y, a.y);
}

// All zero if there is no inverse.
static inline xy_basis xy_invert(xy_basis basis)
{
    double determinant = xy_cross(basis.x, basis.y);
    double factor = fabs(determinant) > 1e-30 ? 1 / determinant : 0;
    return (xy_basis){{basis.y.y * factor, -basis.x.y * factor}, {-basis.y.x * factor, basis.x.x * factor}};
}

#endif
