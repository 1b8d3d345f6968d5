#version 330 core
// One tile of any size, turned and stretched.

#include "common/color.glsl"
#include "tilemap/variants.glsl"

#include "tilemap/filter.glsl"
#include "tilemap/lookup.glsl"
#include "tilemap/pixel.glsl"

uniform sampler2DArray atlas;
uniform ivec2 atlas_paging;
uniform vec4 tints[4];

flat in vec4 map_to_picture;
flat in vec3 origin_and_opacity;
flat in vec4 picture; // its corner in the atlas, and its size

// A place is moved to the middle of such a part of a texel. It is then never on a border, where a tile and its
// mirrored neighbour would both claim it or both refuse it.
const float PARTS_OF_A_TEXEL = 256.0;

vec4 fetch_tap(vec2 point, mip_level level)
{
    ivec2 texel = ivec2(picture.xy) + level.corner + ivec2(clamp(point, vec2(0.0), level.size - 1.0));
    return premultiplied_to_target(texelFetch(atlas, page_address(texel, atlas_paging), 0), LINEAR_TARGET != 0);
}

vec4 filtered_color(vec2 place, vec2 width)
{
    mip_level level = choose_level(picture.zw, width);
    vec4 value = box_filter(place * level.scale, width * level.scale, level);
    if (INTERLOCKING == 0) {
        return value;
    }
    // Two soft edges over each other let the background through, so the tile that holds the pixel's middle covers it
    // fully. Reduced, its neighbours keep their soft edges, or every outline would shimmer.
    float own = fetch_tap(place, full_level(picture.zw)).a;
    float alpha = max(width.x, width.y) > 1.0 ? max(own, value.a) : own;
    return value * (alpha / max(value.a, 1e-6));
}

void main()
{
    mat2 to_picture = mat2(map_to_picture.xy, map_to_picture.zw);
    vec2 in_map = (floor(pixel_place() * PARTS_OF_A_TEXEL) + 0.5) / PARTS_OF_A_TEXEL;
    vec2 place = to_picture * (in_map - origin_and_opacity.xy);
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, picture.zw))) {
        discard;
    }
    vec4 value = FILTERED != 0 ? filtered_color(place, pixel_width(to_picture * pixel_steps()))
                               : fetch_tap(place, full_level(picture.zw));
    emit(value * tints[0] * origin_and_opacity.z);
}
