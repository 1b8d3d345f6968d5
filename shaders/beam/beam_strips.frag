#version 330 core
#include "beam/variants.glsl"

#include "beam/look.glsl"

in vec2 v_away;
in vec3 v_marks;
flat in vec4 v_tint;
flat in vec2 v_scale;

out vec4 target;

void main()
{
    float pixels = pixels_per_unit * gl_FragCoord.w;
    vec2 cover = strand_cover(length(v_away) * pixels, v_scale.x * pixels);
    vec4 color = to_target(gradient(v_marks.y) * v_tint) * pulse(v_marks.x, v_scale.y * pixels);
    if (TEXTURED != 0) {
        color *= sample_picture(v_marks.x, v_away.x / v_scale.x);
    }
    target = for_blending(strand_color(color, cover) * in_drawn_half(v_marks.z));
}
