#version 330 core
// Enlarges layers that were put together at one pixel for each texel.

#include "tilemap/variants.glsl"

#include "tilemap/pixel.glsl"

uniform sampler2D picture;
uniform vec2 picture_scale; // one over its size
uniform vec2 last_texel;    // that was drawn
uniform vec2 sharpness;     // pixels in a texel, or 1 for a bilinear filter

void main()
{
    vec2 place = pixel_place();
    if (FILTERED == 0) {
        color = texelFetch(picture, ivec2(clamp(place, vec2(0.0), last_texel)), 0);
        return;
    }
    // Only the pixel that straddles a border between texels blends them, by how much of each it covers.
    vec2 border = floor(place + 0.5);
    place = border + clamp((place - border) * sharpness, -0.5, 0.5);
    color = textureLod(picture, clamp(place, vec2(0.5), last_texel + 0.5) * picture_scale, 0.0);
}
