// Lays a quad over one segment of a strand, for the forms that cannot fold over. A segment is the parabola through three
// points of the strand, and so can be about three times as long as a straight one. Its quad is cut along the strand's
// normals at the two ends, so that few pixels are shaded twice. The four vertices of a quad all do the same sums.
#include "beam/helix.glsl"
#include "beam/ray.glsl"

// Points and directions are in the form of ray.glsl.
struct Segment {
    Strand strands[3]; // at the start, the end and the middle
    vec3 points[3];
    vec3 tangents[3]; // 0 where the beam ends
    vec3 bend;        // the segment is mix(start, end, t) - t * (1 - t) * bend
    vec2 fade;        // at each end, what ease() takes to the near fade
    vec2 kept;        // the range of t that has not faded out
    bool drawn;
};

// The tangents at the section's two ends are `border_scale` long, and the rest 1.
Segment find_segment(float half_width, float border_scale)
{
    // One loop works out both ends, so that neighbouring segments agree on theirs to the bit.
    Segment segment;
    vec2 moving = vec2(0.0); // the counts between which the place moves
    for (int i = 0; i < 3; i++) {
        vec2 step = count_and_cap((gl_VertexID >> 2) + i);
        Strand strand = find_strand(i < 2 ? step.x : 0.5 * (moving.x + moving.y));
        moving = i == 0 ? strand.place.counts.yy : i == 1 ? vec2(moving.x, strand.place.counts.x) : moving;
        segment.strands[i] = strand;
        segment.points[i] = clip_to_window(to_clip * vec4(strand.position, 1.0));
        float scale = step.y != 0.0 ? 0.0 : step.x == FIRST_COUNT || step.x == LAST_COUNT ? border_scale : 1.0;
        segment.tangents[i] = clip_to_window(to_clip * vec4(direction(strand.true_tangent), 0.0)) * scale;
    }
    vec3 start = segment.points[0];
    vec3 end = segment.points[1];
    segment.bend = moving.x < moving.y ? 2.0 * ((start - segment.points[2]) + (end - segment.points[2])) : vec3(0.0);

    // What has faded out near the eye needs no quad, and could not be projected.
    vec2 range = near_fade_range(half_width);
    float gone = (range.x - start.z) / (end.z - start.z);
    segment.fade = min((vec2(start.z, end.z) - range.x) / range.y, 1e6);
    segment.kept = start.z < range.x ? vec2(gone, 1.0) : end.z < range.x ? vec2(0.0, gone) : vec2(0.0, 1.0);
    segment.drawn = max(start.z, end.z) > range.x && (start != end || segment.tangents[0] != segment.tangents[1]);
    return segment;
}

// A segment on the screen, in pixels. The rest is in a frame with its origin at the start and x along the chord.
struct Chord {
    vec2 origin;
    mat2 axes;
    float size;
    vec2 bulge;       // from the chord's middle to the segment's
    vec2 pixels;      // to a unit, at each end
    vec2 tangents[2]; // at each end, 1 long if they lie in the plane of the screen
    vec2 receding;    // at each end, 1 over the distance to the tangent's vanishing point
};

Chord project_segment(Segment segment)
{
    vec3 first = mix(segment.points[0], segment.points[1], segment.kept.x);
    vec3 last = mix(segment.points[0], segment.points[1], segment.kept.y);
    vec2 per_w = 1.0 / max(vec2(first.z, last.z), 1e-20);
    vec2 from = first.xy * per_w.x;
    vec2 to = last.xy * per_w.y;
    vec2 start_tangent = segment.kept.x > 0.0 ? vec2(0.0) : from_ray(segment.tangents[0], from);
    vec2 end_tangent = segment.kept.y < 1.0 ? vec2(0.0) : from_ray(segment.tangents[1], to);

    Chord chord;
    chord.origin = from;
    chord.size = distance(from, to);
    vec2 along = chord.size > 1e-2 ? to - from : start_tangent + end_tangent;
    along = dot(along, along) > 1e-30 ? normalize(along) : vec2(1.0, 0.0);
    chord.axes = mat2(along, -along.y, along.x);
    chord.bulge = from_ray(segment.bend, 0.5 * (from + to)) * (-0.5 * per_w.x * per_w.y / (per_w.x + per_w.y)) * chord.axes;
    chord.pixels = pixels_per_unit * per_w;
    chord.tangents[0] = start_tangent * chord.axes / pixels_per_unit;
    chord.tangents[1] = end_tangent * chord.axes / pixels_per_unit;
    chord.receding = abs(vec2(segment.tangents[0].z, segment.tangents[1].z)) /
                     (vec2(length(start_tangent), length(end_tangent)) + 1e-20);
    return chord;
}

// How far past an end the quad reaches: `slack` past the normal there, or to `rim` if that is less or the normal is
// too slanted. x is at the chord, and y is how that changes across it. `outward` has its x pointing away from the quad.
vec2 end_cut(vec2 outward, float slack, float rim)
{
    outward /= length(outward) + 1e-20;
    return outward.x > 0.5 && slack < rim * outward.x ? vec2(slack, -outward.y) / outward.x : vec2(rim, 0.0);
}

bool is_at_end()
{
    return (gl_VertexID & 2) != 0;
}

// This vertex, in the chord's frame, of a quad that holds all within `radius` of the segment.
vec2 quad_corner(Chord chord, float radius, vec2 slack)
{
    float rim = radius + max(2.0 * abs(chord.bulge.x) - 0.5 * chord.size, 0.0);
    float side = float((gl_VertexID & 1) * 2 - 1);
    float y = side * (radius + max(side * chord.bulge.y, 0.0));
    vec2 back = end_cut(chord.tangents[0] * vec2(1.0, -1.0), slack.x, rim);
    vec2 front = end_cut(chord.tangents[1], slack.y, rim);
    vec2 span = vec2(-back.x - back.y * y, chord.size + front.x + front.y * y);
    // On the inside of a tight turn the two cuts cross, and the quad is a triangle.
    return vec2(span.x > span.y ? 0.5 * (span.x + span.y) : is_at_end() ? span.y : span.x, y);
}

// The place in the world of the end that this vertex is at.
vec3 own_end(Segment segment)
{
    return mix(segment.strands[0].position, segment.strands[1].position, is_at_end() ? segment.kept.y : segment.kept.x);
}

#ifdef SHADED
flat out vec4 v_start_position; // w: the phase
flat out vec4 v_end_position;   // w: the strand

void pass_surface(Segment segment)
{
    v_start_position = vec4(segment.strands[0].position, segment.strands[0].place.phase);
    v_end_position = vec4(segment.strands[1].position, gl_InstanceID % strand_count);
}
#endif

// A corner in clip space, as deep as a place in the world.
vec4 corner_to_clip(Chord chord, vec2 corner, vec3 place, bool drawn)
{
    vec4 clip = to_clip * vec4(place, 1.0);
    return drawn ? vec4((chord.origin + chord.axes * corner) / viewport_half, clip.z / clip.w, 1.0) : vec4(0.0, 0.0, 0.0, 1.0);
}
