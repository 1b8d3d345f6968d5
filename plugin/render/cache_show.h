// The view cache's draws: rectangles of whole pixels, each of which looks up a surface through an affine map.
#ifndef RENDER_CACHE_SHOW_H
#define RENDER_CACHE_SHOW_H

#include "render/cache_surface.h"

typedef struct cache_picture {
    plane_view view;
    const cache_surface *surface;
    const cache_surface *coarser; // null, or the surface that it fades into
    double fade;
    cache_filter filter; // not CACHE_SCALABLE
    bool tests_depth;
} cache_picture;

tsz_status cache_show(gl_device *device, cache_tools *tools, const cache_picture *picture);
// Copies the first list of the tools' rectangles from a texture into the viewport, moved by `shift`.
tsz_status cache_copy(gl_device *device, cache_tools *tools, const gl_texture *source, bool soft, xy shift);
tsz_status cache_link_programs(gl_device *device);

#endif
