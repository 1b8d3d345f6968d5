// Queries of the full-detail triangles, in the terrain's own coordinates.
#ifndef TERRAIN_MODEL_SAMPLER_H
#define TERRAIN_MODEL_SAMPLER_H

#include "terrain/model/chunk.h"

enum { SAMPLER_TILE = 16 };

// Reads a loaded chunk's heights where there is one, and else works out the same from the land. It remembers a window
// of them, so that nearby queries are cheap. Use it within one call only.
typedef struct height_sampler {
    const height_field *field;
    const chunk_table *loaded;
    const float *window;
    int64_t first[2]; // the window's first cell
    int64_t cells;    // along its side
    float tile[SAMPLER_TILE * SAMPLER_TILE];
} height_sampler;

// A position as a cell, and a fraction of a cell from its corner. Small offsets add to it without loss.
typedef struct cell_position {
    int64_t cell[2];
    double within[2];
} cell_position;

void sampler_init(height_sampler *sampler, const height_field *field, const chunk_table *loaded);
cell_position sampler_locate(const height_field *field, double x, double z);
// `normal` may be null. A hole has the height that its ground would have.
double sampler_height(height_sampler *sampler, cell_position at, double normal[3]);
bool sampler_is_hole(const height_sampler *sampler, cell_position at);
// The painted share of each layer, from 0 to 1, blended between the cell's corners.
void sampler_paint(const height_sampler *sampler, cell_position at, float weights[TSZ_TERRAIN_LAYER_LIMIT]);

// The direction is a unit vector.
tsz_status sampler_cast_ray(owner *owner, height_sampler *sampler, const double origin[3], const double direction[3],
                            double max_distance, tsz_terrain_hit *hit);

// Receives the points of a draped leg: how far along it each lies, from 0 to 1, and its height.
typedef void (*drape_function)(void *user, double along, double height);
// Gives the points after `from`, up to and with `to`.
void sampler_drape_leg(height_sampler *sampler, const double from[2], const double to[2], double tolerance,
                       drape_function give, void *user);

#endif
