#include "beam/model/frames.h"

#include <math.h>

#include <cglm/vec3.h>

#include "beam/model/upright.h"

// A straight part shorter than this share of the cuts beside it is what rounding left of two arcs that meet.
#define MIN_STRAIGHT 1e-4
// A corner that turns by less than this many radians gets one frame, not two at almost the same place.
#define MIN_TURN 1e-5

// `straight` is the distance along the leg before (negative) or after the place that is `angle` into the arc.
static tsz_beam_frame corner_frame(const line_corner *corner, double angle, double straight)
{
    double sine = sin(angle);
    double half_sine = sin(0.5 * angle);
    double sag = 2.0 * half_sine * half_sine;
    double cosine = 1.0 - sag;
    vec3 axis;
    glm_vec3_cross((float *)corner->heading, (float *)corner->bend, axis);
    double normal[2];
    corner_normal(corner, angle, straight, normal);

    tsz_beam_frame frame = {0};
    for (int i = 0; i < 3; i++) {
        double heading = corner->heading[i] * cosine + corner->bend[i] * sine;
        double bend = corner->bend[i] * cosine - corner->heading[i] * sine;
        double arc =
            corner->heading[i] * (corner->radius * sine - fabsf(corner->cut)) + corner->bend[i] * sag * corner->radius;
        frame.position[i] = corner->point[i] + arc + heading * straight;
        frame.binormal[i] = (float)heading;
        frame.normal[i] = (float)(normal[0] * bend + normal[1] * axis[i]);
    }
    glm_vec3_cross(frame.binormal, frame.normal, frame.side);
    return frame;
}

static double arc_length(const line_corner *corner)
{
    return corner->radius * corner->turn;
}

tsz_beam_frame corner_exit_frame(const line_corner *corner)
{
    return corner_frame(corner, corner->turn, 0.0);
}

tsz_beam_frame corner_frame_at(const line_corner *corner, double along)
{
    if (along <= 0.0) {
        return corner_frame(corner, 0.0, along);
    }
    if (along >= arc_length(corner)) {
        return corner_frame(corner, corner->turn, along - arc_length(corner));
    }
    return corner_frame(corner, along / corner->radius, 0.0);
}

static void move_frame(tsz_beam_frame *frame, const float point[3])
{
    for (int i = 0; i < 3; i++) {
        frame->position[i] = point[i];
    }
}

tsz_beam_frame line_frame_at(const solved_line *line, double distance)
{
    distance = fmin(fmax(distance, 0.0), line->summary.length);
    uint32_t low = 0;
    uint32_t high = line->summary.corner_count - 1;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (line->distances[middle] <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    tsz_beam_frame frame = corner_frame_at(&line->corners[low], distance - line->distances[low]);
    frame.distance = distance;
    // The ends are the path's own points, to the last bit.
    if (distance == 0.0) {
        move_frame(&frame, line->summary.first);
    } else if (distance == line->summary.length) {
        move_frame(&frame, line->summary.last);
    }
    return frame;
}

// The length of the straight part that leads to corner `index`, or 0 if there is none to speak of.
static double straight_before(const solved_line *line, uint32_t index)
{
    const line_corner *corner = &line->corners[index];
    double start = index > 0 ? line->distances[index - 1] + arc_length(corner - 1) : 0.0;
    double length = line->distances[index] - start;
    return length > MIN_STRAIGHT * fabsf(corner->cut) ? length : 0.0;
}

static double straight_at_end(const solved_line *line)
{
    uint32_t last = line->summary.corner_count - 1;
    return line->summary.length - line->distances[last] - arc_length(&line->corners[last]);
}

static double straight_steps(double length, line_spacing spacing)
{
    return fmax(ceil(length / spacing.distance), length > 0.0 ? 1.0 : 0.0);
}

static double arc_steps(const line_corner *corner, line_spacing spacing)
{
    if (corner->turn < MIN_TURN) {
        return 0.0;
    }
    return ceil(fmax(corner->turn / spacing.turn, arc_length(corner) / spacing.distance));
}

static double steps_at_end(const solved_line *line, line_spacing spacing)
{
    return fmax(straight_steps(straight_at_end(line), spacing), 1.0);
}

double line_count_frames(const solved_line *line, line_spacing spacing)
{
    if (line->summary.corner_count == 0) {
        return 0.0;
    }
    double count = 1.0 + steps_at_end(line, spacing);
    for (uint32_t i = 0; i < line->summary.corner_count; i++) {
        count += straight_steps(straight_before(line, i), spacing) + arc_steps(&line->corners[i], spacing);
    }
    return count;
}

typedef struct walk {
    const solved_line *line;
    frame_visitor visit;
    void *user;
    bool ended;
} walk;

static void visit_place(walk *walk, uint32_t index, double angle, double straight)
{
    const line_corner *corner = &walk->line->corners[index];
    tsz_beam_frame frame = corner_frame(corner, angle, straight);
    frame.distance = walk->line->distances[index] + corner->radius * angle + straight;
    walk->ended = !walk->visit(walk->user, &frame);
}

static void visit_end(walk *walk, double distance)
{
    if (!walk->ended) {
        tsz_beam_frame frame = line_frame_at(walk->line, distance);
        walk->ended = !walk->visit(walk->user, &frame);
    }
}

void line_visit_frames(const solved_line *line, line_spacing spacing, frame_visitor visit, void *user)
{
    uint32_t count = line->summary.corner_count;
    if (count == 0) {
        return;
    }
    walk walk = {.line = line, .visit = visit, .user = user};
    visit_end(&walk, 0.0);
    for (uint32_t i = 0; i < count && !walk.ended; i++) {
        double straight = straight_before(line, i);
        uint32_t steps = (uint32_t)straight_steps(straight, spacing);
        for (uint32_t step = 1; step <= steps && !walk.ended; step++) {
            visit_place(&walk, i, 0.0, -straight * (steps - step) / steps);
        }
        steps = (uint32_t)arc_steps(&line->corners[i], spacing);
        for (uint32_t step = 1; step <= steps && !walk.ended; step++) {
            visit_place(&walk, i, (double)line->corners[i].turn * step / steps, 0.0);
        }
    }
    uint32_t steps = (uint32_t)steps_at_end(line, spacing);
    for (uint32_t step = 1; step < steps && !walk.ended; step++) {
        visit_place(&walk, count - 1, line->corners[count - 1].turn, straight_at_end(line) * step / steps);
    }
    visit_end(&walk, line->summary.length);
}
