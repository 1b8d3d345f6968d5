#version 330 core
// A corner of a quad that shows a picture of the atlas. In a flat view all its pixels are alike, so the mipmap levels
// are chosen here.

#include "tilemap/levels.glsl"

layout(location = 0) in vec4 position_and_texel;
layout(location = 1) in float texels_per_unit;
layout(location = 2) in vec4 piece;
layout(location = 3) in vec4 opacity_last_level_and_cell;

uniform mat3x4 to_clip;
uniform float pixel_width; // in units; with 0, all quads take the levels and the blend that follow
uniform ivec2 fixed_levels;
uniform float fixed_blend;
uniform vec2 softness; // 1 for a level that is read from the soft page
uniform mat3x2 to_grid; // from positions, or from cells if each quad has its own cell's tint
uniform bool tints_by_quad;

// Where the two lookups lie, as texture coordinates; a sharp one counts in texels. Under multisampling, a pixel's
// middle may lie outside its quad, and beyond the picture's padding.
centroid out vec2 finer_place;
centroid out vec2 coarser_place;
centroid out float opacity;
flat out float blend;
flat out float sharpness;

out vec2 texel; // of level 0, within the piece
flat out vec4 own_piece;
flat out float last_level;
out vec2 grid; // for cell_tint.glsl

// A soft texel lies between two plain ones.
vec2 place_in(int number, float soft)
{
    mip_level level = find_level(piece, min(number, int(opacity_last_level_and_cell.y)));
    return level.corner + position_and_texel.zw * (level.size / piece.zw) - 0.5 * soft;
}

void main()
{
    gl_Position = to_clip * vec3(position_and_texel.xy, 1.0);
    texel = position_and_texel.zw;
    own_piece = piece;
    opacity = opacity_last_level_and_cell.x / 65535.0;
    last_level = opacity_last_level_and_cell.y;
    grid = CELL_TINTS != 0 ? to_grid * vec3(tints_by_quad ? opacity_last_level_and_cell.zw : position_and_texel.xy, 1.0) : vec2(0.0);

    level_choice levels = level_choice(fixed_levels.x, fixed_levels.y, fixed_blend, 1.0);
    if (pixel_width > 0.0) {
        levels = choose_levels(pixel_width * texels_per_unit, last_level);
    }
    finer_place = place_in(levels.finer, softness.x) * (SAMPLING == SAMPLING_PLAIN ? texel_size : vec2(1.0));
    coarser_place = place_in(levels.coarser, softness.y) * texel_size;
    blend = levels.blend;
    sharpness = levels.sharpness;
}
