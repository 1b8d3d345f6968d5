// Cameras: the scene's own, and those that frame its items.
#ifndef SCENE_CAMERA_H
#define SCENE_CAMERA_H

#include "scene/scene.h"

// Checks a caller's camera. What a shorter struct lacks comes from `current`, or with null from the defaults.
tsz_status camera_accept(owner *owner, const tsz_camera *camera, const tsz_camera *current, tsz_camera *whole);
// Makes an automatic camera a 2D or a 3D one for a viewport.
tsz_status camera_fit(tsz_scene *scene, double width, double height, tsz_camera *camera);

static inline double scene_up_sign(const tsz_scene *scene)
{
    return scene->world.y_axis == TSZ_Y_DOWN ? -1 : 1;
}

#endif
