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
    color = strand_color(color, thin_cover(length(v_away))) * (LAYERS == 0 || v_marks.z >= 0.0 ? 1.0 : 0.0);
    target = PLAIN != 0 && LAYERS == 0 ? vec4(color.rgb * intensity, 0.0) : for_blending(cut_out(color));
#ifdef SHADED
    target = shade_thin(target, v_marks.x, v_marks.y / max(strand_radius, 1e-20), v_phase_and_strand.y);
#endif
}
