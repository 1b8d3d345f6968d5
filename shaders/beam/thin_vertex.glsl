// What the two forms that are strips work out for each vertex, to leave little for each
// pixel. Their segments are short in depth, so sizes in pixels may be interpolated.

// At a multisampled pixel's centre, which may lie outside its triangle, a gradient would run on into negative light.
centroid out vec4 v_color; // of a plain material, all of it; else the tint
// Where the edge's ramp starts; of a plain material its slope, else the pixels to a unit of the material; the pixels to
// a repeat; the share of the length.
centroid out vec4 v_thin;

#ifdef SHADED
out vec3 v_position;
flat out vec4 v_own_tint;
flat out vec2 v_phase_and_strand;

void pass_surface(vec3 position, float phase, int strand)
{
    v_position = position;
    v_own_tint = premultiplied_tint();
    v_phase_and_strand = vec2(phase, strand);
}
#endif

// A strip has two vertices to a step.
vec2 strip_count_and_cap()
{
    return count_and_cap(gl_VertexID >> 1);
}

// -1 and 1 for the two edges of the strip.
float strip_edge()
{
    return float(2 * (gl_VertexID & 1) - 1);
}

// Returns what takes a length in the world to the measure of thin_cover().
float pass_thin_material(float pixel, Place place)
{
    float pixels = 1.0 / max(pixel, 1e-12);
    vec3 ramp = band_ramp(strand_radius * place.thickness * pixels, edge_softness);
    vec2 fade = near_fade_range(strand_radius);
    float near = STYLE == STYLE_BAND ? 1.0 : ease((pixel * pixels_per_unit - fade.x) / fade.y);
    v_color = premultiplied_tint() * (near * (PLAIN != 0 ? ramp.z : 1.0));
    v_color *= PLAIN != 0 ? mix(colors[0], colors[1], place.share) : vec4(1.0);
    v_thin = vec4(ramp.x, PLAIN != 0 ? ramp.y : place.thickness * pixels, pixels / place.turn_rate, place.share);
    return PLAIN != 0 ? pixels * ramp.y : pixels;
}
