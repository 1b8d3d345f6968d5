#version 330 core
#include "common/color.glsl"
#include "shape/instance.glsl"

layout(constant_id = 0) const int LINEAR_TARGET = 0;

uniform highp sampler2D u_pictures; // a line for each: its region, then its colour
uniform float u_vanishing_w;        // scattered details fade out between half this clip w and all of it

out vec4 v_uv;
out float v_blend;
flat out vec4 v_first_region;
flat out vec4 v_second_region;
flat out vec4 v_first_color;
flat out vec4 v_second_color;

void main()
{
    v_uv = UV_PAIR;
    v_blend = float(BLEND) / 255.0;
    v_first_region = texelFetch(u_pictures, ivec2(0, FIRST_PICTURE), 0);
    v_second_region = texelFetch(u_pictures, ivec2(0, SECOND_PICTURE), 0);
    v_first_color = straight_to_target(texelFetch(u_pictures, ivec2(1, FIRST_PICTURE), 0), LINEAR_TARGET != 0);
    v_second_color = straight_to_target(texelFetch(u_pictures, ivec2(1, SECOND_PICTURE), 0), LINEAR_TARGET != 0);
    vec4 clip = plane_to_clip() * vec3(a_at, 1.0);
    if (FADES != 0u) {
        v_first_color *= clamp(u_vanishing_w / max(clip.w, 1e-9) - 1.0, 0.0, 1.0);
    }
#ifdef SHADED
    pass_surface(a_at);
#endif
    gl_Position = is_drawn() ? clip : NOWHERE;
}
