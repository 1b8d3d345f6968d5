// Places and frames along a rounded line, relative to its item's position.
#ifndef BEAM_MODEL_FRAMES_H
#define BEAM_MODEL_FRAMES_H

#include <stdbool.h>

#include "beam/model/line.h"
#include "tsuzura/beam.h"

typedef struct line_summary {
    double length;
    uint32_t corner_count; // 0 without two distinct points
    float first[3];
    float last[3];
} line_summary;

typedef struct solved_line {
    line_summary summary;
    const line_corner *corners;
    const double *distances;
} solved_line;

// The frame `along` past the start of a corner's arc; before or after the arc it is on a leg.
// This and the functions below leave `u` at 0, and this one `distance` too.
tsz_beam_frame corner_frame_at(const line_corner *corner, double along);
// The frame at the end of its arc.
tsz_beam_frame corner_exit_frame(const line_corner *corner);

// `distance` is clamped to the line, which must have a corner.
tsz_beam_frame line_frame_at(const solved_line *line, double distance);

// How far apart neighbouring frames may be.
typedef struct line_spacing {
    double turn;     // radians
    double distance; // may be infinite
} line_spacing;

// Returns false to end the walk.
typedef bool (*frame_visitor)(void *user, const tsz_beam_frame *frame);

// A double, because a fine spacing of a long line may overflow any integer.
double line_count_frames(const solved_line *line, line_spacing spacing);
void line_visit_frames(const solved_line *line, line_spacing spacing, frame_visitor visit, void *user);

#endif
