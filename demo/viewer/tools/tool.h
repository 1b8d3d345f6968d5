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

// One way in which the mouse works on an item, and a button of the toolbar.
typedef struct mode {
    const char *icon;
    const char *title;
    int key; // Chooses it, or leaves it again.
    const char *tip;
    const hint *hints; // Null for the tool's.
} mode;

typedef struct tool {
    const char *icon;
    const hint *hints; // Ends with a null key.
    const mode *modes; // Ends with a null title. May be null.
    bool snaps;
    pick (*hit_test)(workbench *bench, tsz_item item);
    void (*panel)(workbench *bench, tsz_item item);

    // The overlay is either sketched, or switched on in the plugin.
    void (*sketch_overlay)(workbench *bench, tsz_item item);
    void (*set_overlay)(workbench *bench, tsz_item item, bool shown);

    // The rest may be null. A press that returns true keeps the mouse, and drags follow.
    void (*sketch_handles)(workbench *bench, tsz_item item);
    bool (*press)(workbench *bench, tsz_item item);
    void (*drag)(workbench *bench, tsz_item item);
    void (*release)(workbench *bench, tsz_item item);
    void (*key)(workbench *bench, tsz_item item);
    void (*enter_mode)(workbench *bench, tsz_item item);
} tool;

extern const tool beam_tool, map_tool, shape_tool, terrain_tool, sprite_tool;

const tool *tool_of_kind(uint32_t kind);
// For no item, a tool that does nothing.
const tool *tool_for(workbench *bench, tsz_item item);

// These are about the selected item. The hints may be null.
const hint *tool_hints(workbench *bench);
void tool_set_mode(workbench *bench, uint32_t mode);
void tool_handle_key(workbench *bench);
bool take_delete_key(workbench *bench);

// toolbar.c: the selected item's modes, and snapping.
enum { TOOLBAR_WIDTH = 88 };
void toolbar_step(workbench *bench);

// ---- tile_dialog.c: makes tiles of an image ----

// False if the file is no image, by its name.
bool tile_dialog_take_file(workbench *bench, const char *path);
void tile_dialog_take_image(workbench *bench, tsz_image image);
void tile_dialog_step(workbench *bench);
void tile_dialog_close(workbench *bench);

// ---- snap.c ----

// Snaps to the grid or to cells, or stops snapping if that was the target already.
void snap_toggle(workbench *bench, int target);
// Where a place goes that is held to the plane through it.
vector snap(workbench *bench, vector world, vector normal);
void sketch_snap_grid(workbench *bench);

// ---- handles.c: things in the world that are seen and dragged in the window ----

enum { HANDLE_REACH = 9, LINE_REACH = 7, MAX_OVERLAY_MARKS = 100000 };

// In points; infinite for what is out of sight.
float pointer_distance(const workbench *bench, vector world);
// `share`, which may be null, gets how far along the line the nearest place is.
float pointer_distance_to_line(const workbench *bench, vector from, vector to, double *share);

// Starts a drag of `world` over the plane through it.
void handle_grab(workbench *bench, vector world, vector normal);
// Where it has been dragged to, snapped. False while the pointer is off the plane.
bool handle_follow(workbench *bench, vector *moved);
// The snapped place under the pointer on a plane. False if there is none.
bool pointer_on_plane(workbench *bench, vector on_plane, vector normal, vector *place);
// How finely the pointer places things near `world`: to a point of the window, or much finer if they are snapped.
double pointer_precision(const workbench *bench, vector world);
// Rounds a coordinate to a decimal finer than `precision`, so that the saved file looks typed.
double tidy_coordinate(double value, double precision);
// Rounds only the coordinates that move, so that an item stays exactly in its plane.
void move_item(workbench *bench, tsz_item item, vector world);

void overlay_line(workbench *bench, vector from, vector to, float width, color color);
// With a dark edge, which shows on any ground.
void overlay_stroke(workbench *bench, vector from, vector to, color color);
void overlay_polyline(workbench *bench, const vector *points, uint32_t count, color color);
void overlay_handle(workbench *bench, vector world, float radius, bool square, bool chosen);
void overlay_label(workbench *bench, vector world, const char *text, color color);

// ---- fields.c: panels that are built from the plugin's field tables ----

// A row for each member of the struct called `name`. Returns whether one changed.
bool edit_fields(workbench *bench, const char *name, void *data);
// A row of numbers without a range.
bool edit_floats(workbench *bench, const char *label, float *values, uint32_t count);
// Chooses among names with "|" between them.
bool edit_choice(ui *ui, box area, const char *choices, uint32_t *choice);

// Cut from the right of `row`.
bool visibility_button(ui *ui, box *row, uint32_t *visible);
// A row that turns pages, if there are several. Returns the first element of the page.
uint32_t page_turner(ui *ui, uint32_t *page, uint32_t count, uint32_t per_page);

// ---- list.c: adding, duplicating, moving and deleting the elements of any list ----

typedef struct list_edit {
    enum { LIST_KEEP, LIST_CHOOSE, LIST_TOGGLE, LIST_RENAME, LIST_ADD, LIST_DUPLICATE, LIST_MOVE, LIST_DELETE } action;
    uint32_t index;
    uint32_t to; // The neighbour's place that a moved element takes, or that of a duplicate.
} list_edit;

typedef struct list_row {
    const char *icon;
    char label[ENTRY_SIZE];
    char detail[32];  // Faint, on the right.
    const char *name; // Null if it can have none.
    bool can_hide;
    uint32_t visible;
} list_row;

typedef struct list_view {
    uint32_t count;
    uint32_t chosen;     // Past the end for none.
    uint32_t slot;       // Of the focus, which remembers the page.
    const char *add_tip; // Null for no such button.
    bool last_on_top;
    bool fixed_order;
    void (*describe)(workbench *bench, const void *context, uint32_t index, list_row *row);
    const void *context;
    char *new_name; // ENTRY_SIZE bytes for LIST_RENAME, if rows have names.
} list_view;

// A row of buttons, and rows to choose from. The caller carries out what the user asks for.
list_edit list_rows(workbench *bench, const list_view *view);
// Duplicates, moves or deletes in an array with room for one more. Returns whether it has changed.
bool list_apply(list_edit edit, void *elements, size_t stride, uint32_t *count);
// Keeps an index on its element through an edit. False if that was deleted.
bool list_follow(list_edit edit, uint32_t *index);
// The element to choose after an edit that has left `count`.
uint32_t list_chosen_after(list_edit edit, uint32_t count);

enum { THUMBNAIL_SIDE = 32 };

typedef struct swatch {
    tsz_image image;        // 0 shows the tint alone.
    const uint32_t *region; // x, y, width and height. Null, or a size of 0, reaches to the image's end.
    const float *tint;      // May be null.
} swatch;

// One of a palette's buttons. Returns whether it was clicked.
bool palette_button(workbench *bench, box area, const swatch *swatch, bool chosen, const char *tip);

typedef struct edited_list {
    const char *title;
    const char *struct_name;
    void *elements;
    size_t stride;
    uint32_t count;
    uint32_t capacity;
    uint32_t slot; // Of the focus, which remembers the element that is shown.
    bool movable;
    uint32_t least; // With 0, the first element of an empty list holds the defaults.
    list_edit edit; // What was done to the list, for whatever refers to its elements by index.
} edited_list;

// A section that shows the fields of one element at a time. Returns whether anything changed.
bool edit_list(workbench *bench, edited_list *list, bool open_at_first);

#endif
