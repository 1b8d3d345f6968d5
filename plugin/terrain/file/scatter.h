// The keys "scatter", "removed" and "clearings" of a terrain.
#ifndef TERRAIN_FILE_SCATTER_H
#define TERRAIN_FILE_SCATTER_H

#include "formats/object_format.h"
#include "terrain/model/terrain.h"

extern const record terrain_scatter_record;

// Each replaces the whole list.
tsz_status terrain_read_scatter(const node *list, tsz_terrain terrain);
tsz_status terrain_read_removed(const node *list, tsz_terrain terrain);
tsz_status terrain_read_clearings(const node *list, tsz_terrain terrain);

void terrain_write_scatter(writer *writer, const terrain_item *terrain, json_object *target);

#endif
