// What beam_quads.vert tells beam_quads.frag about a segment. Points and tangents are in the form of ray.glsl.

// As in a Segment of quad.glsl. `v_end` is where the next one starts, to the bit.
flat VARYING vec4 v_start; // w: the turns
flat VARYING vec4 v_end;
flat VARYING vec4 v_bend;          // w: the thickness at the start
flat VARYING vec4 v_start_tangent; // 0 at the beam's ends; w: the share of the length
flat VARYING vec4 v_end_tangent;
flat VARYING vec4 v_tint;
flat VARYING vec4 v_fade_and_halves; // a pair of each: what ease() takes to the near fade, and Strand.half_mark
flat VARYING float v_repeat_length;
flat VARYING float v_end_thickness;

// For joins.glsl.
flat VARYING ivec3 v_window; // the first corner to search and the one past the last; the segment's own piece
flat VARYING vec3 v_beam_offset;
flat VARYING vec2 v_window_distances;

// A ribbon hands over from one segment to the next within this share of its radius, and over more where it points at
// the eye. So where it comes to lie over itself, the second layer fades in. Tubes and joined lines have no such layer.
float hand_over()
{
    return STYLE == STYLE_TUBE || JOINS != 0 ? 0.0 : 0.07;
}
