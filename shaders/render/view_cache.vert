#version 330 core
// Rectangles of whole pixels, which look up a surface of the view cache.

#include "render/view_cache.glsl"

layout(location = 0) in float vertex_number; // four to a rectangle

uniform ivec4 rectangles[128];
uniform mat3 pixel_to_clip;
uniform mat3x2 pixel_to_place[2]; // in samples

out vec2 place; // for a plain lookup, as a texture coordinate
out vec2 coarser_place;

void main()
{
    int number = int(vertex_number);
    ivec4 rectangle = rectangles[number >> 2];
    vec3 pixel = vec3(mix(vec2(rectangle.xy), vec2(rectangle.zw), vec2(number & 1, (number >> 1) & 1)), 1.0);
    gl_Position = vec4(pixel_to_clip * pixel, 1.0);
    place = pixel_to_place[0] * pixel;
    coarser_place = vec2(0.0);
    if (LOOKUP == LOOKUP_PLAIN) {
        place *= texel_sizes[0];
    }
    if (LOOKUP == LOOKUP_FADING) {
        coarser_place = pixel_to_place[1] * pixel;
    }
}
