// What drawing one layer into one view needs, and the programs that do it.
#ifndef TILEMAP_DRAW_PAINTER_H
#define TILEMAP_DRAW_PAINTER_H

#include "tilemap/draw/mirror.h"

// Room to work in, which all maps share. Zeroed, it is ready.
typedef struct workspace {
    ARRAY(uint16_t) entries;                   // of a cell_window
    uint8_t shapes[TSZ_TILE_LAYOUT_DUAL][256]; // by layout and mask, plus 1, as far as they have been needed
    ARRAY(uint64_t) column_patches;            // for each column of a cell_window, the bits of a patch_mask's row
    placed_quad_array quads;
    uint32_array quad_numbers; // for each cell of a box, from 1
    ARRAY(size_t) quad_starts; // for each sublayer of a fill
    byte_array texels;
    mesh_tools mesh_tools;
    tile_mesh stream; // for what is drawn once
    overview stream_overview;
} workspace;

typedef struct painter {
    render_context *context;
    workspace *space;
    const frame *frame;
    map_mirror *map;
    cache_fill *fill; // null on the direct path
    bool small_fill;  // one more draw call would cost it more than blending its opaque tiles does
    bool depth_only;
    bool filtered;
    bool sorts; // the layer's near quads go to the quad batch

    // Set by painter_aim.
    layer_mirror *layer;
    xy offset;       // from the layer's coordinates to the plane's
    plane_view view; // in the layer's coordinates
} painter;

void painter_aim(painter *painter, layer_mirror *layer, const plane_view *view, xy offset);

// How far from a texel the filter can show it, in units.
double painter_filter_reach(const painter *painter);

// The width of the filter across the borders between cells, in units, or 0 if they stay hard: see borders.c.
double painter_border_width(const painter *painter);

// Draws a mesh of the layer's quads.
tsz_status painter_draw_mesh(const painter *painter, const sublayer *part, const tile_mesh *mesh);
// Draws a mesh whose vertices count the texels of one plain texture.
tsz_status painter_draw_texture(const painter *painter, const tile_mesh *mesh, const gl_texture *texture);
// Fills the cells of a layer of colours.
tsz_status painter_draw_colors(const painter *painter);

tsz_status painter_link_programs(gl_device *device, const frame *frame, const map_mirror *map);
void workspace_free(gl_device *device, workspace *space);

#endif
