// What varies along a beam: widths and rolls, which are evenly spaced, and the sides that its points were given.
#ifndef BEAM_MODEL_PROFILE_H
#define BEAM_MODEL_PROFILE_H

#include "base/array.h"
#include "beam/model/line.h"
#include "tsuzura/beam.h"

// The direction across the line at one of its points. shaders/beam/profile.glsl reads it as a texel.
typedef struct side_key {
    float side[3];
    float distance; // along the line
} side_key;

typedef ARRAY(side_key) side_array;

// The value at a share of the length, with straight lines between the values; 0 if there are none.
float profile_at(const float_array *values, double share);
// The greatest of 1 and the widths.
float profile_widest(const float_array *widths);

// Turns sides by the placement's axes, which may be null, and makes them unit vectors.
void sides_place(const side_key *given, size_t count, const line_axes *axes, side_key *placed);
// Sets their distances on a line of `length` that rounds the path. There are no more of them than points.
void sides_spread(const float *xyz, uint32_t point_count, const line_axes *axes, float length, side_key *keys,
                  size_t count);

// Turns a frame about its binormal to the side that the keys give at its distance, if there are any, and then by `roll`
// degrees.
void frame_orient(tsz_beam_frame *frame, const side_array *keys, float roll);

#endif
