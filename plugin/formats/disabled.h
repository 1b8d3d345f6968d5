// For a build without formats, which still exports every call.
#ifndef FORMATS_DISABLED_H
#define FORMATS_DISABLED_H

#include "scene/scene.h"

// What a call that needs a file returns. `scene` may be null.
tsz_status formats_refuse(tsz_scene *scene);

#endif
