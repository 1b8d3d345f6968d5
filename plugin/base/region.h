// The part of the plane that rings enclose.
#ifndef BASE_REGION_H
#define BASE_REGION_H

#include "base/contours.h"

typedef struct region {
    contours rim; // noded rings that do not cross or share a segment, with the inside on their left
    double area;
} region;

typedef enum fill_rule { FILL_POSITIVE, FILL_NONZERO, FILL_EVEN_ODD } fill_rule;

typedef struct fill_options {
    fill_rule rule;
    double precision;       // specks that are thinner are left out
    size_t most_contacts;   // with 0, the rings may not even touch
    const int32_t *weights; // how often each ring counts; null for once
} fill_options;

// Fills rings that may cross. They must be finite, and should lie around the origin. After a failure the region is
// zeroed. TSZ_OVER_LIMIT says that the rings are too tangled, and comes without a message.
tsz_status region_fill(owner *owner, const contours *rings, fill_options options, region *filled);
void region_free(region *freed);

#endif
