// The custom properties of one part of a map or a tileset. Zeroed, a list is empty.
#ifndef TILEMAP_MODEL_PROPERTIES_H
#define TILEMAP_MODEL_PROPERTIES_H

#include "base/array.h"
#include "tsuzura/map_data.h"

// Sorted by name. Each is one block, with its strings.
typedef ARRAY(tsz_map_property *) property_list;

// Null if there is none.
const tsz_map_property *properties_find(const property_list *list, const char *name);
tsz_status properties_set(owner *owner, property_list *list, const tsz_map_property *property);
// False if there is none.
bool properties_remove(property_list *list, const char *name);
void properties_free(property_list *list);

#endif
