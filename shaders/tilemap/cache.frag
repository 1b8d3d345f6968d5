#version 330 core
// Shows layers that were put together before. The cache wraps around, as its sampler does.

#include "tilemap/variants.glsl"

uniform sampler2D cache;
uniform vec2 texel_size;
uniform vec2 sharpness; // pixels in a texel, or 1 for a bilinear filter

in vec2 place;
in vec2 coordinate;
layout(location = 0) out vec4 color;

void main()
{
    if (FILTERED == 0) {
        color = textureLod(cache, coordinate, 0.0);
        return;
    }
    // Only the pixel that straddles a border between texels blends them, by how much of each it covers.
    vec2 border = floor(place + 0.5);
    color = textureLod(cache, (border + clamp((place - border) * sharpness, -0.5, 0.5)) * texel_size, 0.0);
}
