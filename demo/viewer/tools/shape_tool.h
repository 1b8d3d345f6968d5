// What the files of the shape tool share.
#ifndef VIEWER_TOOLS_SHAPE_TOOL_H
#define VIEWER_TOOLS_SHAPE_TOOL_H

#include "viewer/tools/tool.h"

// shape_panel.c
void shape_panel(workbench *bench, tsz_shape shape);
// Gives the next of the scene's designs to every shape that has this one's.
void switch_design(workbench *bench, tsz_shape shape);
// shape_overlay.c
void sketch_shape_overlay(workbench *bench, tsz_shape shape);

#endif
