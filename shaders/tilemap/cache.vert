#version 330 core
// A rectangle of whole pixels that shows a cache.

layout(location = 0) in float vertex_number;

uniform vec4 corners[4];      // in clip space
uniform vec2 corner_places[4]; // in the cache's texels
uniform vec2 texel_size;

out vec2 place;
out vec2 coordinate;

void main()
{
    gl_Position = corners[int(vertex_number)];
    place = corner_places[int(vertex_number)];
    coordinate = place * texel_size;
}
