// Copies a description's lists and strings into the same block as the description, so that it is made, shared and
// freed as one.
#ifndef TILEMAP_MODEL_PACKING_H
#define TILEMAP_MODEL_PACKING_H

#include "base/memory.h"

typedef struct packed_part {
    size_t member; // the offset of a pointer in the description
    size_t bytes;  // that it points to
} packed_part;

// The part for a string member, which it first turns from null to "".
packed_part packed_text(void *whole, size_t member);

// Gives the parts in order of falling alignment. Returns null when memory runs out.
void *pack_parts(owner *owner, const void *whole, size_t size, const packed_part *parts, size_t count);

#endif
