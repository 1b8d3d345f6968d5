// Seeded places for trees, rocks and grass, less those that the game has removed.
#ifndef TERRAIN_MODEL_SCATTER_H
#define TERRAIN_MODEL_SCATTER_H

#include "base/box.h"
#include "terrain/model/sampler.h"

typedef struct clearing {
    double x;
    double z;
    double radius;
} clearing;

typedef ARRAY(clearing) clearing_array;

// Both lists only grow while `generation` stays, so a renderer copies just their ends.
typedef struct scatter_removals {
    hash_map ids; // a set, in the order of removal
    clearing_array clearings;
    uint64_t generation;
} scatter_removals;

static inline uint64_t removals_id(const scatter_removals *removals, size_t index)
{
    uint64_t id;
    memcpy(&id, hash_map_key(&removals->ids, index), sizeof id);
    return id;
}

void removals_free(scatter_removals *removals);

// One of the `parts` by `parts` squares that a chunk is cut into, or with 1 all of it.
typedef struct scatter_area {
    chunk_key chunk;
    uint32_t part[2];
    uint32_t parts;
} scatter_area;

typedef struct scatter_query {
    const tsz_terrain_desc *terrain;
    const tsz_terrain_scatter_desc *desc;
    const scatter_removals *removals;
    height_sampler *sampler;
    void (*give)(void *user, const tsz_terrain_point *point); // in the terrain's own coordinates
    void *user;
} scatter_query;

// Gives the points of an area, in rows of squares. It can fail only where there are clearings.
tsz_status scatter_find_points(owner *owner, const scatter_query *query, scatter_area area);
// The middle of the square that an id would stand for, among the squares around `near`.
void scatter_locate_id(uint32_t terrain_seed, const tsz_terrain_scatter_desc *desc, uint64_t id, const double near[2],
                       double at[2]);

// Of an entry: its own, and its two LODs.
enum { SCATTER_MESHES = 3 };
// No mesh is drawn farther away than this many times its spacing, which bounds the memory of an entry.
enum { SCATTER_SPACINGS_IN_SIGHT = 800 };

// What an entry's meshes take up, around the y axis and before scaling.
typedef struct scatter_shape {
    double radius;
    double bottom;
    double top;
} scatter_shape;

// The larger of the width and the height, at the mean scale. LODs and distances go by this.
double scatter_usual_size(const tsz_terrain_scatter_desc *desc, const bounds *mesh_box);
// How far from the eye an entry is drawn.
double scatter_distance(const tsz_terrain_scatter_desc *desc, const bounds *mesh_box);

#endif
