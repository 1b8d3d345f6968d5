// The other end of pass_surface() in instance.glsl.
#include "common/surface.glsl"

#ifdef SHADED
in vec3 v_position;
in vec2 v_own;
flat in vec3 v_normal;

vec4 shade_shape(vec4 color)
{
    return shade_unlit(color, v_normal, v_position, vec4(v_own, 0.0, surface_plane.w));
}
#endif
