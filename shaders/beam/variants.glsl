// What both stages of every form know. plugin/beam/draw/programs.c sets all of it.

layout(constant_id = 0) const int LINEAR_TARGET = 0;
layout(constant_id = 1) const int PLAIN = 0;         // no core, glow, image or full gradient, and not linear
layout(constant_id = 2) const int FULL_GRADIENT = 0; // 1 for more than two stops or one that moves, and 2 for uneven ones
layout(constant_id = 3) const int SHAPED = 0; // it has pulses or soft edges
layout(constant_id = 4) const int TEXTURED = 0;
layout(constant_id = 5) const int FLATTENS = 0; // its small sections may be drawn in the flat form
layout(constant_id = 6) const int LAYERS = 0;   // it covers, in a form where that takes more than an alpha
layout(constant_id = 7) const int FLAT_STRANDS = 1;
layout(constant_id = 8) const int STYLE = 0;
layout(constant_id = 9) const int JOINS = 0; // the strand is the line itself: see joins.glsl
layout(constant_id = 10) const int PROFILES = 0; // some of its beams have one: see profile.glsl
layout(constant_id = 11) const int DEPTH_FADE = 0;

const int STYLE_TUBE = 1;
const int STYLE_BAND = 2; // TSZ_BEAM_STYLE_FLAT
const int STYLE_WINDING_MESH = 4;

const float TAU = 6.28318530718;

uniform mat4 to_clip;
uniform float pixels_per_unit; // at a clip w of 1

// The material's sizes, which a beam's thickness multiplies.
uniform float helix_radius;
uniform float strand_radius;
uniform float glow_width;

// Where the motions stand.
uniform float twist_phase;
uniform float pulse_phase;
uniform float gradient_phase;
uniform float image_phase;

uniform float edge_softness;
uniform float glow_strength;
uniform vec4 colors[64]; // premultiplied sRGB

// How a band `half_width` pixels wide covers a pixel at `away` from its middle: z * clamp(x - away * y). A band thinner
// than a pixel is drawn a pixel wide and fainter, so the light across it sums to the same wherever it falls: that is
// what keeps it from sparkling.
vec3 band_ramp(float half_width, float softness)
{
    float solid = half_width * (1.0 - 0.5 * softness);
    float slope = 1.0 / max(softness * half_width, 1.0);
    return vec3(max(solid, 0.5) * slope + 0.5, slope, min(2.0 * solid, 1.0));
}

// How far the helix is open, from 0 to 1, and how fast that grows with the distance. `depth` is how far into the taper
// a place is from each end, and `rate` is 1 over the taper.
vec2 opening(vec2 depth, float rate)
{
    vec2 rest = 1.0 - clamp(depth, 0.0, 1.0);
    vec2 open = 1.0 - rest * rest;
    return vec2(open.x * open.y, 2.0 * rate * (rest.x * open.y - rest.y * open.x));
}

float ease(float share)
{
    share = clamp(share, 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}
