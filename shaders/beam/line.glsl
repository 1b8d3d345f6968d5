// Finds a vertex's place on a beam's rounded line. An instance is a run of segments of one section of a beam.
//
// Segments are counted along the line: so many to a unit of length, so many more to a radian of turn, and, if the
// instance is exact, one more at each end of each arc. That pause covers no distance, so that some vertex always lands
// on the very end of the arc, and straight legs stay on the path however few segments they have. A vertex's number thus
// gives a count, and a binary search of the corners gives the place with that count.
#include "beam/corners.glsl"
#include "beam/profile.glsl"

// A beam_instance of plugin/beam/draw/sections.h.
#ifdef AFTER_MESH_ATTRIBUTES
layout(location = 4) in vec4 instance_placement;
layout(location = 5) in vec4 instance_spacing;
layout(location = 6) in vec3 instance_extent;
layout(location = 7) in uvec4 instance_words;
layout(location = 8) in vec4 instance_tint;
layout(location = 9) in uint instance_profile;
#else
layout(location = 0) in vec4 instance_placement;
layout(location = 1) in vec4 instance_spacing;
layout(location = 2) in vec3 instance_extent;
layout(location = 3) in uvec4 instance_words;
layout(location = 4) in vec4 instance_tint;
layout(location = 5) in uint instance_profile;
#endif

#define BEAM_OFFSET instance_placement.xyz
#define THICKNESS instance_placement.w // the most anywhere on the beam
#define SEGMENTS_PER_UNIT instance_spacing.x
#define SEGMENTS_PER_RADIAN instance_spacing.y
#define FIRST_COUNT instance_spacing.z
#define LAST_COUNT instance_spacing.w
#define BEAM_LENGTH instance_extent.x
#define VISIBLE_DISTANCES instance_extent.yz
#define FIRST_CORNER int(instance_words.x)
#define CORNER_COUNT int(instance_words.y & 0xFFFFFu)
#define CORNERS_BEFORE int((instance_words.y >> 20u) & 15u)
#define CORNERS_AFTER int((instance_words.y >> 24u) & 15u)
#define SKIPPED_SEGMENTS int(instance_words.z)
#define PHASE (float(int(instance_words.w & 0xFFFFu)) / 65536.0)
#define ROLL (float(int(instance_words.w >> 16u)) / 65536.0)

const uint INSTANCE_EXACT = 0x10000000u;
const uint INSTANCE_STARTS = 0x20000000u;
const uint INSTANCE_ENDS = 0x40000000u;
const uint INSTANCE_FRONT = 0x80000000u;

// A leg shorter than this share of the helix's radius is a jog.
const float JOG = 0.08;

uniform vec4 eye;        // its position and 1, or the direction toward it and 0
uniform float turn_rate; // turns to a unit
uniform int snap;
uniform float taper_rate;  // 1 over the taper, or 0
uniform float taper_bias;  // 1 if there is no taper
uniform float near_w;      // the clip w of the near plane; 0 in a parallel projection
uniform float depth_slope; // how fast clip w grows with the distance

struct Place {
    vec3 position;
    vec3 heading;
    vec3 normal;
    vec3 side;
    vec3 across;      // of a band, which a given side may lean along the line
    vec4 curve;       // inside an arc, the direction of its centre and its radius; else 0, 0, 0, 1
    float along;      // the distance along the line
    float share;      // of the length
    float turns;      // less the phase
    float phase;      // what makes those the repeats from the source
    float thickness;  // of a strand
    float radius;     // of the helix
    float twist;      // of the frame, in radians to a unit
    float turn_rate;  // turns to a unit
    vec2 taper_depth; // for opening()
    vec2 counts;      // the least and the greatest count that give this place, which differ in a pause
    int piece;        // twice the corner's index in its arc; one less on the leg before, and one more on the leg after
};

bool has_flag(uint flag)
{
    return (instance_words.y & flag) != 0u;
}

// The count of a vertex, and -1 or 1 if it is one of those that round off the beam's ends, else 0.
vec2 count_and_cap(int step)
{
    float first = floor(FIRST_COUNT);
    float vertex = first + float(step + SKIPPED_SEGMENTS - (has_flag(INSTANCE_STARTS) ? 1 : 0));
    float cap = vertex < first ? -1.0 : vertex > ceil(LAST_COUNT) && has_flag(INSTANCE_ENDS) ? 1.0 : 0.0;
    return vec2(clamp(vertex, FIRST_COUNT, LAST_COUNT), cap);
}

// The count at which a corner begins.
float corner_count(vec2 start, int index, float pause)
{
    return dot(start, vec2(SEGMENTS_PER_UNIT, SEGMENTS_PER_RADIAN)) + 2.0 * pause * float(index);
}

int find_corner(float count, float pause)
{
    int low = 0;
    int high = CORNER_COUNT - 1;
    do {
        int middle = (low + high + 1) >> 1;
        bool reached = corner_count(read_corner_start(FIRST_CORNER + middle), middle, pause) <= count;
        low = reached ? middle : low;
        high = reached ? high : middle - 1;
    } while (low < high);
    return low;
}

// A unit vector, or 0 for one too short to have a direction.
vec3 direction(vec3 vector)
{
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// `start` is the distance of the source, and `origin` the one that turns count from unless they snap.
void measure_place(inout Place place, float start, float origin)
{
    float span = BEAM_LENGTH - start;
    place.share = (place.along - start) / span;
    place.turn_rate = snap != 0 ? max(floor(span * turn_rate + 0.5), 1.0) / span : turn_rate;
    origin = snap != 0 ? start : origin;
    place.turns = (place.along - origin) * place.turn_rate - PHASE;
    place.phase = PHASE + (origin - start) * place.turn_rate;
}

void follow_profile(inout Place place, Profile profile)
{
    measure_place(place, profile.start, profile.origin);
    place.radius *= profile.helix_share;
    if (profile.width_count > 0) {
        place.thickness *= max(value_at(profile.first_width, profile.width_count, place.share).x, 1e-6);
    }
    float lean = 0.0;
    vec2 turn = vec2(1.0, 0.0);
    if (profile.side_count > 0) {
        vec3 given = normalize(side_at(profile, place.along) + 1e-6 * place.side);
        lean = dot(given, place.heading);
        turn = direction(vec3(dot(given, place.side), -dot(given, place.normal), 0.0)).xy;
    }
    if (profile.roll_count > 0) {
        vec2 roll = value_at(profile.first_width + profile.width_count, profile.roll_count, place.share);
        float angle = TAU * (fract(roll.x / TAU + 0.5) - 0.5);
        turn = turn * cos(angle) + vec2(-turn.y, turn.x) * sin(angle);
        place.twist = roll.y / (BEAM_LENGTH - profile.start);
    }
    place.normal = place.normal * turn.x + place.side * turn.y;
    place.side = cross(place.heading, place.normal);
    place.across = place.side * sqrt(max(1.0 - lean * lean, 0.0)) + place.heading * lean;
}

Place find_place(float count)
{
    float pause = has_flag(INSTANCE_EXACT) ? 1.0 : 0.0;
    int index = find_corner(count, pause);
    Corner corner = read_corner(FIRST_CORNER + index);

    float past = count - corner_count(vec2(corner.distance, corner.turn_before), index, pause);
    float per_radian = max(corner.radius * SEGMENTS_PER_UNIT + SEGMENTS_PER_RADIAN, 1e-20);
    float past_arc = past - pause - corner.turn * per_radian;
    float angle = clamp((past - pause) / per_radian, 0.0, corner.turn);
    float straight = (min(past, 0.0) + max(past_arc - pause, 0.0)) / SEGMENTS_PER_UNIT;

    Place place;
    float in_pause = past_arc >= 0.0 ? past_arc : past;
    place.counts = in_pause >= 0.0 && in_pause <= pause ? count - in_pause + vec2(0.0, pause) : vec2(count);
    place.piece = 2 * (FIRST_CORNER + index) + int(sign(straight));

    // A jog would swing the strands out and back, so its corners keep to their long legs.
    float cut = abs(corner.signed_cut);
    bool jog = cut > 0.0 && cut + abs(straight) < JOG * helix_radius * THICKNESS;
    angle = jog ? (corner.signed_cut < 0.0 ? corner.turn : 0.0) : angle;
    straight = jog ? 0.0 : straight;

    vec2 turned = sine_and_sag(angle);
    vec3 axis = cross(corner.heading, corner.bend);
    vec3 inward = corner.bend * (1.0 - turned.y) - corner.heading * turned.x;
    place.heading = arc_heading(corner, turned);
    vec2 normal = PROFILES != 0 ? corner_normal(corner, angle, straight, vec2(inward.y, axis.y)) : corner.normal;
    place.normal = inward * normal.x + axis * normal.y;
    place.side = place.across = axis * normal.x - inward * normal.y;
    place.curve = angle > 0.0 && angle < corner.turn ? vec4(inward, corner.radius) : vec4(0.0, 0.0, 0.0, 1.0);
    place.position = (BEAM_OFFSET + corner.point) + (arc_offset(corner, turned) + place.heading * straight);
    place.along = corner.distance + corner.radius * angle + straight;

    place.taper_depth = (place.along - VISIBLE_DISTANCES) * vec2(taper_rate, -taper_rate) + taper_bias;
    place.thickness = THICKNESS;
    place.radius = helix_radius * THICKNESS;
    place.twist = 0.0;
    if (PROFILES != 0 && instance_profile != 0u) {
        follow_profile(place, read_profile(int(instance_profile) - 1));
    } else {
        measure_place(place, 0.0, 0.0);
    }
    return place;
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

// How far from its middle a band may cover part of a pixel.
float strand_reach(float half_width, float pixel)
{
    return max(half_width + 0.5 * pixel, pixel);
}

// Strands fade out as they near the eye, before they can fill the screen or meet the near plane. This gives the clip w
// at which a band has gone, and over how much more it comes back. In a parallel projection all is far past that.
vec2 near_fade_range(float half_width)
{
    float scale = THICKNESS * depth_slope;
    return vec2(near_w + 0.5 * half_width * scale, 2.0 * (near_w + (helix_radius + half_width) * scale) + 1e-20);
}

vec4 premultiplied_tint()
{
    return vec4(instance_tint.rgb * instance_tint.a, instance_tint.a);
}
