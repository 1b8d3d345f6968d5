#version 330 core
// Each instance fills one cell of an impostor.
#include "common/mesh_vertex.glsl"
#include "terrain/impostor_views.glsl"

uniform vec3 shape;
uniform float impostor_handedness;
uniform float nearer; // the sign of a step toward the viewer in the depth buffer

out vec3 normal;
out vec2 uv;
out vec4 vertex_color;
flat out float shows_normals;

void main()
{
    ivec2 place = ivec2(gl_InstanceID % IMPOSTOR_HEADINGS, gl_InstanceID / IMPOSTOR_HEADINGS);
    vec2 cell = vec2(place.x, place.y % IMPOSTOR_ELEVATIONS);
    vec3 point = mesh_position - vec3(0.0, 0.5 * (shape.y + shape.z), 0.0);
    vec2 in_cell = project_to_cell(shape, cell, point) * vec2(impostor_handedness, 1.0);
    // This lies within either range of depths.
    float depth = 0.5 + 0.45 * nearer * dot(point, cell_axes(cell)[2]) / (shape.x + 0.5 * (shape.z - shape.y) + 1e-9);
    gl_Position = vec4((2.0 * vec2(place) + 1.0 + in_cell) / float(IMPOSTOR_HEADINGS) - 1.0, depth, 1.0);
    normal = mesh_normal;
    uv = mesh_uv;
    vertex_color = mesh_vertex_color;
    shows_normals = float(place.y / IMPOSTOR_ELEVATIONS);
}
