// Between the world and the window, for one view.
#ifndef VIEWER_WORKBENCH_VIEWPORT_H
#define VIEWER_WORKBENCH_VIEWPORT_H

#include <tsuzura.h>

#include "viewer/ui/sketch.h"
#include "viewer/vector.h"

typedef struct viewport {
    tsz_view view;
    double eye_from_world[16]; // The view matrix, which leaves out the view's origin.
    point size;
    bool perspective;
    vector right, up, forward;
} viewport;

typedef struct ray {
    vector origin;
    vector direction; // A unit vector.
} ray;

// A 2D camera's zoom counts points here, so that a scene is framed alike on every display.
void viewport_update(viewport *viewport, tsz_scene *scene, const tsz_camera *camera, point size, float scale);

// False behind the eye.
bool viewport_project(const viewport *viewport, vector world, point *at);
// The part of a line that is in front of the eye and near the window. False if there is none.
bool viewport_project_line(const viewport *viewport, vector from, vector to, point ends[2]);
ray viewport_ray(const viewport *viewport, point at);
// Where the ray through `at` meets a plane. False if it runs away from it.
bool viewport_hit_plane(const viewport *viewport, point at, vector on_plane, vector normal, vector *hit);
// The length in the world of one point, at the depth of `world`.
double viewport_point_size(const viewport *viewport, vector world);

#endif
