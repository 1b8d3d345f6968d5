// Keeps a wide, translucent line from being blended twice inside a tight corner.
//
// There a pixel has more than one foot on the line, and each foot's segment would draw it. So each of them measures the
// pixel against all the legs and arcs nearby, with the same sums, and only the nearest draws. A piece has a foot where
// the line stops nearing the ray between its two ends. As the nearest of all never gives way, no pixel is lost.
#include "beam/corners.glsl"

const float NO_FOOT = 1e30;
// A foot within this many pixels of a joint counts for neither piece, or rounding could give it to both.
const float JOINT_PIXELS = 0.002;

vec2 point_from_ray(vec3 position, vec2 pixel)
{
    return from_ray(clip_to_window(to_clip * vec4(position, 1.0)), pixel);
}

vec2 direction_from_ray(vec3 direction, vec2 pixel)
{
    return from_ray(clip_to_window(to_clip * vec4(direction, 0.0)), pixel);
}

// The distance to a leg that lies between two distances from `anchor`. It may be `capped` at either end.
float leg_distance(vec2 anchor, vec2 heading, vec2 between, bvec2 capped, float joint)
{
    float foot = -dot(anchor, heading) / (dot(heading, heading) + 1e-30);
    bool has_foot = between.x < between.y && (foot > between.x + joint || capped.x) && (foot < between.y - joint || capped.y);
    return has_foot ? length(anchor + heading * clamp(foot, between.x, max(between.x, between.y))) : NO_FOOT;
}

// The distance to an arc, as two parabolas. `heading` and `bend` are the corner's, times its radius.
float arc_distance(vec2 start, vec2 heading, vec2 bend, float turn)
{
    mat2 axes = mat2(heading, bend);
    float nearest = NO_FOOT;
    vec2 from = start;
    for (int i = 1; i < 4; i += 2) {
        vec2 middle = start + axes * sine_and_sag(0.25 * float(i) * turn);
        vec2 to = start + axes * sine_and_sag(0.25 * float(i + 1) * turn);
        vec2 curve = 2.0 * (from + to - 2.0 * middle);
        float t = nearest_on_parabola(from, to - from - curve, curve);
        nearest = min(nearest, length(mix(from, to, t) - t * (1.0 - t) * curve));
        from = to;
    }
    return nearest;
}

struct JoinSearch {
    float own;     // the distance to the segment's own piece
    float earlier; // to the nearest before it
    float later;
};

void add_piece(inout JoinSearch search, int piece, float away)
{
    search.own = piece == v_window.z ? away : search.own;
    search.earlier = piece < v_window.z ? min(search.earlier, away) : search.earlier;
    search.later = piece > v_window.z ? min(search.later, away) : search.later;
}

// `away` is the pixels to the segment that asks, and `w` the clip w there.
bool another_piece_is_nearer(vec2 pixel, float away, float w)
{
    float joint = JOINT_PIXELS * w / pixels_per_unit;
    JoinSearch search = JoinSearch(NO_FOOT, NO_FOOT, NO_FOOT);
    vec2 drawn = v_window_distances;
    float leg_start = drawn.x;
    for (int index = v_window.x; index < v_window.y; index++) {
        Corner corner = read_corner(index);
        vec2 heading = direction_from_ray(corner.heading, pixel);
        vec2 bend = direction_from_ray(corner.bend, pixel);
        vec2 start = point_from_ray(v_beam_offset + corner.point, pixel) - heading * abs(corner.signed_cut);
        vec2 between = clamp(vec2(leg_start, corner.distance), drawn.x, drawn.y);
        bvec2 capped = bvec2(between.x <= drawn.x, between.y >= drawn.y);
        add_piece(search, 2 * index - 1, leg_distance(start, heading, between - corner.distance, capped, joint));

        vec2 turned = sine_and_sag(corner.turn);
        vec2 end = start + corner.radius * (heading * turned.x + bend * turned.y);
        vec2 end_heading = heading * (1.0 - turned.y) + bend * turned.x;
        leg_start = corner.distance + corner.radius * corner.turn;
        // Seen at a slant, an arc is part of an ellipse, and may have a foot in one half that its ends do not show.
        vec2 halfway = sine_and_sag(0.5 * corner.turn);
        vec2 middle = start + corner.radius * (heading * halfway.x + bend * halfway.y);
        bool past_middle = dot(middle, heading * (1.0 - halfway.y) + bend * halfway.x) <= 0.0;
        bool has_foot = past_middle ? dot(end, end_heading) > joint * dot(end_heading, end_heading)
                                    : dot(start, heading) < -joint * dot(heading, heading);
        if (has_foot && corner.distance >= drawn.x && leg_start <= drawn.y) {
            add_piece(search, 2 * index, arc_distance(start, heading * corner.radius, bend * corner.radius, corner.turn));
        }
        if (index == v_window.y - 1) {
            between = vec2(max(leg_start, drawn.x), drawn.y);
            capped = bvec2(leg_start <= drawn.x, true);
            add_piece(search, 2 * index + 1, leg_distance(end, end_heading, between - leg_start, capped, joint));
        }
    }
    // A segment whose foot the search has missed gives way to any piece that draws the pixel about as well.
    return search.own < NO_FOOT ? search.earlier <= search.own || search.later < search.own
                                : min(search.earlier, search.later) < (away + 0.5) * w;
}
