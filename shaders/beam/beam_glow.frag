#version 330 core
#include "beam/variants.glsl"

#include "beam/material.glsl"
#include "beam/shading.glsl"

in vec4 v_place;
in float v_fan;
in vec4 v_color;
flat in vec4 v_curve;
flat in vec2 v_limits;
flat in vec4 v_marks;
flat in float v_repeat_pixels;
#ifdef SHADED
flat in vec4 v_start_position; // see quad.glsl
flat in vec4 v_end_position;
flat in vec4 v_own_tint;
uniform float mirror;
#endif

out vec4 target;

void main()
{
    float foot = clamp(v_place.x / max(v_fan, 0.3), v_limits.x, v_limits.y);
    vec2 away = vec2((v_place.x - foot) * v_curve.x, v_place.y - v_curve.y * (0.25 - foot * foot));
    float t = foot + 0.5;
    float share = max(clamp(v_place.z, 0.0, 1.0) - clamp(v_place.w, 0.0, 1.0), 0.0);
    share *= glow_falloff(length(away) * (v_curve.z + v_curve.w * t)) * pulse(mix(v_marks.x, v_marks.y, t), v_repeat_pixels);
    // At a multisampled pixel's centre, which may lie outside its triangle, the colour runs on.
    vec4 color = PLAIN != 0 ? v_color : to_target(gradient(clamp(mix(v_marks.z, v_marks.w, t), 0.0, 1.0)) * max(v_color, 0.0));
    color *= share * depth_fade();
    target = LAYERS != 0 ? for_blending(color * glow_opacity(color.a)) : vec4(color.rgb * intensity, 0.0);
#ifdef SHADED
    float side = -mirror * away.y * (v_curve.z + v_curve.w * t) * (1.0 + glow_width / max(strand_radius, 1e-20));
    vec2 marks = mix(v_marks.xz, v_marks.yw, t);
    target = shade_beam(target, v_own_tint, FACING_THE_EYE, mix(v_start_position.xyz, v_end_position.xyz, t),
                        vec4(marks.x + v_start_position.w, marks.y, side, v_end_position.w));
#endif
}
