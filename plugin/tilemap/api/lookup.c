#include "tilemap/api/lookup.h"

static uint32_t first_of_part(uint32_t part)
{
    return part == TSZ_MAP_PART_TILE || part == TSZ_MAP_PART_TERRAIN;
}

tsz_status check_part(owner *owner, uint32_t part, uint32_t index, size_t count)
{
    static const char *const nouns[] = {"whole", "layer", "object", "tile", "terrain"};
    uint32_t first = first_of_part(part);
    if (index < first || index - first >= count) {
        return FAIL(owner, TSZ_NOT_FOUND, "there is no %s %u; there are %zu, counted from %u", nouns[part], index,
                    count, first);
    }
    return TSZ_OK;
}
