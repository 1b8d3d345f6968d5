#version 330 core
// A picture of the atlas. The sampler does the filtering, and padding keeps it within the picture.

#include "common/backdrop.glsl"
#include "common/color.glsl"
#include "common/sharp.glsl"
#include "common/surface.glsl"
#include "tilemap/cell_tint.glsl"
#include "tilemap/levels.glsl"

// Each of the first two is the plain page or the soft one.
uniform sampler2D atlas;
uniform sampler2D coarser_atlas;
uniform sampler2D plain_atlas;

centroid in vec2 finer_place;
centroid in vec2 coarser_place;
centroid in vec4 side_coverage;
in vec4 tint;
flat in vec2 texel_size;
flat in float blend;
flat in float sharpness;

noperspective centroid in vec2 affine_finer_place;
noperspective in vec3 affine_texel_size_and_sharpness;

in vec2 texel;
flat in vec4 own_piece;
flat in float last_level;
in vec2 grid;

layout(location = 0) out vec4 color;

vec4 sharp_lookup(vec2 place, float pixels_per_texel)
{
    return textureLod(atlas, sharpen(place, vec2(pixels_per_texel)) * texel_size, 0.0);
}

// Two lookups, at either side of the pixel's middle.
vec4 stretched_lookup(int number, vec2 apart, float pixels_per_texel)
{
    mip_level level = find_level(own_piece, number);
    vec2 scale = level.size / own_piece.zw;
    return 0.5 * (sharp_lookup(level.corner + clamp((texel - apart) * scale, vec2(0.0), level.size), pixels_per_texel) +
                  sharp_lookup(level.corner + clamp((texel + apart) * scale, vec2(0.0), level.size), pixels_per_texel));
}

// On a slope a pixel covers a long strip of texels. Two lookups along it keep the picture sharper across.
vec4 perspective_lookup(vec2 across, vec2 up)
{
    vec2 longer = dot(across, across) > dot(up, up) ? across : up;
    float strip = max(length(longer), 1e-6);
    float width = max(min(length(across), length(up)), 0.5 * strip);
    vec2 apart = longer * (0.5 * (strip - width) / strip);
    level_choice levels = choose_levels(width, last_level);
    return mix(stretched_lookup(levels.finer, apart, levels.sharpness), stretched_lookup(levels.coarser, apart, 1.0),
               levels.blend);
}

// Two soft edges over each other let the background through, so the tile that holds the pixel's middle covers it
// fully. The nudge settles a middle that lies between two texels in the same way for every tile, flipped or not.
vec4 interlock(vec4 value, vec2 nudge)
{
    vec4 own = texelFetch(plain_atlas, ivec2(own_piece.xy + clamp(texel + nudge, vec2(0.0), own_piece.zw - 0.5)), 0);
    return value + own * (max(own.a - value.a, 0.0) / max(own.a, 1e-6));
}

void main()
{
    vec2 place = AFFINE != 0 ? affine_finer_place : finer_place;
    vec4 value = vec4(0.0);
    if (SAMPLING == SAMPLING_PLAIN) {
        value = texture(atlas, place);
    } else if (SAMPLING == SAMPLING_PERSPECTIVE) {
        value = perspective_lookup(dFdx(texel), dFdy(texel));
    } else {
        vec3 scales = AFFINE != 0 ? affine_texel_size_and_sharpness : vec3(texel_size, sharpness);
        value = textureLod(atlas, sharpen_advanced(place, scales.zz) * scales.xy, 0.0);
    }
    if (SAMPLING == SAMPLING_BLENDED) {
        value = mix(value, textureLod(coarser_atlas, coarser_place, 0.0), blend);
    }
    if (INTERLOCKING != 0) {
        value = interlock(value, 0.0137 * dFdx(texel) + 0.0093 * dFdy(texel));
    }
    value = premultiplied_to_target(value, LINEAR_TARGET != 0);
    if (TINTED != 0) {
        value *= tint;
    }
    if (OPEN_SIDES != 0) {
        vec2 coverage = clamp(min(side_coverage.xy, side_coverage.zw), 0.0, 1.0);
        value *= coverage.x * coverage.y;
    }
    if (CELL_TINTS != 0) {
        value *= premultiplied_to_target(cell_tint(grid, fwidth(grid)), LINEAR_TARGET != 0);
    }
#ifdef SHADED
    value = shade_plane(value);
#endif
    if (READS_BACKDROP != 0) {
        value = blend_with_backdrop(value);
    }
    if (DEPTH_ONLY != 0) {
        if (value.a < 0.5) {
            discard;
        }
        value = vec4(0.0);
    }
    color = value;
}
