/// Changing a terrain: brushes that dig, build, paint and cut holes, and heightmaps. The rules at the top of terrain.h
/// hold here too.
#ifndef TSUZURA_TERRAIN_EDITS_H
#define TSUZURA_TERRAIN_EDITS_H

#include "files.h"
#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- The heightmap ----

/// Where a terrain's heightmap lies, in the terrain's own coordinates and heights. Sample (column, row) is at `at` +
/// `spacing` * (column, row) in x and z, with straight lines between samples.
typedef struct tsz_terrain_heightmap {
    uint32_t struct_size;
    uint32_t alone; ///< Whether there is no ground around it: each cell whose middle lies outside is a hole.
    double at[2];
    double spacing;
    double heights[2]; ///< Of the least and the greatest value that a sample can have.
    double blend;      ///< Outside it the land returns to the noise within this distance.
} tsz_terrain_heightmap;

#ifdef __cplusplus
}
#endif

#endif
