#include "viewer/ui/input.h"

#include <math.h>
#include <stdlib.h>

#include "viewer/support.h"

static const double double_click_seconds = 0.4;
static const float click_slack = 3;

void input_push(input *input, event event)
{
    if (!input_is_waiting(input)) {
        input->queue_start = input->queue_end = 0;
    }
    input->queue = grow(input->queue, &input->queue_capacity, input->queue_end + 1, sizeof event);
    input->queue[input->queue_end++] = event;
}

bool input_is_waiting(const input *input)
{
    return input->queue_start < input->queue_end;
}

static void move(input *input, point to)
{
    input->motion.x += to.x - input->pointer.x;
    input->motion.y += to.y - input->pointer.y;
    input->pointer = to;
    input->dragged |= hypotf(to.x - input->press_point.x, to.y - input->press_point.y) > click_slack;
}

static void press(input *input, const event *event)
{
    input->double_click =
        event->code == BUTTON_LEFT && !input->dragged && event->time - input->press_time < double_click_seconds;
    input->press_time = input->double_click ? -INFINITY : event->time;
    input->press_point = input->pointer;
    input->dragged = false;
    input->pressed = event->code;
    input->buttons |= event->code;
}

// X11 reports the modifiers as they were before a key event, so that Shift's own press lacks Shift.
static int held_modifiers(const input *input)
{
    const bool *held = input->held;
    bool control = held[GLFW_KEY_LEFT_CONTROL] || held[GLFW_KEY_RIGHT_CONTROL];
    return (held[GLFW_KEY_LEFT_SHIFT] || held[GLFW_KEY_RIGHT_SHIFT] ? GLFW_MOD_SHIFT : 0) |
           (held[GLFW_KEY_LEFT_ALT] ? GLFW_MOD_ALT : 0) | (control ? GLFW_MOD_CONTROL : 0);
}

static void follow_key(input *input, const event *event)
{
    bool down = event->type == EVENT_KEY_DOWN;
    bool shortcut = event->code < GLFW_KEY_LEFT_SHIFT && (event->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT));
    input->spent[event->code] = down && (shortcut || input->spent[event->code]);
    input->held[event->code] = down && !input->spent[event->code];
}

static void apply(input *input, const event *event)
{
    switch (event->type) {
    case EVENT_MOVE:
        move(input, event->at);
        break;
    case EVENT_PRESS:
        input->modifiers = event->modifiers;
        press(input, event);
        break;
    case EVENT_RELEASE:
        input->released = event->code;
        input->buttons &= ~event->code;
        break;
    case EVENT_WHEEL:
        input->wheel = event->at.y;
        break;
    case EVENT_KEY_DOWN:
    case EVENT_KEY_UP:
        follow_key(input, event);
        input->key = event->type == EVENT_KEY_DOWN ? event->symbol : 0;
        input->modifiers = event->code >= GLFW_KEY_LEFT_SHIFT ? held_modifiers(input) : event->modifiers;
        break;
    case EVENT_CHARACTER:
        input->character = (uint32_t)event->code;
        break;
    }
}

void input_step(input *input, bool every_move)
{
    input->motion = (point){0};
    input->pressed = input->released = input->key = 0;
    input->double_click = false;
    input->wheel = 0;
    input->character = 0;
    while (input_is_waiting(input)) {
        const event *event = &input->queue[input->queue_start++];
        apply(input, event);
        if (every_move || event->type != EVENT_MOVE || !input_is_waiting(input) || event[1].type != EVENT_MOVE) {
            break;
        }
    }
}

bool input_take_key(input *input, int key)
{
    bool typed = input->key == key && !(input->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT));
    if (typed) {
        input->key = 0;
    }
    return typed;
}

void input_spend_keys(input *input)
{
    input->key = 0;
    for (int key = 0; key < GLFW_KEY_LEFT_SHIFT; key++) {
        input->spent[key] |= input->held[key];
        input->held[key] = false;
    }
}

bool input_is_enter(const input *input)
{
    return input->key == GLFW_KEY_ENTER || input->key == GLFW_KEY_KP_ENTER;
}

void input_free(input *input)
{
    free(input->queue);
}
