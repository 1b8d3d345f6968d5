// Sorts points by y, and those of equal y by x.
#ifndef BASE_POINT_SORT_H
#define BASE_POINT_SORT_H

#include "base/array.h"
#include "base/xy.h"

typedef struct indexed_point {
    xy at;
    uint32_t index;
} indexed_point;

typedef ARRAY(indexed_point) indexed_point_array;

static inline bool xy_precedes(xy a, xy b)
{
    return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}

// Equal points keep their order. The array may get another block.
tsz_status point_sort(owner *owner, indexed_point_array *points);

#endif
