// What both stages of every form know. plugin/render/beam/draw.c sets all of it.

layout(constant_id = 0) const int LINEAR_TARGET = 0;
layout(constant_id = 1) const int COVERS = 0;        // alpha blending; else the beam adds light
layout(constant_id = 2) const int RADIANT = 0;       // it has a core or a glow
layout(constant_id = 3) const int FULL_GRADIENT = 0; // more than two stops, or one that moves
layout(constant_id = 4) const int TUBE = 0;
layout(constant_id = 5) const int TEXTURED = 0;
layout(constant_id = 6) const int FLATTENS = 0; // its small stretches are drawn in the flat form
layout(constant_id = 7) const int FLAT_STRANDS = 1;
layout(constant_id = 8) const int HALO = 0; // the capsules are those of the glow

const float TAU = 6.28318530718;

uniform float pixels_per_unit; // at a clip w of 1
uniform vec3 sizes;            // the helix's radius, half a strand's width, and the glow's width
uniform vec4 motion;           // where the twist, the pulses, the gradient and the image stand

// How far the helix is open, from 0 to 1, and how fast that grows with the distance. `depth` is how far into the taper
// a place is from each end, and `rate` is 1 over the taper.
vec2 opening(vec2 depth, float rate)
{
    vec2 rest = 1.0 - clamp(depth, 0.0, 1.0);
    vec2 open = 1.0 - rest * rest;
    return vec2(open.x * open.y, 2.0 * rate * (rest.x * open.y - rest.y * open.x));
}
