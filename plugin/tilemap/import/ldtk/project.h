// LDtk projects, for the items of a scene file.
#ifndef TILEMAP_IMPORT_LDTK_PROJECT_H
#define TILEMAP_IMPORT_LDTK_PROJECT_H

#include "formats/json.h"
#include "tsuzura/tilemap.h"

// If an item's file is the project that this load has parsed last, makes its level from that. Otherwise `map` gets 0.
tsz_status ldtk_import_again(const node *item, const char *reference, tsz_tilemap *map);

#endif
