// Upright frames, whose side axis is level, in place of the rotation-minimising ones of a solved line.
//
// A vertical heading has no level side of its own, and next to one the level side swings round at once. So a vertical
// leg twists evenly from the side that it is entered with to the one that it is left with, and an arc that comes near
// the vertical twists evenly between its two legs.
#ifndef BEAM_MODEL_UPRIGHT_H
#define BEAM_MODEL_UPRIGHT_H

#include "beam/model/line.h"

// Makes a corner upright, after the one before it, which may be null and may be changed. Returns the radians that the
// leg between them twists in a unit of length.
float corner_make_upright(line_corner *before, line_corner *corner);

// The same for a whole line. Returns the fastest twist.
float line_make_upright(line_corner *corners, uint32_t count);

// The normal along the direction of the arc's centre and along its axis, for either kind of frame. The place is `angle`
// into the arc and `straight` past its end. shaders/beam/profile.glsl does the same.
void corner_normal(const line_corner *corner, double angle, double straight, double normal[2]);

#endif
