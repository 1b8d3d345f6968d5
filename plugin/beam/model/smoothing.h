// Smooths the parts of a path whose points lie closer together than the beam is thick, for drawing.
//
// A trail that is recorded each frame jitters. The points are off by very little, but the legs between them point every
// way, and a helix swings with each. So such points are diffused along the path, by an implicit step that is stable at
// any spacing (Desbrun, Meyer, Schroeder and Barr, "Implicit Fairing of Irregular Meshes using Diffusion and Curvature
// Flow", 1999). The ends stay, and so does every point that has a leg as long as the beam's size.
#ifndef BEAM_MODEL_SMOOTHING_H
#define BEAM_MODEL_SMOOTHING_H

#include "beam/model/line.h"

// Whether smoothing would move any point. `size` is the distance from the line to the far edge of a strand.
bool line_needs_smoothing(const float *xyz, uint32_t count, float size);

// Takes points without repeats, and moves none by more than `max_shift`. It works in the room for the path's corners,
// and returns the points there as line_clean_points does.
const float *line_smooth(const float *xyz, uint32_t *count, float size, float max_shift, line_corner *corners);

#endif
