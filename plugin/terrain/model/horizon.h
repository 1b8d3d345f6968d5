// Horizon mapping (Max, "Horizon Mapping: Shadows for Bump-Mapped Surfaces", 1988). A point lies in shadow when the sun
// is lower than its horizon in the sun's direction, so hills cast shadows with no pass of their own. The mean horizon
// of all directions gives the ambient occlusion.
//
// Horizons are found on a grid that is coarser than the chunk's, by marching over the heights around it. They depend on
// the height field alone, so two chunks agree on their border whether their neighbours are loaded or not.
#ifndef TERRAIN_MODEL_HORIZON_H
#define TERRAIN_MODEL_HORIZON_H

#include "terrain/model/tier.h"

// Direction 0 is +x, and they turn toward +z. A march goes at most this many cells of the grid along its longer axis.
// Two neighbouring directions end about a cell apart, so a blend between them blurs a shadow and does not fork it.
enum { HORIZON_DIRECTIONS = 128, HORIZON_REACH = 24 };

// The heights that some marches from one chunk pass over.
typedef struct horizon_window {
    const float *corner; // the chunk's
    ptrdiff_t stride;
    uint32_t resolution;
    int reach;
    float cell_size;
} horizon_window;

// The floats that a window needs.
size_t horizon_window_size(const chunk_layout *layout);
// Fills `heights` with all that marches in these directions need.
horizon_window horizon_open_window(const height_field *field, const chunk_layout *layout, chunk_key key,
                                   const uint32_t *directions, size_t count, float *heights);

// The floats that `sines` needs.
size_t horizon_grid_size(const chunk_layout *layout);
// Gives the sine of the horizon's elevation, from 0 to 1, for each point of the chunk's horizon grid, in rows along x.
void horizon_march(const horizon_window *window, uint32_t direction, float *sines);

#endif
