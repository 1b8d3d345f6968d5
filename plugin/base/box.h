// Axis-aligned bounding boxes (AABBs): `bounds` in space, `xy_box` in a plane, and `cell_box` on a grid of cells,
// texels or pixels.
#ifndef BASE_BOX_H
#define BASE_BOX_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/xy.h"

// ---- In space ----

typedef struct bounds {
    double minimum[3];
    double maximum[3];
} bounds;

static inline bounds bounds_empty(void)
{
    return (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool bounds_is_empty(const bounds *box)
{
    return !(box->minimum[0] <= box->maximum[0]);
}

static inline void bounds_unite(bounds *box, const bounds *other)
{
    for (int i = 0; i < 3; i++) {
        box->minimum[i] = other->minimum[i] < box->minimum[i] ? other->minimum[i] : box->minimum[i];
        box->maximum[i] = other->maximum[i] > box->maximum[i] ? other->maximum[i] : box->maximum[i];
    }
}

static inline void bounds_add(bounds *box, const double point[3])
{
    bounds_unite(box, &(bounds){{point[0], point[1], point[2]}, {point[0], point[1], point[2]}});
}

// Corners are numbered from 0 to 7.
static inline void bounds_corner(const bounds *box, int corner, double point[3])
{
    for (int i = 0; i < 3; i++) {
        point[i] = corner >> i & 1 ? box->maximum[i] : box->minimum[i];
    }
}

// The greatest value that a plane's equation has in a box, with the plane relative to `origin`. For an empty box it is
// no number, or minus infinity.
static inline double bounds_most_in_plane(const bounds *box, const double plane[4], const double origin[3])
{
    double most = plane[3];
    for (int axis = 0; axis < 3; axis++) {
        most += plane[axis] * ((plane[axis] > 0 ? box->maximum : box->minimum)[axis] - origin[axis]);
    }
    return most;
}

// ---- In a plane ----

typedef struct xy_box {
    xy low;
    xy high;
} xy_box;

static inline xy_box xy_box_empty(void)
{
    return (xy_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline bool xy_box_is_empty(xy_box box)
{
    return box.low.x > box.high.x || box.low.y > box.high.y;
}

static inline xy_box xy_box_unite(xy_box a, xy_box b)
{
    return (xy_box){{a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y},
                    {a.high.x > b.high.x ? a.high.x : b.high.x, a.high.y > b.high.y ? a.high.y : b.high.y}};
}

static inline xy_box xy_box_add(xy_box box, xy point)
{
    return xy_box_unite(box, (xy_box){point, point});
}

static inline xy_box xy_box_of_segment(xy from, xy to)
{
    return xy_box_add((xy_box){from, from}, to);
}

static inline xy_box xy_box_grow(xy_box box, double margin)
{
    return (xy_box){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

static inline bool xy_boxes_meet(xy_box a, xy_box b)
{
    // One branch, since four would mostly be mispredicted.
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) & (b.low.y <= a.high.y);
}

// The longer side.
static inline double xy_box_size(xy_box box)
{
    return fmax(fmax(box.high.x - box.low.x, box.high.y - box.low.y), 0);
}

static inline xy_box xy_box_intersect(xy_box a, xy_box b)
{
    return (xy_box){{fmax(a.low.x, b.low.x), fmax(a.low.y, b.low.y)},
                    {fmin(a.high.x, b.high.x), fmin(a.high.y, b.high.y)}};
}

static inline xy_box xy_box_move(xy_box box, xy by)
{
    return (xy_box){xy_add(box.low, by), xy_add(box.high, by)};
}

// ---- On a grid ----

// The right and the bottom lie just outside it.
typedef struct cell_box {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} cell_box;

static inline bool cell_box_is_empty(cell_box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

static inline cell_box cell_box_intersect(cell_box a, cell_box b)
{
    return (cell_box){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                      a.right < b.right ? a.right : b.right, a.bottom < b.bottom ? a.bottom : b.bottom};
}

static inline cell_box cell_box_unite(cell_box a, cell_box b)
{
    if (cell_box_is_empty(a) || cell_box_is_empty(b)) {
        return cell_box_is_empty(a) ? b : a;
    }
    return (cell_box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                      a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

// Axis 0 is x.
static inline int64_t cell_box_start(cell_box box, int axis)
{
    return axis ? box.top : box.left;
}

static inline int64_t cell_box_length(cell_box box, int axis)
{
    return (axis ? box.bottom : box.right) - cell_box_start(box, axis);
}

#endif
