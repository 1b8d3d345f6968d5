// The land around a player is a few tiers of chunks, nested like the rings of a clipmap (Losasso and Hoppe, "Geometry
// Clipmaps", 2004). Tier 0 is the full chunks. Tier 1 + n has far chunks, whose cells are 2^n times as long, and which
// are sampled at that spacing from the start. A terrain uses tier 0 and, if it sees farther, a run of the others.
//
// Each tier is a whole terrain in itself, with levels of detail of its own, and tiers are not stitched. They overlap in
// a band around each handover. Across the band the finer tier sinks under the coarser, which rises from under the
// finer, and the depth test shows the higher. That surface has no gap, and it changes steadily as the player moves.
#ifndef TERRAIN_MODEL_TIER_H
#define TERRAIN_MODEL_TIER_H

#include "terrain/model/height_field.h"

// Enough for the longest view over the shortest cells.
enum { TIER_LIMIT = 34 };
// A band reaches this share of its handover's distance to either side.
#define TIER_BAND (1.0 / 12)

// What a tier's chunks have in common. Chunk (0, 0) starts at the terrain's position.
typedef struct chunk_layout {
    double size;
    uint32_t resolution;
    uint32_t horizon_resolution; // cells along a chunk in the coarser grid of its horizons
    uint32_t horizon_reach;      // in those cells
} chunk_layout;

chunk_layout tier_layout(const height_field *field, uint32_t tier);
// The grid of a chunk, and of `apron` more points on each side.
noise_grid layout_grid(const chunk_layout *layout, chunk_key key, uint32_t divisions, uint32_t apron);

static inline chunk_key layout_find_chunk(const chunk_layout *layout, double x, double z)
{
    return (chunk_key){floor_to_integer(x / layout->size), floor_to_integer(z / layout->size)};
}

static inline size_t layout_vertices(const chunk_layout *layout)
{
    return (size_t)(layout->resolution + 1) * (layout->resolution + 1);
}

// Where one tier gives way to the next. All zero where there is none.
typedef struct tier_handover {
    double distance;
    double coarseness; // how much longer the next tier's cells are than those of full detail
} tier_handover;

// The distances from a player between which a tier is drawn. All zero for a tier that is not used.
typedef struct tier_ring {
    double nearest;
    double farthest;
    tier_handover inner;
    tier_handover outer;
} tier_ring;

// How far the full chunks reach.
double terrain_chunk_reach(const tsz_terrain_desc *desc);
void tiers_plan(const tsz_terrain_desc *desc, tier_ring rings[TIER_LIMIT]);

#endif
