#version 330 core
#include "beam/variants.glsl"

#include "beam/thin_fragment.glsl"

in vec4 v_place;
in vec4 v_helix;
#ifdef SHADED
in float v_strand_radius;
#endif

out vec4 target;

// The sine of a number of turns, within 1e-3: a hundredth of a pixel at the sizes that this form is drawn.
vec2 sine_of_turns(vec2 turns)
{
    vec2 x = 1.0 - 2.0 * fract(turns);
    vec2 arch = 4.0 * x * (1.0 - abs(x));
    return arch * (0.775 + 0.225 * abs(arch));
}

vec2 rotate(vec2 vector, vec2 turn)
{
    return vec2(vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x);
}

void main()
{
    // For one strand after another: x is its offset across the strip, and y how far it is from the eye.
    vec2 phase = sine_of_turns(v_place.z - twist_phase + vec2(0.25, 0.0));
    vec2 strand = rotate(v_helix.xy, phase) * opening(v_helix.zw, 0.0).x;
    vec2 next = vec2(cos(TAU / float(FLAT_STRANDS)), sin(TAU / float(FLAT_STRANDS)));

    vec4 color = thin_color(v_place.z) * depth_fade();
    vec2 light = vec2(0.0);
    vec4 layers = vec4(0.0);
    float glow = 0.0;
#ifdef SHADED
    vec2 nearest = vec2(1e30, 0.0); // the offset across a strand, and its number
#endif
    for (int i = 0; i < FLAT_STRANDS; i++) {
        float slope = strand.y * v_place.w;
        float across = v_place.x - strand.x;
        vec2 cover = thin_cover(max(abs(across) * inversesqrt(1.0 + slope * slope), abs(v_place.y)));
        vec4 layer = strand_color(color, cover);
        layers = strand.y < 0.0 ? layer + layers * (1.0 - layer.a) : layers + layer * (1.0 - layers.a);
        light += cover;
#ifdef SHADED
        float offset = across * inversesqrt(1.0 + slope * slope);
        nearest = abs(offset) < abs(nearest.x) ? vec2(offset, i) : nearest;
#endif
        glow += PLAIN == 0 ? glow_cover(length(vec2(across, v_place.y)), v_thin.y) : 0.0;
        strand = FLAT_STRANDS == 2 ? -strand : rotate(strand, next);
    }
    target = for_blending(LAYERS != 0 ? layers + color * (glow * glow_opacity(glow * color.a) * (1.0 - layers.a))
                                           : strand_color(color, light) + color * glow);
#ifdef SHADED
    target = shade_thin(target, FACING_THE_EYE, v_place.z, nearest.x / max(v_strand_radius, 1e-20), nearest.y);
#endif
}
