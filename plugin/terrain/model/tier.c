#include "terrain/model/tier.h"

#include <math.h>
#include <string.h>

#include "terrain/model/horizon.h"

#define USUAL_CHUNK_DISTANCE 1500.0
// A far tier ends this many of its cells from the player. A cell then spans 1.2 to 2.4 pixels in a usual view of 720
// rows, and a tier has about 290 chunks.
#define TIER_CELLS 512.0
// No tier is added for less than this much more distance, which also keeps a tier's two bands apart.
#define NARROWEST_TIER 1.25
enum { FAR_RESOLUTION = 64, FAR_HORIZON_RESOLUTION_LIMIT = 32, SHORTEST_HORIZON_REACH = 4 };

// Shadows reach as far in every tier, as long as that is a few cells, so that they do not change at a handover.
chunk_layout tier_layout(const height_field *field, uint32_t tier)
{
    if (tier == 0) {
        return (chunk_layout){field->chunk_size, field->resolution, field->horizon_resolution, HORIZON_REACH};
    }
    double size = ldexp(field->chunk_size / field->resolution * FAR_RESOLUTION, (int)tier - 1);
    double finest = size / field->chunk_size * field->horizon_resolution;
    double cells = fmin(fmax(floor(finest), 1), FAR_HORIZON_RESOLUTION_LIMIT);
    double reach = fmin(fmax(round(HORIZON_REACH * cells / finest), SHORTEST_HORIZON_REACH), HORIZON_REACH);
    return (chunk_layout){size, FAR_RESOLUTION, (uint32_t)cells, (uint32_t)reach};
}

noise_grid layout_grid(const chunk_layout *layout, chunk_key key, uint32_t divisions, uint32_t apron)
{
    uint32_t side = divisions + 1 + 2 * apron;
    return (noise_grid){
        .first = {key.x * divisions - apron, key.z * divisions - apron},
        .count = {side, side},
        .length = layout->size,
        .divisions = divisions,
    };
}

double terrain_chunk_reach(const tsz_terrain_desc *desc)
{
    return fmin(desc->view_distance, desc->chunk_distance > 0 ? desc->chunk_distance : USUAL_CHUNK_DISTANCE);
}

void tiers_plan(const tsz_terrain_desc *desc, tier_ring rings[TIER_LIMIT])
{
    memset(rings, 0, TIER_LIMIT * sizeof *rings);
    tier_ring *finer = rings;
    finer->farthest = terrain_chunk_reach(desc);
    double full_cell = desc->chunk_size / desc->resolution;
    for (uint32_t tier = 1; tier < TIER_LIMIT && finer->farthest < desc->view_distance; tier++) {
        double cell = ldexp(full_cell, (int)tier - 1);
        double start = finer->farthest / (1 + TIER_BAND);
        double end = TIER_CELLS * cell;
        if (end >= NARROWEST_TIER * start) {
            finer->outer = (tier_handover){start, cell - full_cell};
            rings[tier] = (tier_ring){
                .nearest = start * (1 - TIER_BAND),
                .farthest = NARROWEST_TIER * end < desc->view_distance ? end * (1 + TIER_BAND) : desc->view_distance,
                .inner = finer->outer,
            };
            finer = &rings[tier];
        }
    }
}
