// Cameras over a terrain, and what its depth buffer says of the ground.
#ifndef TERRAIN_SURVEY_H
#define TERRAIN_SURVEY_H

#include "fixture.h"
#include "support/canvas.h"

// Straight down without perspective, with +x to the right and +z down the picture.
void aim_down(canvas *canvas, double x, double z, float half_width, float half_depth);
void aim_at(canvas *canvas, const double eye[3], const double target[3], double near_distance);

typedef struct survey {
    double height_error; // the greatest
    double pixel_error;  // likewise
    int covered;         // pixels
    int far_covered;     // those that are more than the terrain's `chunk_distance` from the view's origin
    int far_strays;      // those of them that are off by more than its `pixel_error`
} survey;

// Draws, turns each pixel's depth back into a point, and compares that with the queried ground below or above it.
survey measure_depth_error(const fixture *world, canvas *canvas);

#endif
