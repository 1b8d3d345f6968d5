// A tool edits and explains one kind of item. A new kind needs one more, and a row in tool.c.
#ifndef VIEWER_TOOLS_TOOL_H
#define VIEWER_TOOLS_TOOL_H

#include "viewer/workbench/workbench.h"

typedef struct hint {
    const char *key;
    const char *action;
} hint;

// What of an item is under the pointer. Later ones win.
typedef enum pick { PICK_NONE, PICK_GROUND, PICK_AREA, PICK_LINE, PICK_HANDLE } pick;

typedef struct tool {
    const char *icon;
    const hint *hints; // Ends with a null key.
    pick (*hit_test)(workbench *bench, tsz_item item);
    void (*panel)(workbench *bench, tsz_item item);

    // The overlay is either sketched, or switched on in the plugin.
    void (*sketch_overlay)(workbench *bench, tsz_item item);
    void (*set_overlay)(workbench *bench, tsz_item item, bool shown);

    // The rest may be null. A press that returns true keeps the mouse, and drags follow.
    void (*sketch_handles)(workbench *bench, tsz_item item);
    bool (*press)(workbench *bench, tsz_item item);
    void (*drag)(workbench *bench, tsz_item item);
    void (*key)(workbench *bench, tsz_item item);
} tool;

extern const tool beam_tool, map_tool, shape_tool, terrain_tool, sprite_tool;

// For no item, a tool that does nothing.
const tool *tool_for(workbench *bench, tsz_item item);

// ---- handles.c: things in the world that are seen and dragged in the window ----

enum { HANDLE_REACH = 9, LINE_REACH = 7, MAX_OVERLAY_MARKS = 100000 };

// In points; infinite for what is out of sight.
float pointer_distance(const workbench *bench, vector world);
// `share`, which may be null, gets how far along the line the nearest place is.
float pointer_distance_to_line(const workbench *bench, vector from, vector to, double *share);

// Starts a drag of `world` over the plane through it.
void handle_grab(workbench *bench, vector world, vector normal);
// Where it has been dragged to. False while the pointer is off the plane.
bool handle_follow(workbench *bench, vector *moved);
// Rounds a coordinate to a decimal finer than `point_size`, so that the saved file looks typed.
double tidy_coordinate(double value, double point_size);

void overlay_line(workbench *bench, vector from, vector to, float width, color color);
// With a dark edge, which shows on any ground.
void overlay_stroke(workbench *bench, vector from, vector to, color color);
void overlay_handle(workbench *bench, vector world, float radius, bool square, bool chosen);

// ---- fields.c: panels that are built from the plugin's field tables ----

// A row for each member of the struct called `name`. Returns whether one changed.
bool edit_fields(workbench *bench, const char *name, void *data);
// A row of numbers without a range.
bool edit_floats(workbench *bench, const char *label, float *values, uint32_t count);
// Chooses among names with "|" between them.
bool edit_choice(ui *ui, box area, const char *choices, uint32_t *choice);

typedef struct edited_list {
    const char *title;
    const char *struct_name;
    void *elements;
    size_t stride;
    uint32_t count;
    uint32_t capacity;
    uint32_t slot; // Of the focus, which remembers the element that is shown.
} edited_list;

// A section that shows one element at a time, and can copy or remove it.
bool edit_list(workbench *bench, edited_list *list, bool open_at_first);
// Cut from the right of `row`.
bool visibility_button(ui *ui, box *row, uint32_t *visible);
// A row that turns pages, if there are several. Returns the first element of the page.
uint32_t page_turner(ui *ui, uint32_t *page, uint32_t count, uint32_t per_page);

#endif
