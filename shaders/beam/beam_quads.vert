#version 330 core
// Tubes, and wide strands that may turn more tightly on screen than they are wide, as every helix does from some side.
// A strip would fold over there. So each segment gets a quad, in which the fragment shader measures the true distance.
#include "beam/variants.glsl"

#include "beam/quad.glsl"
#define VARYING out
#include "beam/quad_varyings.glsl"

// Quads overlap by this many pixels, so that all the samples of a pixel lie in the quad that draws it.
const float OVERLAP = 0.75;
const int WINDOW_LIMIT = 15;

// The corners near a segment, if any of them turns more tightly on screen than the strand is wide.
void pass_join_window(Strand first, Strand middle, Strand last)
{
    float radius = strand_radius * THICKNESS;
    vec2 range = vec2(first.place.along, last.place.along) + vec2(-8.0, 8.0) * radius;
    int own = middle.place.piece >> 1;
    int lowest = max(FIRST_CORNER - CORNERS_BEFORE, own - WINDOW_LIMIT);
    int highest = min(FIRST_CORNER + CORNER_COUNT + CORNERS_AFTER - 1, own + WINDOW_LIMIT);
    int low = max(own - 1, lowest);
    while (low > lowest && read_corner_start(low).x > range.x) {
        low--;
    }
    vec3 view = direction(toward_eye(middle.position));
    bool folds = false;
    int end = low;
    for (float reached = range.x; end <= highest && (reached < range.y || end <= own + 1); end++) {
        Corner corner = read_corner(end);
        float facing = dot(cross(corner.heading, corner.bend), view);
        folds = folds || (corner.turn > 0.01 && corner.radius * facing * facing < radius);
        reached = corner.distance;
    }
    v_window = ivec3(low, folds && has_flag(INSTANCE_EXACT) ? end : low, middle.place.piece);
    v_beam_offset = BEAM_OFFSET;
    // The legs beyond the outer corners are taken no farther than they are known to go.
    bool has_first = low == FIRST_CORNER - CORNERS_BEFORE && CORNERS_BEFORE < 15;
    bool has_last = end == FIRST_CORNER + CORNER_COUNT + CORNERS_AFTER && CORNERS_AFTER < 15;
    v_window_distances = vec2(max(has_first ? 0.0 : read_corner_start(low).x, VISIBLE_DISTANCES.x),
                              min(has_last ? BEAM_LENGTH : read_corner_start(end).x, VISIBLE_DISTANCES.y));
}

void main()
{
    // The next section may be a strip, which ends at once. A long tangent makes the hand-over as sudden.
    Segment segment = find_segment(strand_radius, hand_over() > 0.0 ? 64.0 : 1.0);
    Strand start = segment.strands[0];
    Strand end = segment.strands[1];
    v_start = vec4(segment.points[0], start.place.turns);
    v_end = vec4(segment.points[1], end.place.turns);
    v_bend = vec4(segment.bend, start.place.thickness);
    v_end_thickness = end.place.thickness;
    v_start_tangent = vec4(segment.tangents[0], start.place.share);
    v_end_tangent = vec4(segment.tangents[1], end.place.share);
    v_tint = premultiplied_tint();
    v_fade_and_halves = vec4(segment.fade, start.half_mark, end.half_mark);
    v_repeat_length = start.repeat_length;
    if (JOINS != 0) {
        pass_join_window(start, segment.strands[2], end);
    }

#ifdef SHADED
    pass_surface(segment);
#endif
    Chord chord = project_segment(segment);
    float radius = max(strand_radius * max(v_bend.w, v_end_thickness) * max(chord.pixels.x, chord.pixels.y) + 0.5, 1.0);
    // In perspective a segment's pixels end at a circle through the tangent's vanishing point, and not at a line.
    vec2 slack = OVERLAP + 2.0 * radius * radius * chord.receding;
    slack += hand_over() * radius / (vec2(length(chord.tangents[0]), length(chord.tangents[1])) + 1e-20);
    vec2 corner = quad_corner(chord, radius, slack);
    bool in_half = max(start.half_mark, end.half_mark) >= 0.0;
    gl_Position = corner_to_clip(chord, corner, own_end(segment), segment.drawn && in_half);
}
