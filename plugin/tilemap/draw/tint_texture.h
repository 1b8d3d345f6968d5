// How the tints of cells reach the picture: as a texture of the cells in view for shaders/tilemap/cell_tint.glsl, and
// by the same rules on the CPU for sorted quads.
#ifndef TILEMAP_DRAW_TINT_TEXTURE_H
#define TILEMAP_DRAW_TINT_TEXTURE_H

#include "tilemap/draw/painter.h"

// Brings the layer's texture up to date for the painter's view.
tsz_status tint_texture_update(const painter *painter);
// For a mesh with this anchor. With `by_quad`, hard tints are those of the quads' own cells, wherever their art lies.
void tint_texture_bind(const painter *painter, gl_program *program, xy anchor, bool by_quad);

// Each multiplies a straight tint: by that of a cell, or by the smooth blend at a point of the layer.
void tint_of_cell(const layer_mirror *layer, int32_t x, int32_t y, float tint[4]);
void tint_at_point(const lattice *cells, const layer_mirror *layer, xy point, float tint[4]);

#endif
