// The mouse and the keyboard, one step at a time. A slow frame may gather a whole drag, so events wait in a queue
// and the interface runs once for each press and release.
#ifndef VIEWER_UI_INPUT_H
#define VIEWER_UI_INPUT_H

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "viewer/ui/sketch.h"

enum { BUTTON_LEFT = 1, BUTTON_RIGHT = 2, BUTTON_MIDDLE = 4 };

typedef enum event_type {
    EVENT_MOVE,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_WHEEL,
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_CHARACTER,
} event_type;

typedef struct event {
    event_type type;
    int code;      // A button, a GLFW key or a code point.
    int symbol;    // The key as the user's layout labels it.
    int modifiers; // GLFW's.
    point at;      // The pointer, or the wheel's turn.
    double time;
} event;

typedef struct input {
    // What happened in this step.
    point motion;
    int pressed;
    int released;
    bool double_click;
    float wheel;
    int key; // A symbol, or 0. Whoever acts on it clears it.
    uint32_t character;

    // How things stand.
    point pointer;
    point press_point;
    double press_time;
    int buttons;
    bool dragged; // The pointer has left the place of the last press.
    int modifiers;
    bool held[GLFW_KEY_LAST + 1];  // By place on the keyboard.
    bool spent[GLFW_KEY_LAST + 1]; // Down as part of a shortcut, and so not held, even if Ctrl is let go first.

    event *queue;
    size_t queue_start, queue_end, queue_capacity;
} input;

void input_push(input *input, event event);
// Moves are merged unless `every_move` is set. With no event waiting, it makes a step in which nothing happens.
void input_step(input *input, bool every_move);
bool input_is_waiting(const input *input);
// Whether a key without Ctrl or Alt was typed in this step; if so, nobody else sees it.
bool input_take_key(input *input, int key);
// Counts the keys that are down as used up, so that the one which closes a dialog does not go on to move the camera.
void input_spend_keys(input *input);
bool input_is_enter(const input *input);
void input_free(input *input);

#endif
