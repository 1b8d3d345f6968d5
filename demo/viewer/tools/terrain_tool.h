// What the files of the terrain tool share.
#ifndef VIEWER_TOOLS_TERRAIN_TOOL_H
#define VIEWER_TOOLS_TERRAIN_TOOL_H

#include "viewer/tools/tool.h"

// terrain_tool.c
tsz_terrain_desc terrain_desc_of(workbench *bench, tsz_terrain terrain);
bool ground_under_pointer(workbench *bench, tsz_terrain terrain, vector *place);

// terrain_brush.c
extern const mode terrain_modes[];
void enter_brush_mode(workbench *bench, tsz_terrain terrain);
bool press_brush(workbench *bench, tsz_terrain terrain);
void drag_brush(workbench *bench, tsz_terrain terrain);
void key_brush(workbench *bench, tsz_terrain terrain);
void sketch_brush(workbench *bench, tsz_terrain terrain);
void brush_section(workbench *bench, tsz_terrain terrain);

#endif
