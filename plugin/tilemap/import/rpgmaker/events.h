// What an RPG Maker map holds for the game: its events, its name and its note.
#ifndef TILEMAP_IMPORT_RPGMAKER_EVENTS_H
#define TILEMAP_IMPORT_RPGMAKER_EVENTS_H

#include "formats/json.h"
#include "tsuzura/tilemap.h"

// Adds a layer of objects with this order, and the map's own properties.
tsz_status rpgmaker_read_events(const node *root, tsz_tilemap map, uint32_t tile_size, int32_t order);

#endif
