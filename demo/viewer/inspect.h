// --inspect: what was loaded, as JSON.
#ifndef VIEWER_INSPECT_H
#define VIEWER_INSPECT_H

#include <tsuzura.h>

#include "viewer/options.h"

// Prints on standard output. Says what is wrong on standard error.
bool inspect(tsz_scene *scene, const options *options);

#endif
