// How far a loaded terrain's chunks reach: what that will cost, and what a version 1 file meant by its view_distance.
#ifndef TERRAIN_FILE_REACH_H
#define TERRAIN_FILE_REACH_H

#include "formats/object_format.h"
#include "tsuzura/terrain.h"

// For a terrain that was just made from a node. It migrates its chunk_distance, and counts one player's chunks against
// the load's memory limit.
tsz_status terrain_settle_reach(const node *at, tsz_terrain handle);

#endif
