#include "viewer/events.h"

#include <ctype.h>
#include <stdlib.h>

#include "viewer/system.h"

float display_scale(GLFWwindow *window)
{
    float scale = 1;
    glfwGetWindowContentScale(window, &scale, NULL);
    return (float)clamp(roundf(scale * 4) / 4, 1, 8);
}

static workbench *bench_of(GLFWwindow *window)
{
    return glfwGetWindowUserPointer(window);
}

static void push(GLFWwindow *window, event event)
{
    event.time = glfwGetTime();
    input_push(&bench_of(window)->input, event);
}

// Window coordinates are pixels on X11 and Windows, but not on Wayland and macOS.
static void on_move(GLFWwindow *window, double x, double y)
{
    int width, pixels;
    glfwGetWindowSize(window, &width, NULL);
    glfwGetFramebufferSize(window, &pixels, NULL);
    double factor = (width > 0 ? (double)pixels / width : 1) / display_scale(window);
    push(window, (event){.type = EVENT_MOVE, .at = {(float)(x * factor), (float)(y * factor)}});
}

// A window that opens under a still pointer hears of no move.
static void on_enter(GLFWwindow *window, int entered)
{
    if (entered && !bench_of(window)->input.buttons && !input_is_waiting(&bench_of(window)->input)) {
        double x, y;
        glfwGetCursorPos(window, &x, &y);
        on_move(window, x, y);
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        event_type type = action == GLFW_PRESS ? EVENT_PRESS : EVENT_RELEASE;
        push(window, (event){.type = type, .code = 1 << button, .modifiers = modifiers});
    }
}

static void on_wheel(GLFWwindow *window, double x, double y)
{
    push(window, (event){.type = EVENT_WHEEL, .at = {(float)x, (float)y}});
}

// GLFW names keys by their place on a US keyboard, but Ctrl+Z belongs to the key that says Z.
static int symbol_of(int key)
{
    const char *name = glfwGetKeyName(key, 0);
    return name && isalpha((unsigned char)name[0]) && !name[1] ? toupper((unsigned char)name[0]) : key;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    // A held Escape would open and cancel the question about unsaved edits without end.
    if (key != GLFW_KEY_UNKNOWN && (action != GLFW_REPEAT || key != GLFW_KEY_ESCAPE)) {
        event_type type = action == GLFW_RELEASE ? EVENT_KEY_UP : EVENT_KEY_DOWN;
        push(window, (event){.type = type, .code = key, .symbol = symbol_of(key), .modifiers = modifiers});
    }
}

static void on_character(GLFWwindow *window, unsigned code_point)
{
    push(window, (event){.type = EVENT_CHARACTER, .code = (int)code_point});
}

static void on_drop(GLFWwindow *window, int count, const char **paths)
{
    if (count > 0) {
        char *path = copy_text(paths[0]);
        system_tidy_path(path);
        session_drop(bench_of(window), path);
        free(path);
    }
}

static void on_refresh(GLFWwindow *window)
{
    bench_of(window)->busy = true;
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)width;
    (void)height;
    on_refresh(window);
}

void events_connect(GLFWwindow *window, workbench *bench)
{
    glfwSetWindowUserPointer(window, bench);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
    on_enter(window, GLFW_TRUE);
}
