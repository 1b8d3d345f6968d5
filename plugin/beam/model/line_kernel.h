// Rounds the corners of a path in each lane. One corner is a long chain of roots and quotients, each waiting for the
// last, so it takes hardly longer for many paths than for one. This is compiled once for each SIMD width.
#ifndef BEAM_MODEL_LINE_KERNEL_H
#define BEAM_MODEL_LINE_KERNEL_H

#include "base/simd.h"
#include "beam/model/line.h"

// Below this sine a turn is rounding noise, which says nothing about the plane of the corner.
#define MIN_SINE 1e-6f

enum { CORNER_RUN = 12 };

#define CORNER_FLOATS (sizeof(line_corner) / sizeof(float))
#define CORNER_FLOAT(member) (offsetof(line_corner, member) / sizeof(float))

typedef struct legs {
    simd_vec3 end;
    simd_vec3 heading;
    simd_float length;
} legs;

// The members of a line_corner.
typedef struct arcs {
    simd_float along_bend;
    simd_float along_axis;
    simd_float cut;
    simd_float signed_cut;
    simd_float radius;
    simd_float turn;
    simd_vec3 bend;
} arcs;

// A gather takes four floats, so it starts one early for every point but the first, to stay inside the path.
SIMD_INLINE simd_vec3 read_points(const float *const *paths, size_t index)
{
    simd_float read[4];
    simd_gather(paths, index > 0 ? 3 * index - 1 : 0, read);
    return index > 0 ? (simd_vec3){read[1], read[2], read[3]} : (simd_vec3){read[0], read[1], read[2]};
}

// Sets the bits of the lanes in which the two points are one. Their legs are finite, but mean nothing.
SIMD_INLINE legs measure_legs(simd_vec3 start, simd_vec3 end, int *repeating)
{
    simd_vec3 step = simd3_subtract(end, start);
    simd_float square = simd3_dot(step, step);
    simd_float least =
        simd_add_product(simd_splat(LINE_MIN_SQUARE), simd3_dot(start, start), simd_splat(LINE_NOISE_SQUARE));
    *repeating |= simd_bits(simd_less(square, least));
    simd_float length = simd_sqrt(simd_add(square, simd_splat(FLT_MIN)));
    return (legs){end, simd3_scale(step, simd_divide(simd_splat(1.0f), length)), length};
}

SIMD_INLINE simd_float inverse_length(simd_vec3 vector)
{
    return simd_divide(simd_splat(1.0f), simd_sqrt(simd_add(simd3_dot(vector, vector), simd_splat(FLT_MIN))));
}

// +y where the heading is level. It leans to +z as the heading nears the vertical, so that a beam which swings
// through the vertical under a 2D camera turns its frame over smoothly.
SIMD_INLINE simd_vec3 first_normal(simd_vec3 heading)
{
    simd_float steep = simd_multiply(heading.y, heading.y);
    steep = simd_multiply(steep, steep);
    simd_vec3 up = {simd_splat(0.0f), simd_splat(1.0f), simd_multiply(steep, steep)};
    // Where `up` lies along the heading, x is so nearly across it that its part across is of unit length.
    simd_vec3 x = {simd_splat(1.0f), simd_splat(0.0f), simd_splat(0.0f)};
    simd_vec3 across = simd3_reject(simd3_reject(up, heading), heading);
    return simd3_select_less(simd3_dot(across, across), simd_splat(1e-6f), simd3_reject(x, heading),
                             simd3_scale(across, inverse_length(across)));
}

SIMD_INLINE simd_float linear(float constant, float slope, simd_float x)
{
    return simd_add_product(simd_splat(constant), simd_splat(slope), x);
}

// Abramowitz and Stegun 4.4.49: within 2e-8 from 0 to 1. The terms are paired so that they need not wait in line.
SIMD_INLINE simd_float arc_tangent(simd_float x)
{
    simd_float x2 = simd_multiply(x, x);
    simd_float x4 = simd_multiply(x2, x2);
    simd_float low =
        simd_add_product(linear(-0.3333314528f, 0.1999355085f, x2), linear(-0.1420889944f, 0.1065626393f, x2), x4);
    simd_float high =
        simd_add_product(linear(-0.0752896400f, 0.0429096138f, x2), linear(-0.0161657367f, 0.0028662257f, x2), x4);
    return simd_add_product(x, simd_multiply(x, x2), simd_add_product(low, high, simd_multiply(x4, x4)));
}

SIMD_INLINE simd_float half_length(simd_vec3 vector)
{
    return simd_multiply(simd_splat(0.5f), simd_sqrt(simd_add(simd3_dot(vector, vector), simd_splat(LINE_MIN_SQUARE))));
}

// The sine and the cosine of half a turn, and a vector toward the inside of it.
typedef struct turns {
    simd_float half_sine;
    simd_float half_cosine;
    simd_vec3 toward;
} turns;

SIMD_INLINE turns measure_turn(simd_vec3 in, simd_vec3 out)
{
    simd_vec3 difference = simd3_subtract(out, in);
    simd_vec3 sum = simd3_add(out, in);
    turns turn = {.half_sine = half_length(difference), .half_cosine = half_length(sum)};
    // The smaller of the difference and the sum keeps its bits, near a straight line and near a hairpin.
    turn.toward = simd3_reject(simd3_select_less(turn.half_sine, turn.half_cosine, difference, sum), in);
    return turn;
}

SIMD_INLINE void round_corner(const legs *in, const legs *out, const turns *turn, simd_float radius,
                              simd_float max_deviation, arcs *arc)
{
    simd_float half_tangent = simd_divide(turn->half_sine, turn->half_cosine);
    simd_float quarter_tangent = simd_divide(turn->half_sine, simd_add(simd_splat(1.0f), turn->half_cosine));

    // The arc passes cut * tan(turn / 4) from the corner. With half of each leg at most, neighbours never overlap.
    simd_float room = simd_scale(simd_min(in->length, out->length), 0.5f);
    room = simd_min(room, simd_divide(max_deviation, quarter_tangent));
    arc->cut = simd_min(simd_multiply(radius, half_tangent), room);
    arc->signed_cut = simd_select_less(in->length, out->length, simd_scale(arc->cut, -1.0f), arc->cut);
    arc->radius = simd_divide(arc->cut, half_tangent);
    arc->turn = simd_scale(arc_tangent(quarter_tangent), 4.0f);
    arc->bend = simd3_scale(turn->toward, inverse_length(turn->toward));
}

// Returns the normal after the corner.
SIMD_INLINE simd_vec3 carry_normal(simd_vec3 in, simd_vec3 out, const turns *turn, simd_vec3 normal, arcs *arc)
{
    // An exact hairpin turns about the normal.
    simd_float square = simd3_dot(turn->toward, turn->toward);
    simd_float least = simd_splat(MIN_SINE * MIN_SINE);
    if (simd_bits(simd_less(square, least))) {
        arc->bend = simd3_select_less(square, least, simd3_cross(in, normal), arc->bend);
    }

    // The frame turns with the arc, about its axis and no other: that is what leaves it without twist.
    // One Newton step toward unit length keeps rounding from adding up over a long path.
    simd_vec3 axis = simd3_cross(in, arc->bend);
    simd_float along_bend = simd3_dot(normal, arc->bend);
    simd_float along_axis = simd3_dot(normal, axis);
    simd_float unit =
        linear(1.5f, -0.5f, simd_add_product(simd_multiply(along_bend, along_bend), along_axis, along_axis));
    arc->along_bend = simd_multiply(along_bend, unit);
    arc->along_axis = simd_multiply(along_axis, unit);
    return simd3_add(simd3_scale(simd3_cross(axis, out), arc->along_bend), simd3_scale(axis, arc->along_axis));
}

// A sum of floats, and what rounding took from it: together they are about as good as a double.
typedef struct long_sum {
    simd_float sum;
    simd_float rest;
} long_sum;

SIMD_INLINE long_sum add_long(long_sum total, simd_float added)
{
    added = simd_add(added, total.rest);
    simd_float sum = simd_add(total.sum, added);
    simd_float taken = simd_subtract(sum, total.sum);
    return (long_sum){sum, simd_add(simd_subtract(total.sum, simd_subtract(sum, taken)), simd_subtract(added, taken))};
}

SIMD_INLINE void write_corners(float *const *corners, size_t index, simd_vec3 point, simd_vec3 heading, const arcs *arc,
                               simd_float distance, simd_float turn_before)
{
    size_t at = index * CORNER_FLOATS;
    simd_scatter(corners, at + CORNER_FLOAT(distance), distance, turn_before, arc->along_bend, arc->along_axis);
    simd_scatter(corners, at + CORNER_FLOAT(point), point.x, point.y, point.z, arc->signed_cut);
    simd_scatter(corners, at + CORNER_FLOAT(heading), heading.x, heading.y, heading.z, arc->radius);
    simd_scatter(corners, at + CORNER_FLOAT(bend), arc->bend.x, arc->bend.y, arc->bend.z, arc->turn);
}

SIMD_INLINE double first_lane(long_sum total)
{
    float parts[2][SIMD_WIDTH];
    simd_store(parts[0], total.sum);
    simd_store(parts[1], total.rest);
    return (double)parts[0][0] + parts[1][0];
}

// Solves the batch's paths from `from` on, as many as there are lanes, and returns the bits of line_solve for them.
// Each point is read before the corner that may lie over it is written: line_clean_points counts on that.
SIMD_INLINE int solve_paths(line_batch *batch, int from)
{
    const float *const *paths = batch->xyz + from;
    float *const *corners = batch->corners + from;
    simd_float zero = simd_splat(0.0f);
    simd_float radius = simd_load(batch->radius + from);
    int repeating = 0;
    simd_vec3 first = read_points(paths, 0);
    legs in = measure_legs(first, read_points(paths, 1), &repeating);
    simd_vec3 normal = first_normal(in.heading);
    long_sum length = {in.length, zero};
    long_sum turn = {zero, zero};
    simd_float min_radius = radius;
    if (batch->point_count == 2) {
        write_corners(corners, 0, first, in.heading, &(arcs){simd_splat(1.0f), zero, zero, zero, zero, zero, normal},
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
            round_corner(&leg[i], &leg[i + 1], &bends[i], radius, simd_load(batch->max_deviation + from), &arc[i]);
        }
        for (size_t i = 0; i < count; i++) {
            normal = carry_normal(leg[i].heading, leg[i + 1].heading, &bends[i], normal, &arc[i]);
            length = add_long(length, simd_subtract(zero, arc[i].cut));
            write_corners(corners, start + i, leg[i].end, leg[i].heading, &arc[i], length.sum, turn.sum);
            if (batch->distances) {
                batch->distances[start + i] = first_lane(length);
            }
            length = add_long(
                length, simd_add_product(simd_subtract(leg[i + 1].length, arc[i].cut), arc[i].radius, arc[i].turn));
            turn = add_long(turn, arc[i].turn);
            min_radius = simd_min(min_radius, arc[i].radius);
        }
        in = leg[count];
    }
    simd_vec3 center = simd3_scale(simd3_add(first, in.end), simd_splat(0.5f));
    simd_store(batch->length + from, length.sum);
    simd_store(batch->length_rest + from, length.rest);
    simd_store(batch->turn + from, turn.sum);
    simd_store(batch->min_radius + from, min_radius);
    simd_store(batch->center[0] + from, center.x);
    simd_store(batch->center[1] + from, center.y);
    simd_store(batch->center[2] + from, center.z);
    return repeating << from;
}

#endif
