// What the tools remember from one step to the next.
#ifndef VIEWER_TOOLS_FOCUS_H
#define VIEWER_TOOLS_FOCUS_H

#include <stdbool.h>

#include <tsuzura.h>

#include "viewer/vector.h"

enum { NO_HANDLE = -1, LIST_COUNT = 8, PEN_NODE_LIMIT = 256 };

// What is chosen within the selected item. It outlives an undo, so any index here may be past the end of its list.
typedef struct focus {
    uint32_t mode; // Of the item's tool. 0 selects and moves.
    int handle;    // A beam's point, a shape's node or prop, or a map's object.
    int part;      // What kind of thing that is, or which part of it is held.
    vector held;   // Where the dragged thing started.
    vector normal; // Of the plane that it moves in.
    vector grab;   // From the pointer to it.
    uint32_t list_places[LIST_COUNT];
    uint32_t last_chosen[LIST_COUNT]; // From 1. A list turns to the page of a newly chosen element.

    // Of a map.
    tsz_cell brush;  // 0 erases.
    int brush_reach; // Cells beyond the one under the pointer.
    bool picking;    // This press has picked up a tile, and paints nothing.
    int32_t first_cell[2];
    int32_t last_cell[2];
    uint32_t palette_page;
    uint32_t layer;
    bool layer_chosen; // By the user, so that it no longer follows the brush.
    bool adding_layer; // The panel asks for its type.

    // Of a shape.
    uint32_t outline;                   // From 1; 0 for none.
    uint32_t detail;                    // Of the next prop.
    tsz_shape_node pen[PEN_NODE_LIMIT]; // An outline that is still being drawn.
    uint32_t pen_count;

    tsz_placement placement; // A sprite's, as the drag began.

    // Of a terrain.
    tsz_terrain_brush ground_brush; // Zeroed until it is first used.
    vector last_dab;
} focus;

typedef struct snapping {
    enum { SNAP_OFF, SNAP_TO_GRID, SNAP_TO_CELLS } target;
    double step; // Of the grid; 0 until it is first used.
} snapping;

#endif
