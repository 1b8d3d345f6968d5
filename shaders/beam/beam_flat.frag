#version 330 core
#include "beam/variants.glsl"

#include "beam/look.glsl"

in vec4 v_place;
in vec4 v_helix;
in float v_slant;
flat in vec4 v_tint;
flat in vec3 v_scale;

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
    float pixels = pixels_per_unit * gl_FragCoord.w;
    float slant = max(v_slant, 0.05);
    float repeat_pixels = v_scale.y * pixels * slant;

    // Turns that are too short for the pixels would alias, so they give way to a straight line.
    vec2 open = opening(v_helix.zw, v_scale.z) * clamp(0.5 * repeat_pixels - 0.75, 0.0, 1.0);
    float swing = open.x * pixels;
    float winding = TAU * swing / repeat_pixels;
    float widening = open.y / slant;

    // For one strand after another: x is its offset across the strip, and y how far it is from the eye.
    vec2 phase = sine_of_turns(v_place.z - motion.x + vec2(0.25, 0.0));
    vec2 strand = rotate(vec2(v_helix.x, -v_helix.y), phase);
    vec2 next = vec2(cos(TAU / float(FLAT_STRANDS)), sin(TAU / float(FLAT_STRANDS)));

    vec4 color = to_target(gradient(v_place.w) * v_tint) * pulse(v_place.z, v_scale.y * pixels);
    vec2 at = v_place.xy * pixels;
    vec2 light = vec2(0.0);
    float glow = 0.0;
    vec4 layers = vec4(0.0);
    for (int i = 0; i < FLAT_STRANDS; i++) {
        float slope = strand.x * widening - strand.y * winding;
        float across = at.x - strand.x * swing;
        float away = sqrt(across * across / (1.0 + slope * slope) + at.y * at.y);
        vec2 cover = strand_cover(away, v_scale.x * pixels);
        glow += RADIANT != 0 ? glow_cover(length(vec2(across, at.y)), v_scale.x * pixels) : 0.0;
        if (COVERS != 0) {
            vec4 layer = strand_color(color, cover);
            layers = strand.y < 0.0 ? layer + layers * (1.0 - layer.a) : layers + layer * (1.0 - layers.a);
        } else {
            light += cover;
        }
        strand = rotate(strand, next);
    }
    target = for_blending(COVERS != 0 ? layers + color * ((1.0 - exp(-glow)) * (1.0 - layers.a))
                                      : strand_color(color, light) + color * glow);
}
