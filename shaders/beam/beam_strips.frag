#version 330 core
#include "beam/variants.glsl"

#include "beam/thin_fragment.glsl"

in vec2 v_away;
in vec3 v_marks;

out vec4 target;

vec2 band_cover()
{
    float pixels = inversesqrt(dFdx(v_away.x) * dFdx(v_away.x) + dFdy(v_away.x) * dFdy(v_away.x) + 1e-30);
    return strand_cover(abs(v_away.x) * pixels, v_marks.y * pixels) * max(1.0 - abs(v_away.y), 0.0);
}

void main()
{
#ifdef SHADED
    vec3 normal = STYLE == STYLE_BAND ? band_normal() : vec3(0.0);
#endif
    vec4 color = thin_color(v_marks.x);
    float across = STYLE == STYLE_BAND ? v_away.x / max(v_marks.y, 1e-20) : v_marks.y;
    if (TEXTURED != 0) {
        color *= sample_picture(v_marks.x, across);
    }
    vec2 cover = STYLE == STYLE_BAND ? band_cover() : thin_cover(length(v_away));
    color = strand_color(color, cover) * (LAYERS == 0 || v_marks.z >= 0.0 ? 1.0 : 0.0) * depth_fade();
    target = PLAIN != 0 && LAYERS == 0 ? vec4(color.rgb * intensity, 0.0) : for_blending(cut_out(color));
#ifdef SHADED
    target = shade_thin(target, normal, v_marks.x, across / max(strand_radius, 1e-20), v_phase_and_strand.y);
#endif
}
