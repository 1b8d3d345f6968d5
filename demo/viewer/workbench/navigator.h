// Moves the window's camera: pan and zoom in 2D; orbit, look, fly and walk in 3D.
#ifndef VIEWER_WORKBENCH_NAVIGATOR_H
#define VIEWER_WORKBENCH_NAVIGATOR_H

#include "viewer/ui/input.h"
#include "viewer/workbench/lens.h"

typedef struct navigator {
    tsz_camera camera; // 2D or 3D, never automatic.
    bool on_foot;
} navigator;

// Each returns whether the camera moved.
bool navigator_drag(navigator *navigator, const lens *lens, const input *input);
bool navigator_zoom(navigator *navigator, const lens *lens, const input *input);
bool navigator_travel(navigator *navigator, const lens *lens, const input *input, double seconds);

// Keeps the eye above the scene's terrain, and at head height when on foot.
void navigator_meet_ground(navigator *navigator, tsz_scene *scene);
// From 2D to 3D or back, showing about the same.
void navigator_switch_type(navigator *navigator, const lens *lens);
// Brings a box of the world into a part of the window, looking the same way.
void navigator_frame(navigator *navigator, const lens *lens, vector low, vector high, box room);

#endif
