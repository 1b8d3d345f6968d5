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

tsz_status check_own_list(owner *owner, const char *name, const void *list, uint32_t count, const void *own_list,
                          uint32_t own_count)
{
    if (list && list == own_list && count > own_count) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s is the library's list of %u, but its count is %u", name, own_count,
                    count);
    }
    return TSZ_OK;
}
