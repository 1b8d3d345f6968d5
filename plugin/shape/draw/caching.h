// Offers shapes to the view cache (render/view_cache.h), and draws those that it does not show.
#ifndef SHAPE_DRAW_CACHING_H
#define SHAPE_DRAW_CACHING_H

#include "shape/draw/draw.h"

// What the pass keeps for drawing. It is also the owner of the shapes' view caches.
typedef struct shape_drawer {
    uint64_t list_revision;
    batch_planner planner;
    mesh_cache meshes;
    visible_set visible;
    layer_merger merger;
} shape_drawer;

// These two take a run, as the pass does.
tsz_status drawer_fill_caches(render_context *context, shape_drawer *drawer, const frame *frame,
                              const draw_entry *entries, size_t count);
tsz_status drawer_draw(render_context *context, shape_drawer *drawer, const frame *frame, const draw_entry *entries,
                       size_t count);
// Reports a change within a box of a shape's plane. For a change of all of it, call this before and after.
void drawer_damage(render_context *context, const shape_drawer *drawer, const shape_mirror *shape, xy_box box);
void drawer_free(render_context *context, shape_drawer *drawer);

#endif
