// Small square pictures of resources. Designs and meshes are drawn by the plugin, on a sample that soon goes again.
#ifndef VIEWER_WORKBENCH_THUMBNAIL_H
#define VIEWER_WORKBENCH_THUMBNAIL_H

#include <stdbool.h>

#include <tsuzura.h>

// Set by whoever has a GL context. It draws the document's scene to rows of premultiplied RGBA, top row first.
extern bool (*thumbnail_draw)(void *user, const tsz_view *view, uint8_t *rgba);
extern void *thumbnail_draw_user;

// `side` by `side` pixels of RGBA with straight alpha, for the caller to free. Null if the resource has no picture.
uint8_t *thumbnail_make(tsz_scene *scene, tsz_handle resource, int side);

#endif
