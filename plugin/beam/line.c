// One corner is a long chain of roots and quotients, each waiting for the last, so four paths are solved at once.
#include "beam/line.h"

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

#include "beam/lanes.h"

// Below this sine a turn is rounding noise, which says nothing about the plane of the corner.
#define LEAST_SINE 1e-6f
// Squares above this still have all their bits.
#define LEAST_SQUARE 1e-30f

_Static_assert((int)LINE_BATCH == (int)LANES, "a batch fills the lanes");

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
    lanes radius;
    lanes turn;
    vectors bend;
} arcs;

// Where each lane is in its path. One that has no more points stays on its last.
typedef struct walk {
    const float *at[LANES];
    const float *last[LANES];
    const line_axes *axes[LANES];
} walk;

static inline lanes read_point(const float *xyz, const line_axes *axes)
{
    if (!axes) {
        return lanes_of(xyz[0], xyz[1], xyz[2], 0.0f);
    }
    lanes point = lanes_all(0.0f);
    for (int i = 0; i < 3; i++) {
        const float *axis = axes->axes[i];
        point = lanes_add_product(point, lanes_of(axis[0], axis[1], axis[2], 0.0f), lanes_all(xyz[i]));
    }
    return point;
}

static inline vectors read_points(const walk *walk)
{
    lanes x = read_point(walk->at[0], walk->axes[0]);
    lanes y = read_point(walk->at[1], walk->axes[1]);
    lanes z = read_point(walk->at[2], walk->axes[2]);
    lanes unused = read_point(walk->at[3], walk->axes[3]);
    LANES_TRANSPOSE(x, y, z, unused);
    return (vectors){x, y, z};
}

// Moves the lanes whose bits are set to their next points. Returns those that had one.
static inline int step_on(walk *walk, int wanted)
{
    int moved = 0;
    for (int lane = 0; lane < LANES; lane++) {
        int moves = (wanted >> lane) & (walk->at[lane] != walk->last[lane]);
        walk->at[lane] += 3 * moves;
        moved |= moves << lane;
    }
    return moved;
}

// Finds the legs from `start`, and returns the lanes that have one. It passes over repeated points, and those that
// differ only in their last bit and so give no direction. The other lanes get finite numbers that mean nothing.
static ALWAYS_INLINE int next_legs(walk *walk, int active, vectors start, legs *found)
{
    lanes least = lanes_add_product(lanes_all(LEAST_SQUARE), vectors_dot(start, start), lanes_all(FLT_EPSILON * FLT_EPSILON));
    active = step_on(walk, active);
    while (active) {
        vectors end = read_points(walk);
        vectors step = vectors_subtract(end, start);
        lanes square = vectors_dot(step, step);
        int repeated = lanes_less(square, least) & active;
        if (!repeated) {
            found->end = end;
            found->length = lanes_root(lanes_add(square, lanes_all(FLT_MIN)));
            found->heading = vectors_scale(step, lanes_divide(lanes_all(1.0f), found->length));
            break;
        }
        active = (active & ~repeated) | step_on(walk, repeated);
    }
    return active;
}

// `vector` at unit length, unless its square is less than `least`: then `fallback`, which must be so already.
static inline vectors unit_or(vectors vector, float least, vectors fallback)
{
    lanes square = vectors_dot(vector, vector);
    lanes inverse = lanes_divide(lanes_all(1.0f), lanes_root(lanes_add(square, lanes_all(FLT_MIN))));
    return vectors_choose(square, lanes_all(least), fallback, vectors_scale(vector, inverse));
}

// +y where the heading is level. It leans to +z as the heading nears the vertical, so that a beam which swings
// through the vertical under a 2D camera turns its frame over smoothly.
static inline vectors first_normal(vectors heading)
{
    lanes steep = lanes_multiply(heading.y, heading.y);
    steep = lanes_multiply(steep, steep);
    vectors up = {lanes_all(0.0f), lanes_all(1.0f), lanes_multiply(steep, steep)};
    // Where `up` lies along the heading, x is so nearly across it that its part across is of unit length.
    vectors x = {lanes_all(1.0f), lanes_all(0.0f), lanes_all(0.0f)};
    return unit_or(vectors_across(vectors_across(up, heading), heading), 1e-6f, vectors_across(x, heading));
}

static inline lanes linear(float constant, float slope, lanes x)
{
    return lanes_add_product(lanes_all(constant), lanes_all(slope), x);
}

// Abramowitz and Stegun 4.4.49: within 2e-8 from 0 to 1. The terms are paired so that they need not wait in line.
static inline lanes arc_tangent(lanes x)
{
    lanes x2 = lanes_multiply(x, x);
    lanes x4 = lanes_multiply(x2, x2);
    lanes low = lanes_add_product(linear(-0.3333314528f, 0.1999355085f, x2), linear(-0.1420889944f, 0.1065626393f, x2), x4);
    lanes high = lanes_add_product(linear(-0.0752896400f, 0.0429096138f, x2), linear(-0.0161657367f, 0.0028662257f, x2), x4);
    return lanes_add_product(x, lanes_multiply(x, x2), lanes_add_product(low, high, lanes_multiply(x4, x4)));
}

static inline lanes half_length(vectors vector)
{
    return lanes_multiply(lanes_all(0.5f), lanes_root(lanes_add(vectors_dot(vector, vector), lanes_all(LEAST_SQUARE))));
}

// Returns the normal after the corner.
static inline vectors round_corner(const legs *in, const legs *out, lanes radius, lanes max_deviation, vectors normal,
                                   arcs *arc)
{
    vectors difference = vectors_subtract(out->heading, in->heading);
    vectors sum = vectors_add(out->heading, in->heading);
    lanes half_sine = half_length(difference);
    lanes half_cosine = half_length(sum);
    lanes half_tangent = lanes_divide(half_sine, half_cosine);
    lanes quarter_tangent = lanes_divide(half_sine, lanes_add(lanes_all(1.0f), half_cosine));

    // The arc passes cut * tan(turn / 4) from the corner. With half of each leg at most, neighbours never overlap.
    lanes room = lanes_multiply(lanes_all(0.5f), lanes_least(in->length, out->length));
    room = lanes_least(room, lanes_divide(max_deviation, quarter_tangent));
    arc->cut = lanes_least(lanes_multiply(radius, half_tangent), room);
    arc->radius = lanes_divide(arc->cut, half_tangent);
    arc->turn = lanes_multiply(lanes_all(4.0f), arc_tangent(quarter_tangent));

    // The smaller of the difference and the sum keeps its bits, near a straight line and near a hairpin.
    // An exact hairpin turns about the normal.
    vectors toward = vectors_across(vectors_choose(half_sine, half_cosine, difference, sum), in->heading);
    arc->bend = unit_or(toward, LEAST_SINE * LEAST_SINE, vectors_cross(in->heading, normal));

    // The frame turns with the arc, about its axis and no other: that is what leaves it without twist.
    // One Newton step toward unit length keeps rounding from adding up over a long path.
    vectors axis = vectors_cross(in->heading, arc->bend);
    lanes along_bend = vectors_dot(normal, arc->bend);
    lanes along_axis = vectors_dot(normal, axis);
    lanes unit = linear(1.5f, -0.5f, lanes_add_product(lanes_multiply(along_bend, along_bend), along_axis, along_axis));
    arc->along_bend = lanes_multiply(along_bend, unit);
    arc->along_axis = lanes_multiply(along_axis, unit);
    return vectors_add(vectors_scale(vectors_cross(axis, out->heading), arc->along_bend), vectors_scale(axis, arc->along_axis));
}

// Writes four floats in a row at `offset` bytes into each lane's record.
static inline void write_rows(void *const records[LANES], size_t offset, vectors first, lanes last)
{
    LANES_TRANSPOSE(first.x, first.y, first.z, last);
    lanes_store((float *)((char *)records[0] + offset), first.x);
    lanes_store((float *)((char *)records[1] + offset), first.y);
    lanes_store((float *)((char *)records[2] + offset), first.z);
    lanes_store((float *)((char *)records[3] + offset), last);
}

static inline void write_corners(void *const corners[LANES], vectors point, vectors heading, const arcs *arc,
                                 lanes distance, lanes turn_before)
{
    write_rows(corners, offsetof(line_corner, distance), (vectors){distance, turn_before, arc->along_bend}, arc->along_axis);
    write_rows(corners, offsetof(line_corner, point), point, arc->cut);
    write_rows(corners, offsetof(line_corner, heading), heading, arc->radius);
    write_rows(corners, offsetof(line_corner, bend), arc->bend, arc->turn);
}

// A sum of floats, and what rounding took from it: together they are about as good as a double.
typedef struct long_sum {
    lanes sum;
    lanes rest;
} long_sum;

static inline long_sum add_long(long_sum total, lanes added)
{
    added = lanes_add(added, total.rest);
    lanes sum = lanes_add(total.sum, added);
    lanes taken = lanes_subtract(sum, total.sum);
    return (long_sum){sum, lanes_add(lanes_subtract(total.sum, lanes_subtract(sum, taken)), lanes_subtract(added, taken))};
}

static inline double read_long(long_sum total, int lane)
{
    float parts[2][LANES];
    lanes_store(parts[0], total.sum);
    lanes_store(parts[1], total.rest);
    return (double)parts[0][lane] + parts[1][lane];
}

// What the lanes have so far.
typedef struct progress {
    legs leg;
    long_sum length;
    long_sum turn;
    lanes least_radius;
    uint32_t corner_count;
} progress;

// Writes the summaries of the lanes whose bits are set. A path without a corner gets one that does not turn.
static inline void finish(line_job *jobs, int finished, const progress *lines, vectors first, vectors normal)
{
    line_summary spare_summary;
    line_corner spare_corner;
    void *summaries[LANES];
    void *corners[LANES];
    float turns[LANES];
    float radii[LANES];
    lanes_store(turns, lines->turn.sum);
    lanes_store(radii, lines->least_radius);
    for (int lane = 0; lane < LANES; lane++) {
        bool done = finished >> lane & 1;
        line_summary *summary = summaries[lane] = done ? &jobs[lane].summary : &spare_summary;
        corners[lane] = done ? jobs[lane].corners : &spare_corner;
        summary->length = read_long(lines->length, lane);
        summary->turn = turns[lane];
        summary->least_radius = radii[lane];
        summary->corner_count = lines->corner_count > 0 ? lines->corner_count : 1;
    }
    lanes zero = lanes_all(0.0f);
    write_rows(summaries, offsetof(line_summary, first), first, zero);
    write_rows(summaries, offsetof(line_summary, last), lines->leg.end, zero);
    if (lines->corner_count == 0) {
        write_corners(corners, first, lines->leg.heading, &(arcs){lanes_all(1.0f), zero, zero, zero, zero, normal}, zero, zero);
    }
}

// Returns the lanes whose paths have two points or more.
static inline int start_walk(line_job *jobs, int count, walk *walk, lanes *radius, lanes *max_deviation)
{
    static const float nowhere[3];
    static const line_job idle;
    const line_job *job[LANES];
    int active = 0;
    for (int lane = 0; lane < LANES; lane++) {
        job[lane] = lane < count ? &jobs[lane] : &idle;
        bool walks = job[lane]->count > 1;
        walk->at[lane] = walks ? job[lane]->xyz : nowhere;
        walk->last[lane] = walks ? job[lane]->xyz + 3 * (size_t)(job[lane]->count - 1) : nowhere;
        walk->axes[lane] = job[lane]->axes;
        active |= walks << lane;
    }
    *radius = lanes_of(job[0]->rounding.radius, job[1]->rounding.radius, job[2]->rounding.radius, job[3]->rounding.radius);
    *max_deviation = lanes_of(job[0]->rounding.max_deviation, job[1]->rounding.max_deviation,
                              job[2]->rounding.max_deviation, job[3]->rounding.max_deviation);
    return active;
}

void line_solve(line_job *jobs, int count)
{
    walk walk;
    lanes radius;
    lanes max_deviation;
    int active = start_walk(jobs, count, &walk, &radius, &max_deviation);
    lanes zero = lanes_all(0.0f);
    vectors first = read_points(&walk);
    legs out = {first, first, zero};
    active = next_legs(&walk, active, first, &out);
    for (int lane = 0; lane < count; lane++) {
        jobs[lane].summary = (line_summary){0};
        if (jobs[lane].distances && active >> lane & 1) {
            jobs[lane].distances[0] = 0.0;
        }
    }
    progress lines = {out, {out.length, zero}, {zero, zero}, radius, 0};
    vectors normal = first_normal(out.heading);
    while (active) {
        int turning = next_legs(&walk, active, lines.leg.end, &out);
        if (turning != active) {
            finish(jobs, active & ~turning, &lines, first, normal);
            active = turning;
        }
        if (!active) {
            break;
        }
        arcs arc;
        normal = round_corner(&lines.leg, &out, radius, max_deviation, normal, &arc);
        long_sum distance = add_long(lines.length, lanes_subtract(zero, arc.cut));
        line_corner spare;
        void *corners[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            corners[lane] = active >> lane & 1 ? jobs[lane].corners + lines.corner_count : &spare;
            if (active >> lane & 1 && jobs[lane].distances) {
                jobs[lane].distances[lines.corner_count] = read_long(distance, lane);
            }
        }
        write_corners(corners, lines.leg.end, lines.leg.heading, &arc, distance.sum, lines.turn.sum);
        lines.length = add_long(distance, lanes_add_product(lanes_subtract(out.length, arc.cut), arc.radius, arc.turn));
        lines.turn = add_long(lines.turn, arc.turn);
        lines.least_radius = lanes_least(lines.least_radius, arc.radius);
        lines.leg = out;
        lines.corner_count++;
    }
}

const line_axes *line_axes_from(const double axes[3][3], line_axes *rounded)
{
    bool identity = true;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            rounded->axes[axis][i] = (float)axes[axis][i];
            identity = identity && axes[axis][i] == (axis == i ? 1.0 : 0.0);
        }
    }
    return identity ? NULL : rounded;
}
