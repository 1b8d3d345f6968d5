// All that the window shows and remembers, apart from GL.
#ifndef VIEWER_WORKBENCH_WORKBENCH_H
#define VIEWER_WORKBENCH_WORKBENCH_H

#include "viewer/tools/focus.h"
#include "viewer/tour/tour.h"
#include "viewer/ui/ui.h"
#include "viewer/workbench/camera_control.h"
#include "viewer/workbench/document.h"

// Something that leaves the document, and so may need the user's word first.
typedef struct pending_action {
    enum { STAY, QUIT, NEW_SCENE, OPEN_FILE, OPEN_STOP, REVERT } type;
    char path[PATH_SIZE];
    const tour_stop *stop;
} pending_action;

enum { ITEMS_PER_PAGE = 7 };

// A scene of a dialog's own, which the window draws into parts of it.
typedef struct inset {
    tsz_scene *scene; // Or null.
    unsigned scene_number;
    tsz_view views[2];
    size_t marks_below; // Of the interface's sketch.
} inset;

typedef enum menu_type { MENU_NONE, MENU_FILE, MENU_ADD, MENU_TYPES } menu_type;

typedef struct menu {
    menu_type type;
    int row;
    box buttons[MENU_TYPES]; // Each drops from its own.
} menu;

typedef struct frame_stats {
    double frame_seconds; // Both times are smoothed.
    double draw_seconds;
    tsz_renderer_stats renderer;
} frame_stats;

typedef struct workbench {
    document document;
    tsz_scene *scene;      // The document's.
    unsigned scene_number; // Changes with the scene.
    show show;
    char problem[MESSAGE_SIZE]; // A file's error, shown until a load succeeds.
    char draw_problem[MESSAGE_SIZE];
    char notice[MESSAGE_SIZE];
    double notice_end;
    double next_poll;

    double now; // The wall clock.
    double time;
    double timeline_start;

    camera_control camera_control;
    tsz_camera file_camera;
    viewport viewport;
    point size;
    float scale;

    tsz_item selected;
    tsz_item hovered;
    focus focus;
    snapping snapping;
    struct tile_dialog *tile_dialog; // Null while it is closed.
    inset inset;
    enum { MOUSE_FREE, MOUSE_ON_PANEL, MOUSE_ON_TOOL, MOUSE_ON_CAMERA } mouse;

    input input;
    atlas *atlas;
    ui ui;
    sketch overlay;
    panel inspector;
    panel key_list;
    float top_bar_width; // As of the step before, as is the next.
    float hint_width;
    uint32_t item_page;
    frame_stats stats;

    pending_action pending_action; // While it is set, a dialog asks about the edits.
    pending_action after_save;     // What waits for the browser to name the scene.
    char dropped[PATH_SIZE];       // While it is set, a dialog asks whether to open this file or to add it.
    struct browser *browser;       // Null unless it is open, as is the next.
    struct picker *picker;
    struct {
        uint32_t widget;
        tsz_handle handle;
    } picked; // From the picker, for one step.
    menu menu;
    bool renames;        // The selected item's row is to take the keyboard.
    bool gesture_edited; // Since the last step of the history.
    bool paused;
    bool panels_hidden;
    bool overlays_shown;
    bool keys_shown;
    bool finished;
    bool busy; // The next frame would differ from the last, even with the clock paused.
} workbench;

// ---- workbench.c: what the window calls ----

// Opens `stop`, or `path` if that is null. Says what is wrong on standard error, and returns null.
workbench *workbench_create(const char *path, const tour_stop *stop, double time);
void workbench_destroy(workbench *bench);
// Reloads what changed on disk. Call it several times a second, with or without frames.
void workbench_watch(workbench *bench, double now);
// Takes the waiting input, moves the clock on, and leaves the scene, the viewport and both sketches ready to draw.
void workbench_advance(workbench *bench, double now, point size, float scale);

// What the dialog that is open asks, or null.
const char *workbench_question(const workbench *bench);

// ---- session.c: opening, editing and leaving ----

bool session_open(workbench *bench, const char *path, const tour_stop *stop);
// Goes at once if nothing is unsaved, and otherwise asks.
void session_request(workbench *bench, const pending_action *pending_action);
void session_request_file(workbench *bench, const char *path);
void session_new(workbench *bench);
void session_browse(workbench *bench);
void session_quit(workbench *bench);
// Opens a dropped scene, and asks about a map or a drawing. A design goes to the selected shape, an image to tiles.
void session_drop(workbench *bench, const char *path);
// Goes where the dialog was asking about.
void session_run_pending(workbench *bench);
// Takes the status of an edit: notes a success, and shows why a failure failed.
bool session_edit(workbench *bench, tsz_status status);
// Ends a gesture: its edits become one step to undo.
void session_commit(workbench *bench);
void session_step_history(workbench *bench, int steps);
void session_refresh(workbench *bench);
// Follows the document to a scene that has replaced the last, with nothing selected.
void session_adopt_scene(workbench *bench);
// False also if it has to ask for a name first.
bool session_save(workbench *bench);
void session_save_as(workbench *bench);
void session_select(workbench *bench, tsz_item item);
void session_notify(workbench *bench, const char *format, ...) PRINTF_LIKE(2);

// ---- The parts of the interface ----

// commands.c
void commands_handle_key(workbench *bench);
// Frames one item, or for 0 all that are visible. False if none has bounds.
bool frame_items(workbench *bench, tsz_item only);
void command_frame(workbench *bench);
void command_switch_camera(workbench *bench);
void command_toggle_walk(workbench *bench);
void command_keep_view(workbench *bench);
// pointer.c: selects, and gives the mouse to a tool or the camera.
void pointer_step(workbench *bench);
// bars.c
void bars_step(workbench *bench);
// inspector.c
void inspector_step(workbench *bench);
// dialogs.c
void messages_step(workbench *bench);
void key_list_step(workbench *bench);
void unsaved_dialog_step(workbench *bench);
void drop_dialog_step(workbench *bench);
// menus.c
void menu_open(workbench *bench, menu_type type);
void menu_button(workbench *bench, box area, const char *text, menu_type type, const char *tip);
void menu_step(workbench *bench);
void welcome_step(workbench *bench);

// The part of the window that no bar or panel covers.
box free_room(const workbench *bench);

#endif
