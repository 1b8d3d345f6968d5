// What varies along a beam: the block of plugin/beam/draw/profiles.c, and the upright frames of model/upright.c.

struct Profile {
    float start;  // the distance of the source
    float origin; // and the one that turns count from
    float helix_share;
    int first_side; // a texel
    int side_count;
    int first_width; // a number, of which a texel holds four; the rolls follow the widths
    int width_count;
    int roll_count;
};

vec4 read_texel(int index)
{
    return texelFetch(corners, record_texel(index, row_shift), 0);
}

Profile read_profile(int record)
{
    vec4 head = read_texel(4 * record);
    ivec4 counts = ivec4(read_texel(4 * record + 1));
    return Profile(head.x, head.y, head.z, 4 * record + int(head.w), counts.x, 16 * record + 8, counts.y, counts.z);
}

float read_number(int index)
{
    return dot(read_texel(index >> 2), vec4(equal(ivec4(index & 3), ivec4(0, 1, 2, 3))));
}

// The value of evenly spaced stops at a share of the length, and how it grows with the share.
vec2 value_at(int first, int count, float share)
{
    float at = clamp(share, 0.0, 1.0) * float(count - 1);
    int stop = clamp(int(at), 0, max(count - 2, 0));
    float from = read_number(first + stop);
    float change = read_number(first + min(stop + 1, count - 1)) - from;
    return vec2(from + change * (at - float(stop)), change * float(count - 1));
}

vec3 side_at(Profile profile, float along)
{
    int low = profile.first_side;
    int high = low + profile.side_count - 1;
    while (low + 1 < high) {
        int middle = (low + high) >> 1;
        bool reached = read_texel(middle).w <= along;
        low = reached ? middle : low;
        high = reached ? high : middle;
    }
    vec4 from = read_texel(low);
    vec4 to = read_texel(high);
    return mix(from.xyz, to.xyz, clamp((along - from.w) / max(to.w - from.w, 1e-20), 0.0, 1.0));
}

// The normal along the direction of the arc's centre and along its axis. `up` is +y along the same two.
vec2 corner_normal(Corner corner, float angle, float straight, vec2 up)
{
    float mode = floor(corner.normal.x / 16.0 + 0.5);
    float twisted = mode == 2.0 ? angle / max(corner.turn, 1e-20) : max(straight, 0.0);
    float roll = corner.normal.x - 16.0 * mode + corner.normal.y * twisted;
    return mode == 0.0 ? corner.normal : mode == 1.0 ? normalize(up) : vec2(cos(roll), sin(roll));
}
