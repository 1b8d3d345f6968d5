#include "bench/beams/helices.h"

#include <math.h>
#include <string.h>

#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
#define WIDEST_VECTORS __attribute__((target_clones("arch=x86-64-v3", "default")))
#define INLINED __attribute__((always_inline)) inline
#else
#define WIDEST_VECTORS
#define INLINED inline
#endif

#define TAU 6.2831853f

enum { LANES = 8, VERTEX = RIBBON_VERTEX_FLOATS, PAIR = 2 * VERTEX };

typedef struct vector {
    float x, y, z;
} vector;

// An arc, and the straight parts on both sides of it.
typedef struct piece {
    vector start;
    vector heading;
    vector bend;
    vector axis;
    float along_bend; // The frame's normal.
    float along_axis;
    float distance;
    float radius;
    float turn;
} piece;

static INLINED vector scaled(vector a, float factor)
{
    return (vector){a.x * factor, a.y * factor, a.z * factor};
}

static INLINED vector plus(vector a, vector b, float factor)
{
    return (vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static INLINED float dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static INLINED vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static INLINED vector unit(vector a)
{
    return scaled(a, 1.0f / sqrtf(dot(a, a)));
}

static INLINED vector load(const float rows[3][HELIX_MOST_POINTS], int index)
{
    return (vector){rows[0][index], rows[1][index], rows[2][index]};
}

static INLINED void store(float rows[3][HELIX_MOST_POINTS], int index, vector value)
{
    rows[0][index] = value.x;
    rows[1][index] = value.y;
    rows[2][index] = value.z;
}

// Returns the length. The crowd's paths have no repeated points and no corners that do not turn.
static INLINED float round_corners(const vector *points, uint32_t count, piece *pieces)
{
    vector leg = plus(points[1], points[0], -1.0f);
    float leg_length = sqrtf(dot(leg, leg));
    float length = leg_length;
    vector in = scaled(leg, 1.0f / leg_length);
    float steep = in.y * in.y * in.y * in.y;
    vector up = {0.0f, 1.0f, steep * steep};
    vector normal = unit(plus(up, in, -dot(up, in)));
    pieces[0] = (piece){points[0], in, normal, cross(in, normal), .along_bend = 1.0f, .radius = 1.0f};
    for (uint32_t i = 1; i + 1 < count; i++) {
        leg = plus(points[i + 1], points[i], -1.0f);
        float next_length = sqrtf(dot(leg, leg));
        vector out = scaled(leg, 1.0f / next_length);
        float cosine = dot(in, out);
        float half_cosine = sqrtf(0.5f + 0.5f * cosine);
        float half_tangent = sqrtf(0.5f - 0.5f * cosine) / half_cosine;
        float radius = fminf(CROWD_CORNER_RADIUS, CROWD_MAX_DEVIATION * half_cosine / (1.0f - half_cosine));
        radius = fminf(radius, 0.5f * fminf(leg_length, next_length) / half_tangent);
        float cut = radius * half_tangent;
        vector bend = unit(plus(out, in, -cosine));
        vector axis = cross(in, bend);
        pieces[i - 1] = (piece){plus(points[i], in, -cut), in,           bend,   axis,         dot(normal, bend),
                                dot(normal, axis),         length - cut, radius, acosf(cosine)};
        length += next_length - 2.0f * cut + radius * pieces[i - 1].turn;
        normal = plus(normal, plus(in, out, 1.0f), -dot(normal, out) / (1.0f + cosine));
        in = out;
        leg_length = next_length;
    }
    return length;
}

static INLINED float sine_of(float angle)
{
    float square = angle * angle;
    return angle * (1.0f + square * (-0.166656f + square * (0.0083063f - square * 0.00018363f)));
}

// 1 less the cosine.
static INLINED float sag_of(float angle)
{
    float square = angle * angle;
    return square * (0.499999f + square * (-0.041664f + square * (0.0013856f - square * 0.0000232f)));
}

// Fills whole vectors of points from `first` on. The next piece overwrites those that are its own.
static INLINED void sample_piece(helix *restrict built, const helix_phases *restrict phases, piece arc, float length,
                                 int first, int end)
{
    float step = length / (float)built->segments;
    float winding = TAU / ((float)phases->segments_a_turn * step);
    float curvature = 1.0f / arc.radius;
    int count = (end - first + LANES - 1) & -LANES;
    for (int i = first; i < first + count; i++) {
        float distance = (float)i * step;
        float angle = fminf(fmaxf((distance - arc.distance) * curvature, 0.0f), arc.turn);
        float sine = sine_of(angle);
        float sag = sag_of(angle);
        vector heading = plus(scaled(arc.heading, 1.0f - sag), arc.bend, sine);
        vector inward = plus(scaled(arc.bend, 1.0f - sag), arc.heading, -sine);
        vector center = plus(plus(arc.start, arc.heading, arc.radius * sine), arc.bend, arc.radius * sag);
        store(built->center, i, plus(center, heading, distance - arc.distance - arc.radius * angle));
        store(built->heading, i, heading);

        float before = fmaxf(1.0f - distance * (1.0f / CROWD_TAPER), 0.0f);
        float after = fmaxf(1.0f - (length - distance) * (1.0f / CROWD_TAPER), 0.0f);
        float radius = CROWD_RADIUS * (1.0f - before * before) * (1.0f - after * after);
        float widening = 2.0f * CROWD_RADIUS / CROWD_TAPER * (before - after);
        float to_inward = phases->cosines[i] * arc.along_bend - phases->sines[i] * arc.along_axis;
        float to_axis = phases->cosines[i] * arc.along_axis + phases->sines[i] * arc.along_bend;
        store(built->offset, i, plus(scaled(inward, to_inward * radius), arc.axis, to_axis * radius));
        store(built->drift, i,
              plus(scaled(inward, to_inward * widening - to_axis * winding * radius), arc.axis,
                   to_axis * widening + to_inward * winding * radius));
    }
}

void helix_phases_at(helix_phases *phases, uint32_t segments_a_turn, double time)
{
    phases->segments_a_turn = segments_a_turn;
    for (int i = 0; i < HELIX_MOST_POINTS; i++) {
        float angle = TAU * (float)fmod((double)i / segments_a_turn - time * CROWD_SPEED, 1.0);
        phases->cosines[i] = cosf(angle);
        phases->sines[i] = sinf(angle);
    }
}

WIDEST_VECTORS void helix_build(helix *built, const helix_phases *phases, const float *xyz, uint32_t count)
{
    piece pieces[CROWD_MOST_POINTS];
    float length = round_corners((const vector *)xyz, count, pieces);
    built->segments = phases->segments_a_turn * (uint32_t)fmaxf(length / CROWD_TURN_LENGTH + 0.5f, 1.0f);
    uint32_t last = count > 2 ? count - 3 : 0;
    int first = 0;
    for (uint32_t i = 0; i <= last; i++) {
        int end = 1 + (int)((i < last ? pieces[i + 1].distance / length : 1.0f) * (float)built->segments);
        sample_piece(built, phases, pieces[i], length, first, end);
        first = end;
    }
}

uint32_t helix_ribbon_vertices(uint32_t segments)
{
    // Two for each point and each cap, and a repeated one at each end, which joins the strip to the next.
    return CROWD_STRANDS * (2 * (segments + 3) + 2);
}

static INLINED void write_pair(float *restrict pair, vector position, vector across, float share)
{
    pair[0] = position.x - across.x;
    pair[1] = position.y - across.y;
    pair[2] = position.z - across.z;
    pair[3] = share - 8.0f;
    pair[4] = position.x + across.x;
    pair[5] = position.y + across.y;
    pair[6] = position.z + across.z;
    pair[7] = share + 8.0f;
}

static INLINED vector toward_eye(vector position)
{
    return (vector){-position.x, -position.y, CROWD_EYE_DISTANCE - position.z};
}

static INLINED vector strand_point(const helix *built, int index, float sign, float reach, vector *across)
{
    vector position = plus(load(built->center, index), load(built->offset, index), sign);
    vector tangent = plus(load(built->heading, index), load(built->drift, index), sign);
    *across = scaled(unit(cross(tangent, toward_eye(position))), reach);
    return position;
}

WIDEST_VECTORS static void write_strand(float *restrict pairs, const helix *restrict built, float sign, float reach)
{
    int segments = (int)built->segments & -LANES;
    float step = 1.0f / (float)segments;
    for (int i = 0; i < segments; i++) {
        vector across;
        vector position = strand_point(built, i, sign, reach, &across);
        write_pair(pairs + PAIR * i, position, across, (float)i * step);
    }
}

void helix_write_ribbons(const helix *built, float reach, float *vertices)
{
    for (int strand = 0; strand < CROWD_STRANDS; strand++) {
        float sign = strand == 0 ? 1.0f : -1.0f;
        // Mapped memory may be slow to read, so the repeated vertices come from a copy.
        float cap[PAIR];
        vector across;
        vector end = strand_point(built, 0, sign, reach, &across);
        write_pair(cap, plus(end, cross(unit(toward_eye(end)), across), -1.0f), across, -1.0f);
        memcpy(vertices, cap, VERTEX * sizeof *cap);
        memcpy(vertices + VERTEX, cap, sizeof cap);
        write_strand(vertices + VERTEX + PAIR, built, sign, reach);
        vertices += VERTEX + PAIR * (built->segments + 1);

        end = strand_point(built, (int)built->segments, sign, reach, &across);
        write_pair(vertices, end, across, 1.0f);
        write_pair(cap, plus(end, cross(unit(toward_eye(end)), across), 1.0f), across, 2.0f);
        memcpy(vertices + PAIR, cap, sizeof cap);
        memcpy(vertices + 2 * PAIR, cap + VERTEX, VERTEX * sizeof *cap);
        vertices += 2 * PAIR + VERTEX;
    }
}

static INLINED int32_t signed_byte(float value)
{
    return (int32_t)(value * 120.0f) & 0xFF;
}

// The normals are left as they are along z, since a repeat is stretched by an eighth at most.
static INLINED void bend_piece(const repeated_mesh *restrict mesh, piece arc, float repeat_length, int first, int end,
                               float *restrict vertices)
{
    float curvature = 1.0f / arc.radius;
    for (int i = first; i < end; i++) {
        float along = mesh->position[2][i] * repeat_length - arc.distance;
        float angle = fminf(fmaxf(along * curvature, 0.0f), arc.turn);
        float sine = sine_of(angle);
        float sag = sag_of(angle);
        vector heading = plus(scaled(arc.heading, 1.0f - sag), arc.bend, sine);
        vector inward = plus(scaled(arc.bend, 1.0f - sag), arc.heading, -sine);
        float x = mesh->position[0][i];
        float y = mesh->position[1][i];
        vector position = plus(plus(arc.start, arc.heading, arc.radius * sine), arc.bend, arc.radius * sag);
        position = plus(position, heading, along - arc.radius * angle);
        position = plus(position, inward, y * arc.along_bend + x * arc.along_axis);
        position = plus(position, arc.axis, y * arc.along_axis - x * arc.along_bend);
        x = mesh->normal[0][i];
        y = mesh->normal[1][i];
        vector normal = plus(scaled(heading, mesh->normal[2][i]), inward, y * arc.along_bend + x * arc.along_axis);
        normal = plus(normal, arc.axis, y * arc.along_axis - x * arc.along_bend);
        union {
            int32_t bits;
            float number;
        } packed = {signed_byte(normal.x) | signed_byte(normal.y) << 8 | signed_byte(normal.z) << 16};
        vertices[BENT_VERTEX_FLOATS * i] = position.x;
        vertices[BENT_VERTEX_FLOATS * i + 1] = position.y;
        vertices[BENT_VERTEX_FLOATS * i + 2] = position.z;
        vertices[BENT_VERTEX_FLOATS * i + 3] = packed.number;
    }
}

WIDEST_VECTORS uint32_t mesh_bend(const repeated_mesh *mesh, const float *xyz, uint32_t count, float *vertices)
{
    piece pieces[CROWD_MOST_POINTS];
    float length = round_corners((const vector *)xyz, count, pieces);
    uint32_t repeats = (uint32_t)fminf(fmaxf(length / CROWD_TURN_LENGTH + 0.5f, 1.0f), MESH_MOST_REPEATS);
    float repeat_length = length / (float)repeats;
    uint32_t last = count > 2 ? count - 3 : 0;
    int first = 0;
    for (uint32_t i = 0; i <= last; i++) {
        int low = first;
        int end = (int)(repeats * mesh->vertex_count);
        while (i < last && low < end) {
            int middle = (low + end) / 2;
            if (mesh->position[2][middle] * repeat_length < pieces[i + 1].distance) {
                low = middle + 1;
            } else {
                end = middle;
            }
        }
        bend_piece(mesh, pieces[i], repeat_length, first, end, vertices);
        first = end;
    }
    return repeats;
}
