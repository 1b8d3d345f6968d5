// Finds a vertex's place on a beam's rounded line. An instance is a run of segments of one beam.
//
// Segments are counted along the line: so many to a unit of length, so many more to a radian of turn, and, if the
// instance is exact, one more at each end of each arc. That last one covers no distance, so that some vertex always lands
// on the very end of the arc, and straight legs stay on the path however few segments they have.
#include "common/records.glsl"

// A beam_instance of plugin/beam/draw/sections.h.
layout(location = 0) in vec4 instance_offset;  // the beam's position; its thickness
layout(location = 1) in vec4 instance_count;   // segments to a unit and to a radian; the count at each end of the section
layout(location = 2) in vec4 instance_line;    // the length; the distances between which it is visible; the phase
layout(location = 3) in uvec3 instance_corner; // the first corner; how many there are, and flags; segments to skip
layout(location = 4) in vec4 instance_tint;

const uint CORNER_COUNT_MASK = 0x00FFFFFFu;
const uint INSTANCE_EXACT = 0x10000000u;
const uint INSTANCE_STARTS = 0x20000000u;
const uint INSTANCE_ENDS = 0x40000000u;
const uint INSTANCE_FRONT = 0x80000000u;
const float JOG = 0.08;

uniform sampler2D corners; // each a line_corner of plugin/beam/model/line.h
uniform int row_shift;     // a row of the texture holds 2 to this power texels
uniform mat4 to_clip;
uniform vec4 eye;    // its position and 1, or the direction toward it and 0
uniform float turn_rate; // turns to a unit
uniform int snap;
uniform float taper_rate; // 1 over the taper, or 0
uniform float taper_bias; // 1 if there is no taper

struct Place {
    vec3 position;
    vec3 heading;
    vec3 normal;
    vec3 side;
    vec4 curve;       // inside an arc, the direction of its centre and its radius; else 0, 0, 0, 1
    float along;      // the distance from the source
    float turn_rate;  // turns to a unit
    vec2 taper_depth; // for opening()
    float cap;        // -1 and 1 for the vertices that round off the ends, else 0
};

bool has_flag(uint flag)
{
    return (instance_corner.y & flag) != 0u;
}

vec4 corner_texel(int index, int part)
{
    return texelFetch(corners, record_texel(4 * (int(instance_corner.x) + index) + part, row_shift), 0);
}

// The count at which a corner begins.
float corner_count(vec4 first_texel, int index, float pause)
{
    return dot(first_texel.xy, instance_count.xy) + 2.0 * pause * float(index);
}

int find_corner(float count, float pause)
{
    int low = 0;
    int high = int(instance_corner.y & CORNER_COUNT_MASK) - 1;
    do {
        int middle = (low + high + 1) >> 1;
        bool reached = corner_count(corner_texel(middle, 0), middle, pause) <= count;
        low = reached ? middle : low;
        high = reached ? high : middle - 1;
    } while (low < high);
    return low;
}

// The sine and cosine of 0 to a right angle, within 1e-7. A long leg follows an arc's end, and the built-in ones may
// be off by 1e-3.
vec2 sine_cosine(float x)
{
    float s = x * x;
    float sine = x * (1.0 + s * (-0.166666567 + s * (0.00833302514 + s * (-0.000198074187 + s * 2.60190307e-6))));
    float cosine = 1.0 + s * (-0.499999323 + s * (0.0416639895 + s * (-0.00138559272 + s * 2.31943864e-5)));
    return vec2(sine, cosine);
}

// `step` counts vertices along the line from the start of the section.
Place find_place(int step)
{
    Place place;
    float first = floor(instance_count.z);
    float last = ceil(instance_count.w);
    float vertex = first + float(step - (has_flag(INSTANCE_STARTS) ? 1 : 0));
    place.cap = vertex < first ? -1.0 : vertex > last && has_flag(INSTANCE_ENDS) ? 1.0 : 0.0;
    float count = clamp(vertex, instance_count.z, instance_count.w);
    float pause = has_flag(INSTANCE_EXACT) ? 1.0 : 0.0;

    int index = find_corner(count, pause);
    vec4 start = corner_texel(index, 0);   // distance, turn before, normal
    vec4 point = corner_texel(index, 1);   // w: the signed cut
    vec4 heading = corner_texel(index, 2); // w: radius
    vec4 bend = corner_texel(index, 3);    // w: turn

    float past = count - corner_count(start, index, pause);
    float per_radian = max(heading.w * instance_count.x + instance_count.y, 1e-20);
    float angle = clamp((past - pause) / per_radian, 0.0, bend.w);
    float straight = (min(past, 0.0) + max(past - 2.0 * pause - bend.w * per_radian, 0.0)) / instance_count.x;

    // A leg far shorter than the helix is wide would swing the strands out and back. Its corners keep to their long legs.
    float cut = abs(point.w);
    bool jog = cut > 0.0 && cut + abs(straight) < JOG * helix_radius * instance_offset.w;
    angle = jog ? (point.w < 0.0 ? bend.w : 0.0) : angle;
    straight = jog ? 0.0 : straight;

    vec2 half_angle = sine_cosine(0.5 * angle);
    float sine = 2.0 * half_angle.x * half_angle.y;
    float sag = 2.0 * half_angle.x * half_angle.x;
    vec3 axis = cross(heading.xyz, bend.xyz);
    vec3 inward = bend.xyz * (1.0 - sag) - heading.xyz * sine;
    place.heading = heading.xyz * (1.0 - sag) + bend.xyz * sine;
    place.normal = inward * start.z + axis * start.w;
    place.side = axis * start.z - inward * start.w;
    place.curve = angle > 0.0 && angle < bend.w ? vec4(inward, heading.w) : vec4(0.0, 0.0, 0.0, 1.0);
    vec3 arc = heading.xyz * (heading.w * sine - cut) + bend.xyz * (heading.w * sag);
    place.position = (instance_offset.xyz + point.xyz) + (arc + place.heading * straight);
    place.along = start.x + heading.w * angle + straight;

    float whole_turns = max(floor(instance_line.x * turn_rate + 0.5), 1.0);
    place.turn_rate = snap != 0 ? whole_turns / instance_line.x : turn_rate;
    place.taper_depth = vec2(place.along - instance_line.y, instance_line.z - place.along) * taper_rate + taper_bias;
    return place;
}

// A unit vector, or 0 for one too short to have a direction.
vec3 direction(vec3 vector)
{
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

vec3 toward_eye(vec3 position)
{
    return eye.xyz - position * eye.w;
}

// The size of a pixel at a position.
float pixel_size(vec3 position)
{
    vec4 depth_row = vec4(to_clip[0].w, to_clip[1].w, to_clip[2].w, to_clip[3].w);
    return max(dot(depth_row, vec4(position, 1.0)), 0.0) / pixels_per_unit;
}

// How far from its middle a band may cover part of a pixel. `half_width` is in the material's sizes.
float strand_reach(float half_width, float pixel)
{
    return max(half_width * instance_offset.w + 0.5 * pixel, pixel);
}

// For a strip, with two vertices to a step.
int strip_step()
{
    return (gl_VertexID >> 1) + int(instance_corner.z);
}

// -1 and 1 for the two edges of the strip.
float strip_edge()
{
    return float(2 * (gl_VertexID & 1) - 1);
}

vec4 premultiplied_tint()
{
    return vec4(instance_tint.rgb * instance_tint.a, instance_tint.a);
}
