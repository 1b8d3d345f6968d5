// Warnings tell the user what a load or a save had to leave out or work around, although it succeeded.
#ifndef FORMATS_WARNINGS_H
#define FORMATS_WARNINGS_H

#include "scene/scene.h"

// Adds the scene's current message to its warnings. Word that as an error is worded, with the file and the place, and
// say what happened instead. It fails only if memory runs out.
tsz_status scene_warn(tsz_scene *scene);

#endif
