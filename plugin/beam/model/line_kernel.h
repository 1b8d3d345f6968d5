// Rounds the corners of a path in each lane. One corner is a long chain of roots and quotients, each waiting for the
// last, so it takes hardly longer for many paths than for one. This is compiled once for each width of lanes.
#ifndef BEAM_MODEL_LINE_KERNEL_H
#define BEAM_MODEL_LINE_KERNEL_H

#include "beam/model/line.h"
#include "beam/model/simd.h"

// Below this sine a turn is rounding noise, which says nothing about the plane of the corner.
#define LEAST_SINE 1e-6f

enum { CORNER_RUN = 12 };

#define CORNER_FLOATS (sizeof(line_corner) / sizeof(float))
#define CORNER_FLOAT(member) (offsetof(line_corner, member) / sizeof(float))

typedef struct legs {
    vectors end;
    vectors heading;
    lanes length;
} legs;

// The members of a line_corner.
typedef struct arcs {
    lanes along_bend;
    lanes along_axis;
    lanes cut;
    lanes signed_cut;
    lanes radius;
    lanes turn;
    vectors bend;
} arcs;

// A gather takes four floats, so it starts one early for every point but the first, to stay inside the path.
LANES_INLINE vectors read_points(const float *const *paths, size_t index)
{
    lanes read[4];
    lanes_gather(paths, index > 0 ? 3 * index - 1 : 0, read);
    return index > 0 ? (vectors){read[1], read[2], read[3]} : (vectors){read[0], read[1], read[2]};
}

// Sets the bits of the lanes in which the two points are one. Their legs are finite, but mean nothing.
LANES_INLINE legs measure_legs(vectors start, vectors end, int *repeating)
{
    vectors step = vectors_subtract(end, start);
    lanes square = vectors_dot(step, step);
    lanes least =
        lanes_add_product(lanes_all(LINE_LEAST_SQUARE), vectors_dot(start, start), lanes_all(LINE_NOISE_SQUARE));
    *repeating |= lanes_less(square, least);
    lanes length = lanes_root(lanes_add(square, lanes_all(FLT_MIN)));
    return (legs){end, vectors_scale(step, lanes_divide(lanes_all(1.0f), length)), length};
}

LANES_INLINE lanes inverse_length(vectors vector)
{
    return lanes_divide(lanes_all(1.0f), lanes_root(lanes_add(vectors_dot(vector, vector), lanes_all(FLT_MIN))));
}

// +y where the heading is level. It leans to +z as the heading nears the vertical, so that a beam which swings
// through the vertical under a 2D camera turns its frame over smoothly.
LANES_INLINE vectors first_normal(vectors heading)
{
    lanes steep = lanes_multiply(heading.y, heading.y);
    steep = lanes_multiply(steep, steep);
    vectors up = {lanes_all(0.0f), lanes_all(1.0f), lanes_multiply(steep, steep)};
    // Where `up` lies along the heading, x is so nearly across it that its part across is of unit length.
    vectors x = {lanes_all(1.0f), lanes_all(0.0f), lanes_all(0.0f)};
    vectors across = vectors_across(vectors_across(up, heading), heading);
    return vectors_choose(vectors_dot(across, across), lanes_all(1e-6f), vectors_across(x, heading),
                          vectors_scale(across, inverse_length(across)));
}

LANES_INLINE lanes linear(float constant, float slope, lanes x)
{
    return lanes_add_product(lanes_all(constant), lanes_all(slope), x);
}

// Abramowitz and Stegun 4.4.49: within 2e-8 from 0 to 1. The terms are paired so that they need not wait in line.
LANES_INLINE lanes arc_tangent(lanes x)
{
    lanes x2 = lanes_multiply(x, x);
    lanes x4 = lanes_multiply(x2, x2);
    lanes low =
        lanes_add_product(linear(-0.3333314528f, 0.1999355085f, x2), linear(-0.1420889944f, 0.1065626393f, x2), x4);
    lanes high =
        lanes_add_product(linear(-0.0752896400f, 0.0429096138f, x2), linear(-0.0161657367f, 0.0028662257f, x2), x4);
    return lanes_add_product(x, lanes_multiply(x, x2), lanes_add_product(low, high, lanes_multiply(x4, x4)));
}

LANES_INLINE lanes half_length(vectors vector)
{
    return lanes_multiply(lanes_all(0.5f),
                          lanes_root(lanes_add(vectors_dot(vector, vector), lanes_all(LINE_LEAST_SQUARE))));
}

// The sine and the cosine of half a turn, and a vector toward the inside of it.
typedef struct turns {
    lanes half_sine;
    lanes half_cosine;
    vectors toward;
} turns;

LANES_INLINE turns measure_turn(vectors in, vectors out)
{
    vectors difference = vectors_subtract(out, in);
    vectors sum = vectors_add(out, in);
    turns turn = {.half_sine = half_length(difference), .half_cosine = half_length(sum)};
    // The smaller of the difference and the sum keeps its bits, near a straight line and near a hairpin.
    turn.toward = vectors_across(vectors_choose(turn.half_sine, turn.half_cosine, difference, sum), in);
    return turn;
}

LANES_INLINE void round_corner(const legs *in, const legs *out, const turns *turn, lanes radius, lanes max_deviation,
                               arcs *arc)
{
    lanes half_tangent = lanes_divide(turn->half_sine, turn->half_cosine);
    lanes quarter_tangent = lanes_divide(turn->half_sine, lanes_add(lanes_all(1.0f), turn->half_cosine));

    // The arc passes cut * tan(turn / 4) from the corner. With half of each leg at most, neighbours never overlap.
    lanes room = lanes_scale(lanes_least(in->length, out->length), 0.5f);
    room = lanes_least(room, lanes_divide(max_deviation, quarter_tangent));
    arc->cut = lanes_least(lanes_multiply(radius, half_tangent), room);
    arc->signed_cut = lanes_choose(in->length, out->length, lanes_scale(arc->cut, -1.0f), arc->cut);
    arc->radius = lanes_divide(arc->cut, half_tangent);
    arc->turn = lanes_scale(arc_tangent(quarter_tangent), 4.0f);
    arc->bend = vectors_scale(turn->toward, inverse_length(turn->toward));
}

// Returns the normal after the corner.
LANES_INLINE vectors carry_normal(vectors in, vectors out, const turns *turn, vectors normal, arcs *arc)
{
    // An exact hairpin turns about the normal.
    lanes square = vectors_dot(turn->toward, turn->toward);
    lanes least = lanes_all(LEAST_SINE * LEAST_SINE);
    if (lanes_less(square, least)) {
        arc->bend = vectors_choose(square, least, vectors_cross(in, normal), arc->bend);
    }

    // The frame turns with the arc, about its axis and no other: that is what leaves it without twist.
    // One Newton step toward unit length keeps rounding from adding up over a long path.
    vectors axis = vectors_cross(in, arc->bend);
    lanes along_bend = vectors_dot(normal, arc->bend);
    lanes along_axis = vectors_dot(normal, axis);
    lanes unit = linear(1.5f, -0.5f, lanes_add_product(lanes_multiply(along_bend, along_bend), along_axis, along_axis));
    arc->along_bend = lanes_multiply(along_bend, unit);
    arc->along_axis = lanes_multiply(along_axis, unit);
    return vectors_add(vectors_scale(vectors_cross(axis, out), arc->along_bend), vectors_scale(axis, arc->along_axis));
}

// A sum of floats, and what rounding took from it: together they are about as good as a double.
typedef struct long_sum {
    lanes sum;
    lanes rest;
} long_sum;

LANES_INLINE long_sum add_long(long_sum total, lanes added)
{
    added = lanes_add(added, total.rest);
    lanes sum = lanes_add(total.sum, added);
    lanes taken = lanes_subtract(sum, total.sum);
    return (long_sum){sum,
                      lanes_add(lanes_subtract(total.sum, lanes_subtract(sum, taken)), lanes_subtract(added, taken))};
}

LANES_INLINE void write_corners(float *const *corners, size_t index, vectors point, vectors heading, const arcs *arc,
                                lanes distance, lanes turn_before)
{
    size_t at = index * CORNER_FLOATS;
    lanes_scatter(corners, at + CORNER_FLOAT(distance), distance, turn_before, arc->along_bend, arc->along_axis);
    lanes_scatter(corners, at + CORNER_FLOAT(point), point.x, point.y, point.z, arc->signed_cut);
    lanes_scatter(corners, at + CORNER_FLOAT(heading), heading.x, heading.y, heading.z, arc->radius);
    lanes_scatter(corners, at + CORNER_FLOAT(bend), arc->bend.x, arc->bend.y, arc->bend.z, arc->turn);
}

LANES_INLINE double first_lane(long_sum total)
{
    float parts[2][LANES];
    lanes_store(parts[0], total.sum);
    lanes_store(parts[1], total.rest);
    return (double)parts[0][0] + parts[1][0];
}

// Solves the batch's paths from `from` on, as many as there are lanes, and returns the bits of line_solve for them.
// Each point is read before the corner that may lie over it is written: line_tidy counts on that.
LANES_INLINE int solve_lanes(line_batch *batch, int from)
{
    const float *const *paths = batch->xyz + from;
    float *const *corners = batch->corners + from;
    lanes zero = lanes_all(0.0f);
    lanes radius = lanes_load(batch->radius + from);
    int repeating = 0;
    vectors first = read_points(paths, 0);
    legs in = measure_legs(first, read_points(paths, 1), &repeating);
    vectors normal = first_normal(in.heading);
    long_sum length = {in.length, zero};
    long_sum turn = {zero, zero};
    lanes least_radius = radius;
    if (batch->point_count == 2) {
        write_corners(corners, 0, first, in.heading, &(arcs){lanes_all(1.0f), zero, zero, zero, zero, zero, normal},
                      zero, zero);
    }
    // Each step goes over a run of corners before the next begins. The corners of a run then overlap in the CPU.
    for (size_t start = 0; start + 2 < batch->point_count; start += CORNER_RUN) {
        size_t count = batch->point_count - 2 - start < CORNER_RUN ? batch->point_count - 2 - start : CORNER_RUN;
        legs leg[CORNER_RUN + 1];
        turns bends[CORNER_RUN];
        arcs arc[CORNER_RUN];
        leg[0] = in;
        for (size_t i = 0; i < count; i++) {
            leg[i + 1] = measure_legs(leg[i].end, read_points(paths, start + i + 2), &repeating);
        }
        for (size_t i = 0; i < count; i++) {
            bends[i] = measure_turn(leg[i].heading, leg[i + 1].heading);
        }
        for (size_t i = 0; i < count; i++) {
            round_corner(&leg[i], &leg[i + 1], &bends[i], radius, lanes_load(batch->max_deviation + from), &arc[i]);
        }
        for (size_t i = 0; i < count; i++) {
            normal = carry_normal(leg[i].heading, leg[i + 1].heading, &bends[i], normal, &arc[i]);
            length = add_long(length, lanes_subtract(zero, arc[i].cut));
            write_corners(corners, start + i, leg[i].end, leg[i].heading, &arc[i], length.sum, turn.sum);
            if (batch->distances) {
                batch->distances[start + i] = first_lane(length);
            }
            length = add_long(
                length, lanes_add_product(lanes_subtract(leg[i + 1].length, arc[i].cut), arc[i].radius, arc[i].turn));
            turn = add_long(turn, arc[i].turn);
            least_radius = lanes_least(least_radius, arc[i].radius);
        }
        in = leg[count];
    }
    vectors center = vectors_scale(vectors_add(first, in.end), lanes_all(0.5f));
    lanes_store(batch->length + from, length.sum);
    lanes_store(batch->length_rest + from, length.rest);
    lanes_store(batch->turn + from, turn.sum);
    lanes_store(batch->least_radius + from, least_radius);
    lanes_store(batch->center[0] + from, center.x);
    lanes_store(batch->center[1] + from, center.y);
    lanes_store(batch->center[2] + from, center.z);
    return repeating << from;
}

#endif
