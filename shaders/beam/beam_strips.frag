#version 330 core
#include "beam/variants.glsl"

#include "beam/thin_fragment.glsl"

in vec2 v_away;
in vec3 v_marks;

out vec4 target;

void main()
{
    vec4 color = thin_color(v_marks.x);
    if (TEXTURED != 0) {
        color *= sample_picture(v_marks.x, v_marks.y);
    }
    target = for_blending(strand_color(color, thin_cover(length(v_away))) * in_drawn_half(v_marks.z));
}
