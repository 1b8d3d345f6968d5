#version 330 core
// Wide strands and glows. A strip would fold over wherever a strand turns more tightly on screen than it is wide, as
// every helix does from some side. So each segment gets a quad of its own, in which the fragment shader measures the
// true distance to it.
#include "beam/variants.glsl"

#include "beam/helix.glsl"

uniform vec4 viewport; // its middle and half its size

flat out vec4 v_ends;     // in window coordinates, as are the tangents
flat out vec4 v_tangents;
flat out vec4 v_first;    // a Strand's marks, and the pixels to a unit
flat out vec4 v_second;
flat out vec4 v_tint;
flat out vec2 v_scale; // the thickness, and the length of a repeat
flat out vec2 v_heading;

// A glow is soft enough to do with fewer segments, and each would shade the same pixels again.
int glow_stride()
{
    float longest = min(0.7 * (strand_radius + glow_width) * instance_offset.w, 0.12 / turn_rate);
    return int(clamp(longest * instance_count.x, 1.0, 16.0));
}

// The segment's ends in clip space. False if none of it is in front of the eye.
bool project_ends(Strand ends[2], out vec4 clip[2], out vec3 marks[2])
{
    vec4 whole[2] = vec4[2](to_clip * vec4(ends[0].position, 1.0), to_clip * vec4(ends[1].position, 1.0));
    float nearest = 1e-3 * max(whole[0].w, whole[1].w);
    for (int i = 0; i < 2; i++) {
        float cut = whole[i].w < nearest ? (nearest - whole[i].w) / (whole[1 - i].w - whole[i].w) : 0.0;
        clip[i] = whole[i] + (whole[1 - i] - whole[i]) * cut;
        marks[i] = ends[i].marks + (ends[1 - i].marks - ends[i].marks) * cut;
    }
    return nearest > 0.0;
}

vec2 window_tangent(vec4 clip, vec3 tangent)
{
    vec4 change = to_clip * vec4(direction(tangent), 0.0);
    return (change.xy - clip.xy * (change.w / clip.w)) * viewport.zw;
}

void main()
{
    int step = gl_VertexID / 6 + int(instance_corner.z);
    int stride = HALO != 0 ? glow_stride() : 1;
    Strand ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = find_strand(step + i * stride);
    }
    vec4 clip[2];
    vec3 marks[2];
    bool drawn = project_ends(ends, clip, marks) && step % stride == 0;
    // A beam that sorts its halves is listed twice, and one glow will do.
    drawn = drawn && (HALO == 0 || !has_flag(INSTANCE_FRONT));
    bool capped = HALO == 0 && ends[0].cap != ends[1].cap;
    bool empty = ends[0].position == ends[1].position && ends[0].true_tangent == ends[1].true_tangent && !capped;

    v_ends = vec4(clip[0].xy / clip[0].w, clip[1].xy / clip[1].w) * viewport.zwzw + viewport.xyxy;
    // A tangent that is turned around makes its segment the half disc at that end of the strand.
    v_tangents = vec4(window_tangent(clip[0], ends[0].true_tangent) * (ends[0].cap != 0.0 ? -1.0 : 1.0),
                      window_tangent(clip[1], ends[1].true_tangent) * (ends[1].cap != 0.0 ? -1.0 : 1.0));
    v_first = vec4(marks[0], pixels_per_unit / clip[0].w);
    v_second = vec4(marks[1], pixels_per_unit / clip[1].w);
    v_tint = premultiplied_tint();
    v_scale = vec2(instance_offset.w, ends[0].repeat_length);

    // Two triangles: the bits say which of the six vertices are at the second end, and which on the left.
    int corner = gl_VertexID % 6;
    bool second = ((0x2C >> corner) & 1) != 0;
    float edge = float(2 * ((0x32 >> corner) & 1) - 1);
    vec2 span = v_ends.zw - v_ends.xy;
    float span_length = length(span);
    vec2 along = span_length > 1e-3 ? span : ends[0].cap != 0.0 ? v_tangents.zw : v_tangents.xy;
    along = dot(along, along) > 1e-20 ? normalize(along) : vec2(1.0, 0.0);
    v_heading = along;

    // In perspective the ends differ in size, and the quad must clear the larger one where it is widest.
    vec2 reach = (strand_radius + (HALO != 0 ? glow_width : 0.0)) * instance_offset.w * vec2(v_first.w, v_second.w) + 1.0;
    float flare = min(abs(reach.x - reach.y) / (span_length + 1e-3), 1.0);
    float own = mix(second ? reach.y : reach.x, max(reach.x, reach.y), flare * flare);
    vec2 shift = (along * (second ? 1.0 : -1.0) + vec2(-along.y, along.x) * (edge * (1.0 + flare))) * own;
    gl_Position = second ? clip[1] : clip[0];
    gl_Position.xy += shift / viewport.zw * gl_Position.w;
    gl_Position = drawn && !empty ? gl_Position : vec4(0.0, 0.0, 0.0, 1.0);
}
