#version 330 core
// The glow of a strand. It is mostly wider than the strand's turns are tight, where a strip would show its folds. So each
// segment has a quad, and hands over to the next across the strand's normal between them, with weights that sum to 1. A
// glow has many pixels and needs little precision, so all that is linear on the screen is worked out here.
#include "beam/variants.glsl"

#include "beam/quad.glsl"

uniform float glow_lift; // 1 to test a glow's depth where it is nearest to the eye, else 0
uniform vec4 near_plane;

out vec4 v_place; // along the chord, from -0.5 to 0.5; pixels across it; how far past the start and the end, from 0 to 1
out float v_fan;  // how far the parabola's normals have spread apart, from 1 on it
out vec4 v_color; // of a plain material, all of it; else the tint
flat out vec4 v_curve; // the chord's length; four times its bulge; 1 over the reach at the start, and its change
flat out vec2 v_limits; // of the parabola along the chord
flat out vec4 v_marks;  // the turns at each end, and the share of the length
flat out float v_repeat_pixels;
#ifdef SHADED
flat out vec4 v_own_tint;
#endif

// The hand-over takes this share of the reach, either way.
const float BLEND = 0.25;
// A tangent that points at the eye has no direction on the screen. The hand-over widens from about this sine down.
const float END_ON = 0.2;
// The rest of the reach is too faint to draw.
const float DRAWN = 0.92;

void main()
{
    float half_width = strand_radius + glow_width;
    Segment segment = find_segment(half_width, 1.0);
    Chord chord = project_segment(segment);
    vec2 true_reach = half_width * vec2(segment.strands[0].place.thickness, segment.strands[1].place.thickness) * chord.pixels;
    vec2 reach = max(true_reach, 1.0);
    vec2 sines = vec2(length(chord.tangents[0]), length(chord.tangents[1]));
    vec2 blend = BLEND * reach * sqrt(sines * sines + END_ON * END_ON);
    vec2 corner = quad_corner(chord, max(DRAWN * max(reach.x, reach.y), 1.0), blend / (sines + 1e-20));

    float size = max(chord.size, 1e-2);
    vec2 past = vec2(dot(corner, chord.tangents[0]), dot(corner - vec2(chord.size, 0.0), chord.tangents[1]));
    past = mix(0.5 + 0.5 * past / blend, vec2(1.0, 0.0), equal(sines, vec2(0.0)));
    v_place = vec4(corner.x / size - 0.5, corner.y, past);
    v_curve = vec4(size, 4.0 * chord.bulge.y, 1.0 / reach.x, 1.0 / reach.y - 1.0 / reach.x);
    // The parabola runs on through the hand-over, or the glow would dip at each joint.
    float slope = v_curve.y / size;
    vec2 run_on = min(BLEND * reach / size, 0.3) * sign(sines) / (1.0 + slope * slope);
    v_limits = vec2(-run_on.x, run_on.y) + vec2(-0.5, 0.5);
    v_fan = 1.0 + 2.0 * slope * (corner.y - 0.6 * chord.bulge.y) / size;

    vec2 shares = vec2(segment.strands[0].place.share, segment.strands[1].place.share);
    v_marks = vec4(segment.strands[0].place.turns, segment.strands[1].place.turns, shares);
    v_repeat_pixels = segment.strands[0].repeat_length * chord.pixels.x;
    vec2 strength = vec2(ease(segment.fade.x), ease(segment.fade.y)) * true_reach / reach;
    v_color = premultiplied_tint() * (glow_strength * (is_at_end() ? strength.y : strength.x));
    v_color *= PLAIN != 0 ? mix(colors[0], colors[1], is_at_end() ? shares.y : shares.x) : vec4(1.0);

#ifdef SHADED
    pass_surface(segment);
    v_own_tint = premultiplied_tint();
#endif

    // A glow is a ball of light around each point. Tested at its front, it lies on a floor and does not sink in.
    vec3 place = own_end(segment);
    float room = max(0.5 * dot(near_plane, vec4(place, 1.0)), 0.0);
    place += direction(toward_eye(place)) * (glow_lift * min(half_width * THICKNESS, room));
    gl_Position = corner_to_clip(chord, corner, place, segment.drawn);
}
