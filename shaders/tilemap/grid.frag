#version 330 core
// Up to four layers of an orthogonal map in one pass: the index texture names a slot of the atlas for each.
// Without channels it draws an image layer, as a grid whose every cell holds the atlas's only picture.

#include "common/color.glsl"
#include "tilemap/variants.glsl"

#include "tilemap/filter.glsl"
#include "tilemap/lookup.glsl"
#include "tilemap/pixel.glsl"

uniform usampler2DArray index;
uniform sampler2DArray atlas;
uniform usampler2D slot_timings;
uniform ivec2 index_paging;
uniform ivec2 atlas_paging;
uniform ivec3 slots; // a slot's width and height, and the bits of the number in a row
uniform vec2 tile_size;
uniform ivec2 anchor_cell;
uniform vec4 limits; // the map's edges, in texels from the anchor
uniform vec4 tints[4];

// Where a pixel covers very many cells, a tap stands for a square of them.
int stride = 1;

vec4 layer_color(int channel, int slot, ivec2 texel)
{
    if (((ANIMATED >> channel) & 1) != 0) {
        slot += frame_of(int(texelFetch(slot_timings, ivec2(slot & 255, slot >> 8), 0).r));
    }
    ivec2 corner = ivec2(slot & ((1 << slots.z) - 1), slot >> slots.z) * slots.xy;
    vec4 value = texelFetch(atlas, page_address(corner + texel, atlas_paging), 0);
    value = premultiplied_to_target(value, LINEAR_TARGET != 0);
    return TINTED != 0 ? value * tints[channel] : value;
}

vec4 over(vec4 below, int channel, uvec4 cell, ivec2 texel)
{
    if (((CHANNELS >> channel) & 1) == 0) {
        return below;
    }
    vec4 above = layer_color(channel, int(cell[channel]), texel);
    return (CHANNELS & ((1 << channel) - 1)) == 0 ? above : above + below * (1.0 - above.a);
}

// The same cell of each square whatever the camera does, so that nothing shimmers; not the same from square to
// square, so that a regular pattern keeps its average.
vec2 pick_from_square(vec2 point)
{
    ivec2 square = ivec2(floor(point));
    ivec2 choice = (square.yx + 2 * square) & (stride - 1);
    return vec2(square * stride + choice - anchor_cell) + 0.5;
}

vec4 fetch_tap(vec2 point, mip_level level)
{
    if (FILTERED != 0 && stride > 1) {
        point = pick_from_square(point);
    }
    vec2 texel = floor(clamp(point, limits.xy * level.scale + 0.25, limits.zw * level.scale - 0.25));
    vec2 cell = floor((texel + 0.5) * (1.0 / level.size));
    ivec2 within = ivec2(texel - cell * level.size) + level.corner;
    if (CHANNELS == 0) {
        return layer_color(0, 0, within);
    }
    uvec4 entry = texelFetch(index, page_address(ivec2(cell) + anchor_cell, index_paging), 0);
    return over(over(over(over(vec4(0.0), 0, entry, within), 1, entry, within), 2, entry, within), 3, entry, within);
}

vec4 filtered_color()
{
    vec2 width = pixel_width(pixel_steps());
    mip_level level = choose_level(tile_size, width);
    vec2 place = pixel_place() * level.scale;
    width *= level.scale;
    if (max(width.x, width.y) > WIDEST_FILTER && level.size == vec2(1.0)) {
        stride = 1 << int(min(ceil(log2(max(width.x, width.y) / WIDEST_FILTER)), 16.0));
        place = (place + vec2(anchor_cell)) / float(stride);
        width /= float(stride);
    }
    return box_filter(place, width, level);
}

void main()
{
    emit(FILTERED != 0 ? filtered_color() : fetch_tap(pixel_place(), full_level(tile_size)));
}
