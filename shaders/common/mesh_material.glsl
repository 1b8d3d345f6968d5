// The material that mesh_draw_part of plugin/render/meshes.h supplies. Include color.glsl first.
uniform sampler2D mesh_image;
uniform int mesh_image_flags;
uniform vec4 mesh_color; // in the target's space, with straight alpha
uniform float mesh_alpha_cutoff;

// The colour in the target's space, with straight alpha. `vertex_color` is in that space too. The shader that includes
// this has the specialisation constant TEXTURED. Discard below mesh_alpha_cutoff only in a variant for parts that have
// one, since a shader that can discard loses the early depth test.
vec4 mesh_albedo(vec4 vertex_color, vec2 uv, bool linear_target)
{
    vec4 color = mesh_color * vertex_color;
    if (TEXTURED != 0) {
        vec4 texel = image_color(texture(mesh_image, uv), mesh_image_flags, linear_target);
        color *= vec4(texel.rgb / max(texel.a, 1e-6), texel.a);
    }
    return color;
}
