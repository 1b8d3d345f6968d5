// Panels and widgets in immediate mode: each call handles the input and sketches the result.
// A widget that edits a value returns true in the step that changes it.
#ifndef VIEWER_UI_UI_H
#define VIEWER_UI_UI_H

#include "viewer/ui/input.h"
#include "viewer/ui/theme.h"

enum { ENTRY_SIZE = 256, MAX_SECTIONS = 64 };

typedef struct ui {
    sketch sketch;
    input *input;
    point size;
    box column; // Its top is where the next row goes.

    // A widget is known by the scope, its row's label and its place in the row.
    uint32_t scope;
    uint32_t next_id;
    uint32_t active;   // The widget that holds the mouse.
    uint32_t typing;   // The one that holds the keyboard.
    uint32_t expanded; // The colour whose picker is open.

    struct {
        uint32_t scope;
        bool open;
    } sections[MAX_SECTIONS];

    bool blocked;    // Widgets ignore the mouse, as under a dialog.
    bool over_panel; // The scene does not get the mouse.
    bool typing_seen;
    struct text_field *text_field;
    double drag_value;
    double drag_step;
    float hsv[3];
    char tip[2 * ENTRY_SIZE]; // A copy, since an undo may free the text before it is shown.
} ui;

typedef struct panel {
    float scroll;
    float content_height; // As of the step before.
    float top;
} panel;

void ui_begin(ui *ui, input *input, atlas *atlas, point size, float scale);
void ui_end(ui *ui);
void ui_free(ui *ui);

// A floating plate that hides the scene from the mouse.
void ui_plate(ui *ui, box area);
// A plate as high as its rows, which scrolls if they outgrow `room`.
void ui_panel_begin(ui *ui, panel *panel, box room);
// Rows that scroll within `area`, without a plate.
void ui_scroll_begin(ui *ui, panel *panel, box area);
// Ends either.
void ui_scroll_end(ui *ui, panel *panel);
// Scrolls just enough to show the `height` below `top`, which counts from the first row, in a view of `room`.
void ui_scroll_to(panel *panel, float top, float height, float room);

void ui_scope(ui *ui, const char *name, uint32_t number);
box ui_row(ui *ui, float height);
// Returns the room to the right of the label. `tip` may be null.
box ui_labelled_row(ui *ui, const char *label, const char *tip);
// Part `index` of a row that is split in `count`.
box ui_split(box row, uint32_t index, uint32_t count);
// A title that folds what follows, and a scope for it. Returns whether it is open.
bool ui_section(ui *ui, const char *title, bool open_at_first);
void ui_note(ui *ui, const char *text);
void ui_readout(ui *ui, const char *label, const char *text);

typedef struct touch {
    uint32_t id;
    bool hovered;
    bool pressed;
    bool held;
    bool clicked;
} touch;

touch ui_touch(ui *ui, box area, const char *tip);

typedef enum button_style { BUTTON_FLAT, BUTTON_PLAIN, BUTTON_CHOSEN, BUTTON_PRIMARY, BUTTON_DISABLED } button_style;

float ui_button_width(ui *ui, const char *text);
bool ui_button(ui *ui, box area, const char *text, button_style style, const char *tip);
bool ui_switch(ui *ui, box area, bool *on);
// Shows `text` between two arrows. Returns -1, 0 or 1.
int ui_stepper(ui *ui, box area, const char *text);
// A key as on a keyboard, cut from the left of `row`.
void ui_key_cap(ui *ui, box *row, const char *key);

// entry.c: a drag changes a number, and a click lets the user type one.
bool ui_number(ui *ui, box area, double *value, double minimum, double maximum, bool whole);
bool ui_text(ui *ui, box area, char text[ENTRY_SIZE]);
// A field that is there only from the step in which `start` is set until its text is accepted. It covers a label.
bool ui_rename(ui *ui, box area, char text[ENTRY_SIZE], bool start);
// A dialog's field: it always has the keyboard, changes `text` at once, and leaves Enter and Escape to the dialog.
bool ui_prompt(ui *ui, box area, char *text, size_t size);

// dialog.c: dims the window, and returns the inside of a plate in its middle, which shrinks to fit.
box ui_dialog(ui *ui, float width, float height);

typedef struct answer {
    const char *label;
    int key;
} answer;

enum { NO_ANSWER = -1 };

// Returns the number of the answer that is given. Enter gives the last.
int ui_question(ui *ui, const char *title, const char *message, const answer *answers, uint32_t count);

// color_picker.c: a swatch, which opens a picker in the rows below.
bool ui_color(ui *ui, box area, float rgba[4]);

#endif
