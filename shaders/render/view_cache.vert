#version 330 core
// Rectangles of whole pixels, which look up a surface of the view cache.

#include "render/view_cache.glsl"

layout(location = 0) in float vertex_number; // four to a rectangle

uniform ivec4 rectangles[128];
uniform mat3 pixel_to_clip;
uniform mat3x2 pixel_to_place[2]; // in samples

// For a plain or a fading lookup, these two are texture coordinates.
noperspective out vec2 place;
noperspective out vec2 coarser_place;
flat out vec2 texel_size;
flat out vec2 sharpness;
flat out float fade;

void main()
{
    int number = int(vertex_number);
    ivec4 rectangle = rectangles[number >> 2];
    vec3 pixel = vec3(mix(vec2(rectangle.xy), vec2(rectangle.zw), vec2(number & 1, (number >> 1) & 1)), 1.0);
    gl_Position = vec4(pixel_to_clip * pixel, 1.0);
    place = pixel_to_place[0] * pixel;
    coarser_place = pixel_to_place[1] * pixel;
    texel_size = texel_sizes[0];
    sharpness = sharpness_and_fade.xy;
    fade = sharpness_and_fade.z;
    if (LOOKUP == LOOKUP_PLAIN || LOOKUP == LOOKUP_FADING) {
        place *= texel_sizes[0];
        coarser_place *= texel_sizes[1];
    } else if (LOOKUP == LOOKUP_SHARP) {
        place += 0.5 / sharpness;
    }
}
