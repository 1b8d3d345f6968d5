// Moves the window's camera: pan and zoom in 2D; orbit, look, fly and walk in 3D.
#ifndef VIEWER_WORKBENCH_CAMERA_CONTROL_H
#define VIEWER_WORKBENCH_CAMERA_CONTROL_H

#include "viewer/ui/input.h"
#include "viewer/workbench/viewport.h"

typedef struct camera_control {
    tsz_camera camera; // 2D or 3D, never automatic.
    bool on_foot;
} camera_control;

// Each returns whether the camera moved.
bool camera_control_drag(camera_control *camera_control, const viewport *viewport, const input *input);
bool camera_control_zoom(camera_control *camera_control, const viewport *viewport, const input *input);
bool camera_control_move(camera_control *camera_control, const viewport *viewport, const input *input, double seconds);

// Keeps the eye above the scene's terrain, and at head height when on foot.
void camera_control_clamp_to_ground(camera_control *camera_control, tsz_scene *scene);
// From 2D to 3D or back, showing about the same.
void camera_control_switch_type(camera_control *camera_control, const viewport *viewport);
// Brings a box of the world into a part of the window, looking the same way.
void camera_control_frame(camera_control *camera_control, const viewport *viewport, vector low, vector high, box room);

#endif
