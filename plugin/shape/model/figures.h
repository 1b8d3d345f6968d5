// The land of rings in figures, each of which is united with those before it, or is subtracted from them.
#ifndef SHAPE_MODEL_FIGURES_H
#define SHAPE_MODEL_FIGURES_H

#include "base/region.h"
#include "shape/model/flatten.h"

// Also lists where the rings of each figure cross. After a failure the region is zeroed, and the list is the caller's
// to free.
tsz_status resolve_figures(owner *owner, const flat_outlines *flat, region *filled, xy_array *crossings);

// Where the rings of a figure end.
static inline size_t figure_end(const flat_outlines *flat, size_t index)
{
    return index + 1 < flat->figures.count ? flat->figures.items[index + 1].first_ring : flat->rings.list.count;
}

#endif
