// Gives the user's shaders the same surface in every form of a beam.
#include "common/surface.glsl"

#ifdef SHADED
uniform vec3 anchor; // of the vertices' positions, less the view's origin

// `place` has the repeats from the source, the share of the length, the offset across in strand radii, and the strand.
vec4 shade_strand(vec4 color, vec4 tint, vec3 normal, vec3 position, vec4 place)
{
    place.yz = clamp(place.yz, vec2(0.0, -1.0), vec2(1.0));
    vec4 own = to_target(gradient(place.y) * tint);
    return shade_unlit(color, own.rgb / max(own.a, 1e-6), normal, position, place);
}

// The same from a position on the strand's middle. `facing` is the normal, along the window's x and y and toward the eye.
vec4 shade_beam(vec4 color, vec4 tint, vec3 facing, vec3 position, vec4 place)
{
    return shade_strand(color, tint, normal_from_window(facing), position_beside(position + anchor), place);
}

const vec3 FACING_THE_EYE = vec3(0.0, 0.0, 1.0);
#endif
