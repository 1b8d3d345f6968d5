#version 330 core
// A corner of a quad that shows a picture of the atlas. In a flat view all its pixels are alike, so the mipmap levels
// are chosen here.

#include "tilemap/levels.glsl"

layout(location = 0) in vec4 position_and_texel;
layout(location = 1) in float texels_per_unit;
layout(location = 2) in vec4 piece;
layout(location = 3) in vec4 opacity_flags_and_cell;

uniform mat3x4 to_clip;
uniform vec4 layer_tint;
uniform vec2 atlas_texel_size;
uniform float border_width; // over which an open side fades out, in texels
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
centroid out vec4 side_coverage; // how much of a pixel lies within each side, before clamping
out vec4 tint;
flat out vec2 texel_size;
flat out float blend;
flat out float sharpness;

// The same for AFFINE variants. Software rasterisers draw rectangles faster if those have no flat input.
noperspective centroid out vec2 affine_finer_place;
noperspective out vec3 affine_texel_size_and_sharpness;

out vec2 texel; // of level 0, within the piece
flat out vec4 own_piece;
flat out float last_level;
out vec2 grid; // for cell_tint.glsl

// The bits of tile_vertex's flags.
const int RUNS_LEFT = 16;
const int RUNS_UP = 32;
const int TRANSPOSED = 64;
const int LAST_LEVEL_SHIFT = 7;

// A soft texel lies between two plain ones.
vec2 place_in(vec2 at, int number, float soft)
{
    mip_level level = find_level(piece, min(number, int(opacity_flags_and_cell.y) >> LAST_LEVEL_SHIFT));
    return level.corner + at * (level.size / piece.zw) - 0.5 * soft;
}

void main()
{
    int flags = int(opacity_flags_and_cell.y);
    vec2 position = position_and_texel.xy;
    gl_Position = to_clip * vec3(position, 1.0);
    texel = position_and_texel.zw;
    if (AFFINE != 0) {
        // An upright quad is cut to the viewport by moving its corners, which spares the driver's clipper.
        vec2 inside = clamp(gl_Position.xy, -gl_Position.w, gl_Position.w);
        vec2 moved = (inside - gl_Position.xy) / vec2(to_clip[0].x, to_clip[1].y);
        position += moved;
        gl_Position.xyz = vec3(inside, (to_clip * vec3(position, 1.0)).z);
        moved = mix(moved, -moved, notEqual(ivec2(RUNS_LEFT, RUNS_UP) & flags, ivec2(0)));
        texel += (flags & TRANSPOSED) != 0 ? moved.yx : moved;
    }
    own_piece = piece;
    tint = layer_tint * (opacity_flags_and_cell.x / 65535.0);
    texel_size = atlas_texel_size;
    last_level = float(flags >> LAST_LEVEL_SHIFT);
    bvec4 open = notEqual(ivec4(1, 2, 4, 8) & flags, ivec4(0));
    side_coverage = mix(vec4(1.0), vec4(texel, piece.zw - texel) / max(border_width, 1e-6) + 0.5, open);
    grid = CELL_TINTS != 0 ? to_grid * vec3(tints_by_quad ? opacity_flags_and_cell.zw : position, 1.0) : vec2(0.0);

    level_choice levels = level_choice(fixed_levels.x, fixed_levels.y, fixed_blend, 1.0);
    if (pixel_width > 0.0) {
        levels = choose_levels(pixel_width * texels_per_unit, last_level);
    }
    vec2 place = place_in(texel, levels.finer, softness.x);
    place = SAMPLING == SAMPLING_PLAIN ? place * atlas_texel_size : place + 0.5 / levels.sharpness;
    finer_place = place;
    affine_finer_place = place;
    coarser_place = place_in(texel, levels.coarser, softness.y) * atlas_texel_size;
    blend = levels.blend;
    sharpness = levels.sharpness;
    // The factor is 1. Without it, Mesa would see a uniform, and make it a flat input after all.
    affine_texel_size_and_sharpness = vec3(atlas_texel_size * min(piece.z, 1.0), levels.sharpness);
}
