// The one-pass path.
#ifndef TILEMAP_DRAW_DRAW_GRID_H
#define TILEMAP_DRAW_DRAW_GRID_H

#include "tilemap/draw/drawing.h"

// Planes of one index texture that one pass draws, or an image layer.
typedef struct grid_pass {
    const paged_texture *index; // null for an image
    const atlas *atlas;
    bool dual;
    int32_t channels;
    int32_t animated;
    float tints[PLANES_IN_A_TEXTURE][4];
} grid_pass;

// Passes in a row that lie at one place and have the same edges.
enum { GRID_STACK_LIMIT = 8 };

typedef struct grid_stack {
    const layer_mirror *bottom;
    double shift[2];
    extent limits;
    grid_pass passes[GRID_STACK_LIMIT];
    int count;
} grid_stack;

// With `replace`, what the target held does not show through, and blending is left in any state.
tsz_status draw_grids(drawing *drawing, const grid_stack *stack, const layer_view *view, bool replace);

#endif
