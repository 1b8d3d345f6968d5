// Splits rings wherever they cross or touch, so that their segments meet at their ends alone.
#ifndef BASE_NODING_H
#define BASE_NODING_H

#include "base/contours.h"

// The points of noded rings lie on a grid that is coarse enough for the difference of two to be exact. For two such
// differences, this is the cross product with its true sign, and 0 only if they are parallel.
double grid_cross_slowly(xy a, xy b);

static inline double grid_cross(xy a, xy b)
{
    // Rounding never swaps two numbers, so products that differ once rounded differ the same way in truth.
    double rounded = xy_cross(a, b);
    return rounded != 0 ? rounded : grid_cross_slowly(a, b);
}

// Positive if `c` is left of the line from `a` to `b`.
static inline double grid_orientation(xy a, xy b, xy c)
{
    return grid_cross(xy_subtract(b, a), xy_subtract(c, a));
}

// Fills an empty set with one ring for each that is given, in the same order. One that has collapsed has no points.
// `simple` tells whether no two segments met, other than neighbours. Free the set after a failure too.
// Past `most_contacts` it returns TSZ_OVER_LIMIT, and leaves the message to the caller.
tsz_status node_rings(owner *owner, const contours *rings, size_t most_contacts, contours *noded, bool *simple);

#endif
