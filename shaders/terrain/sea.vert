#version 330 core
// One instance is the water over one chunk: a flat square, with the outputs of terrain.vert.
#include "terrain/packing.glsl"

layout(location = 0) in vec2 corner;       // 0 or 1
layout(location = 1) in vec2 chunk_corner; // in cells from the anchor
layout(location = 2) in vec3 slot;

uniform mat4 anchor_to_clip;
uniform int resolution;
uniform float cell_size;
uniform vec2 center;
uniform float sea_level;
uniform float depth_bias;

out vec4 in_chunk;
flat out vec4 chunk;

void main()
{
    vec2 cells = corner * float(resolution);
    gl_Position = anchor_to_clip * vec4((chunk_corner + cells) * cell_size, sea_level, 1.0).xzyw;
    gl_Position.z += depth_bias * gl_Position.w;
    in_chunk = vec4(cells.x, sea_level / cell_size, cells.y, gl_Position.w);
    chunk = vec4(chunk_corner - center, slot.x + ROW_STEP * slot.y, slot.z);
}
