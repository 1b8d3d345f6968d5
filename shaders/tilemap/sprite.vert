#version 330 core
// A quad for each cell in view, in drawing order, or without channels for each tile object. It reads the same index
// texture as the one-pass shader, so no geometry is built, uploaded or kept.

#include "tilemap/variants.glsl"

#include "tilemap/lookup.glsl"

layout(location = 0) in float vertex_number;

uniform usampler2DArray index;
uniform sampler2D records; // of quads or of objects: see plugin/tilemap/draw/tileset_mirror.h
uniform sampler2D pictures;
uniform ivec2 index_paging;
uniform vec4 map_to_clip[3];
uniform float margin; // in texels, around the quad

// Cells come in lines, one to an instance. Each array holds the first cell's value, then the step along a line, to an
// odd line from the one before, and over two lines.
uniform ivec2 walk_cells[4];
uniform vec2 walk_places[4];
uniform ivec2 cell_count;
uniform int channel;

uniform ivec3 objects; // the first, the one after the last, and how many an instance has
uniform vec4 anchor;   // in the coarse and the fine part of an object's place

flat out vec4 map_to_picture;
flat out vec3 origin_and_opacity;
flat out vec4 picture;

vec4 record(sampler2D table, int number)
{
    return texelFetch(table, ivec2(number & 2047, number >> 11), 0);
}

// Gives the number of the quad's first record, or -1.
int find_cell(int quad, out vec3 place_and_opacity)
{
    ivec3 steps = ivec3(quad, gl_InstanceID & 1, gl_InstanceID >> 1);
    ivec2 cell = walk_cells[0] + steps.x * walk_cells[1] + steps.y * walk_cells[2] + steps.z * walk_cells[3];
    place_and_opacity = vec3(walk_places[0] + mat3x2(walk_places[1], walk_places[2], walk_places[3]) * vec3(steps), 1.0);
    ivec2 inside = clamp(cell, ivec2(0), cell_count - 1);
    int quad_number = int(texelFetch(index, page_address(inside, index_paging), 0)[channel]);
    return quad_number != 0 && cell == inside ? 2 * quad_number : -1;
}

int find_object(int quad, out vec3 place_and_opacity)
{
    int number = objects.x + gl_InstanceID * objects.z + quad;
    place_and_opacity = record(records, 3 * min(number, objects.y - 1) + 2).xyz;
    place_and_opacity.xy = (place_and_opacity.xy - anchor.xy) - anchor.zw;
    return number < objects.y ? 3 * number : -1;
}

void main()
{
    int number = int(vertex_number);
    vec3 place_and_opacity;
    int first = CHANNELS != 0 ? find_cell(number >> 2, place_and_opacity) : find_object(number >> 2, place_and_opacity);
    map_to_picture = picture = vec4(0.0);
    origin_and_opacity = vec3(0.0);
    gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
    if (first < 0) {
        return;
    }
    vec4 edges = record(records, first);
    vec4 art = record(records, first + 1);
    picture = record(pictures, int(art.z) + (ANIMATED != 0 ? frame_of(int(art.w)) : 0));
    origin_and_opacity = place_and_opacity + vec3(art.xy, 0.0);

    float area = edges.x * edges.w - edges.y * edges.z;
    map_to_picture = vec4(edges.w, -edges.y, -edges.z, edges.x) * picture.zwzw / area;
    // The fragment shader decides which pixels belong to the sprite, so the quad only has to be large enough.
    vec2 corner = vec2(number & 1, (number >> 1) & 1);
    corner += (2.0 * corner - 1.0) * margin / vec2(length(edges.xy), length(edges.zw));
    vec2 place = origin_and_opacity.xy + corner.x * edges.xy + corner.y * edges.zw;
    gl_Position = place.x * map_to_clip[0] + place.y * map_to_clip[1] + map_to_clip[2];
}
