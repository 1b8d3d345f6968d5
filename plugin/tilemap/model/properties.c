#include "tilemap/model/properties.h"

#include <string.h>

#include "tilemap/model/packing.h"

// Finds where a name is or belongs.
static bool locate(const property_list *list, const char *name, size_t *place)
{
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(list->items[middle]->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *place = low;
    return low < list->count && strcmp(list->items[low]->name, name) == 0;
}

const tsz_map_property *properties_find(const property_list *list, const char *name)
{
    size_t place;
    return locate(list, name, &place) ? list->items[place] : NULL;
}

tsz_status properties_set(owner *owner, property_list *list, const tsz_map_property *property)
{
    size_t place;
    bool known = locate(list, property->name, &place);
    if (!known && list->count >= TSZ_MAP_PROPERTY_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a part may have at most %d properties (TSZ_MAP_PROPERTY_LIMIT)",
                    TSZ_MAP_PROPERTY_LIMIT);
    }
    TRY(ARRAY_RESERVE(owner, list, list->count + !known));
    tsz_map_property whole = *property;
    packed_part parts[] = {packed_text(&whole, offsetof(tsz_map_property, name)),
                           packed_text(&whole, offsetof(tsz_map_property, text))};
    tsz_map_property *copy = pack_parts(owner, &whole, sizeof whole, parts, COUNT_OF(parts));
    if (!copy) {
        return TSZ_OUT_OF_MEMORY;
    }
    if (known) {
        memory_release(list->items[place]);
    } else {
        memmove(list->items + place + 1, list->items + place, (list->count++ - place) * sizeof(tsz_map_property *));
    }
    list->items[place] = copy;
    return TSZ_OK;
}

bool properties_remove(property_list *list, const char *name)
{
    size_t place;
    if (!locate(list, name, &place)) {
        return false;
    }
    memory_release(list->items[place]);
    memmove(list->items + place, list->items + place + 1, (--list->count - place) * sizeof(tsz_map_property *));
    return true;
}

void properties_free(property_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        memory_release(list->items[i]);
    }
    ARRAY_FREE(list);
}
