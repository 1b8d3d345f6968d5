// Where a shape's rings touch or cross, as a designer would say it: points that are nearly on a segment count as on it.
#ifndef SHAPE_MODEL_CONTACTS_H
#define SHAPE_MODEL_CONTACTS_H

#include "base/segment_bvh.h"

// Where two rings, or two parts of one, come within the BVH's precision.
typedef struct contact {
    xy at;
    uint32_t rings[2];
    bool crosses;
} contact;

typedef ARRAY(contact) contact_array;

// Past `most` of them it returns TSZ_OVER_LIMIT, without a message.
tsz_status contacts_find(owner *owner, const segment_bvh *bvh, size_t most, contact_array *found);

#endif
