// A part of a scattered mesh, for the fragment stage. Include color.glsl first. Colours are in sRGB.
layout(constant_id = 4) const int TEXTURED = 0;
layout(constant_id = 5) const int CUTOUT = 0;
layout(constant_id = 6) const int LEAVES = 0; // cut out and two-sided

#include "common/mesh_material.glsl"

// Mipmaps blur thin leaves until they fall under the cutoff, so alpha rises with the level (Castano, "Computing Alpha
// Mipmaps", 2010, does that to the texels).
const float ALPHA_GAIN_PER_LEVEL = 0.07;

vec4 part_albedo(vec4 vertex_color, vec2 uv)
{
    vec4 albedo = mesh_albedo(vertex_color, uv, false);
    if (TEXTURED != 0 && CUTOUT != 0) {
        vec2 texels = fwidth(uv) * vec2(textureSize(mesh_image, 0));
        albedo.a *= 1.0 + ALPHA_GAIN_PER_LEVEL * log2(max(max(texels.x, texels.y), 1.0));
    }
    return albedo;
}

// Artists bend the normals of leaves to the shape of the crown, which holds for both of their sides.
vec3 part_normal(vec3 normal)
{
    return normalize(normal) * (LEAVES != 0 || gl_FrontFacing ? 1.0 : -1.0);
}
