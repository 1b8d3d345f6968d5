// The limits on a map's cells, for readers that must refuse a file before they allocate for it.
#ifndef TILEMAP_FILE_MAP_SIZE_H
#define TILEMAP_FILE_MAP_SIZE_H

#include "base/owner.h"
#include "tsuzura/tilemap.h"

// The message has no place.
static inline tsz_status map_size_check(owner *owner, long long columns, long long rows, long long layers)
{
    if (columns > TSZ_TILEMAP_SIDE_LIMIT || rows > TSZ_TILEMAP_SIDE_LIMIT || columns * rows > TSZ_TILEMAP_AREA_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the map is %lld x %lld cells, past the limit of %d on a side or %d in all",
                    columns, rows, TSZ_TILEMAP_SIDE_LIMIT, TSZ_TILEMAP_AREA_LIMIT);
    }
    if (columns * rows * layers > TSZ_TILEMAP_CELL_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%lld layers of %lld x %lld hold more than the limit of %d cells", layers,
                    columns, rows, TSZ_TILEMAP_CELL_LIMIT);
    }
    if (layers > TSZ_TILEMAP_LAYER_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%lld layers are more than the limit of %d", layers,
                    TSZ_TILEMAP_LAYER_LIMIT);
    }
    return TSZ_OK;
}

#endif
