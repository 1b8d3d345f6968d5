#version 330 core
#include "terrain/scatter_fragment.glsl"

#include "terrain/scatter_material.glsl"

in vec3 normal;
in vec2 uv;
in vec4 vertex_color;

void main()
{
    vec4 albedo = part_albedo(vertex_color, uv);
    if ((CUTOUT != 0 && albedo.a < mesh_alpha_cutoff) || is_other_lods_pixel()) {
        discard;
    }
    color = shade_scatter(albedo.rgb, part_normal(normal), float(LEAVES));
}
