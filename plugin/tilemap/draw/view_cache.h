// Keeps what a flat, upright view shows of a stack of layers, put together, in a texture that wraps around. A camera
// that scrolls then costs one lookup for each pixel, and a thin strip of new work now and then. Zoomed in, the cache
// has a sample for each texel and serves every zoom. Zoomed out it has one for each pixel, and serves for as long as
// the zoom stays and the camera moves by whole pixels.
#ifndef TILEMAP_DRAW_VIEW_CACHE_H
#define TILEMAP_DRAW_VIEW_CACHE_H

#include "tilemap/draw/draw_grid.h"

enum { VIEW_CACHE_LIMIT = 8 };

typedef struct view_cache {
    // Whose it is.
    const map_mirror *map; // null when it is free
    const layer_mirror *layer;
    int32_t viewport[4];
    uint32_t idle_runs;

    gl_texture texture;
    uint64_t signature; // of all but the cells that its content follows from
    double origin[2];   // sample (x, y) covers the texels from origin + (x, y) * step
    double step[2];
    cell_box covered; // in samples
    cell_box stale;   // within that
    uint32_t misses;  // draws in a row that it was of no use to
} view_cache;

// Zeroed, it is ready.
typedef struct view_caches {
    view_cache all[VIEW_CACHE_LIMIT];
} view_caches;

// Draws a stack, through a cache if that gains.
tsz_status view_caches_draw(drawing *drawing, view_caches *caches, const grid_stack *stack);
// Notes a map's changed cells.
void view_caches_follow(view_caches *caches, const map_mirror *map);
// Call it for each run of maps that is drawn. It frees the caches of views that are over, such as a window's old size.
void view_caches_age(gl_device *device, view_caches *caches);
void view_caches_forget(gl_device *device, view_caches *caches, const map_mirror *map);

#endif
