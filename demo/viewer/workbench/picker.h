// Chooses a resource by its name and thumbnail: one of the scene's, one that comes with the program, or any file.
#ifndef VIEWER_WORKBENCH_PICKER_H
#define VIEWER_WORKBENCH_PICKER_H

#include "viewer/workbench/workbench.h"

// Two widgets that open the picker for a TSZ_KIND_. Each returns true in the step in which it sets `*handle`.
// The field shows the resource, and also offers none.
bool picker_field(workbench *bench, box area, uint32_t kind, tsz_handle *handle);
bool picker_button(workbench *bench, box area, const char *text, uint32_t kind, tsz_handle *handle);

// The scene's resource of this file, which is loaded if there is none. 0 after a failure, and the scene has the error.
tsz_handle resource_of_file(workbench *bench, uint32_t kind, const char *path);

void picker_close(workbench *bench);
void picker_step(workbench *bench);
const char *picker_title(const workbench *bench);

#endif
