#version 330 core
// What is left empty is 0, so mipmaps hold both halves premultiplied by the colours' alpha.
#include "common/color.glsl"
#include "terrain/scatter_material.glsl"

in vec3 normal;
in vec2 uv;
in vec4 vertex_color;
flat in float shows_normals;

out vec4 color;

void main()
{
    vec4 albedo = part_albedo(vertex_color, uv);
    if (CUTOUT != 0 && albedo.a < mesh_alpha_cutoff) {
        discard;
    }
    color = mix(vec4(albedo.rgb, 1.0), vec4(0.5 + 0.5 * part_normal(normal), float(LEAVES)), shows_normals);
}
