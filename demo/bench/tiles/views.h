// The cameras of the tile cases, and the cases that take a map through the seven views.
#ifndef BENCH_TILES_VIEWS_H
#define BENCH_TILES_VIEWS_H

#include "bench/case.h"

enum {
    VIEW_COUNT = 7,
    CAMERA_PERIOD = 240, // Steps after which every camera repeats itself.
};

// The speed-ups that we aim for: in each view, and as their geometric mean.
#define VIEW_TARGET 1.0
#define VIEW_MEAN_TARGET 1.5

typedef enum camera_motion {
    CAMERA_SCROLLS, // About 4 pixels a step, there and back.
    CAMERA_SWAYS,   // As fast, but so briefly that a map which fits the screen stays on it.
    CAMERA_ZOOMS,   // While it scrolls, out to half its zoom in a second, and back.
    CAMERA_JUMPS,   // Somewhere else in every step.
    CAMERA_RESTS,
} camera_motion;

typedef struct map_view {
    const char *name;
    double zoom;
    double degrees; // Clockwise on the screen.
    camera_motion motion;
    bool two_draws; // The upper half of the layers has a draw of its own, as if characters stood below it.
} map_view;

typedef struct camera_pose {
    double offset[2]; // From the middle of the map, in its units. It is never a whole number of pixels.
    double zoom;
    double radians;
} camera_pose;

extern const map_view map_views[VIEW_COUNT];

camera_pose view_pose(const map_view *view, uint32_t step);

// Whether texels are even without a filter. Rivals sample nearest then, and linearly otherwise.
bool view_is_whole(const map_view *view);

// Aims the run's view from a pose about `middle`, and sets its clock.
bool view_aim(bench_run *run, const map_view *view, const double middle[2], uint32_t step);

// Tables of cases. `path` must outlive its table.
const bench_case *views_of_file(const char *path);
const bench_case *views_of_own_maps(void);

#endif
