// Between the world and the window, for one view.
#ifndef VIEWER_WORKBENCH_LENS_H
#define VIEWER_WORKBENCH_LENS_H

#include <tsuzura.h>

#include "viewer/ui/sketch.h"
#include "viewer/vector.h"

typedef struct lens {
    tsz_view view;
    double eye_from_world[16]; // The view matrix, which leaves out the view's origin.
    point size;
    bool perspective;
    vector right, up, forward;
} lens;

typedef struct ray {
    vector origin;
    vector direction; // A unit vector.
} ray;

// A 2D camera's zoom counts points here, so that a scene is framed alike on every display.
void lens_aim(lens *lens, tsz_scene *scene, const tsz_camera *camera, point size, float scale);

// False behind the eye.
bool lens_project(const lens *lens, vector world, point *at);
// The part of a line that is in front of the eye and near the window. False if there is none.
bool lens_project_line(const lens *lens, vector from, vector to, point ends[2]);
ray lens_ray(const lens *lens, point at);
// Where the ray through `at` meets a plane. False if it runs away from it.
bool lens_hit_plane(const lens *lens, point at, vector on_plane, vector normal, vector *hit);
// The length in the world of one point, at the depth of `world`.
double lens_point_size(const lens *lens, vector world);

#endif
