// How far a loaded terrain's chunks reach: what that will cost, and what a version 1 file meant by its view_distance.
#ifndef TERRAIN_FILE_REACH_H
#define TERRAIN_FILE_REACH_H

#include "formats/object_format.h"
#include "tsuzura/terrain.h"

// Counts one player's chunks against the load's memory limit. They come later, with the first update, but a file of a
// few bytes must not be able to ask for any number.
tsz_status terrain_promise_chunks(const node *at, tsz_terrain handle);
// In version 1 the full chunks filled the view. Where they cannot, the scene still opens, with far land and a warning.
tsz_status terrain_migrate_reach(const node *at, tsz_terrain handle);

#endif
