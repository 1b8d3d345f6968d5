// Reads the corner records of plugin/beam/model/line.h.
#include "common/records.glsl"

uniform sampler2D corners;
uniform int row_shift;

struct Corner {
    float distance;
    float turn_before;
    vec2 normal;
    vec3 point;
    float signed_cut;
    vec3 heading;
    float radius;
    vec3 bend;
    float turn;
};

// The distance at which a corner's arc starts, and the turn before it.
vec2 read_corner_start(int index)
{
    return texelFetch(corners, record_texel(4 * index, row_shift), 0).xy;
}

Corner read_corner(int index)
{
    ivec2 at = record_texel(4 * index, row_shift);
    vec4 start = texelFetch(corners, at, 0);
    vec4 point = texelFetch(corners, at + ivec2(1, 0), 0);
    vec4 heading = texelFetch(corners, at + ivec2(2, 0), 0);
    vec4 bend = texelFetch(corners, at + ivec2(3, 0), 0);
    return Corner(start.x, start.y, start.zw, point.xyz, point.w, heading.xyz, heading.w, bend.xyz, bend.w);
}

// The sine of an angle from 0 to half a turn, and 1 less its cosine, within 1e-7. A long leg follows an arc's end, and
// the built-in functions may be off by 1e-3.
vec2 sine_and_sag(float angle)
{
    float x = 0.5 * angle;
    float s = x * x;
    float sine = x * (1.0 + s * (-0.166666567 + s * (0.00833302514 + s * (-0.000198074187 + s * 2.60190307e-6))));
    float cosine = 1.0 + s * (-0.499999323 + s * (0.0416639895 + s * (-0.00138559272 + s * 2.31943864e-5)));
    return 2.0 * sine * vec2(cosine, sine);
}

// From a corner's point to a place on its arc. `turned` comes from sine_and_sag().
vec3 arc_offset(Corner corner, vec2 turned)
{
    return corner.heading * (corner.radius * turned.x - abs(corner.signed_cut)) + corner.bend * (corner.radius * turned.y);
}

vec3 arc_heading(Corner corner, vec2 turned)
{
    return corner.heading * (1.0 - turned.y) + corner.bend * turned.x;
}
