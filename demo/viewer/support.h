// Memory, messages and small sums for all of the viewer. Running out of memory ends the program with a message.
#ifndef VIEWER_SUPPORT_H
#define VIEWER_SUPPORT_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PI 3.14159265358979323846

#ifdef __MINGW32__
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

enum { EXIT_BAD_COMMAND_LINE = 2, MESSAGE_SIZE = 1024, PATH_SIZE = 4096 };

// Zeroed, and never null.
void *allocate(size_t count, size_t size);
// Returns `items`, moved if need be so that `count` of them fit.
void *grow(void *items, size_t *capacity, size_t count, size_t size);
char *copy_text(const char *text);

// Reads one UTF-8 character, and a control character as a space. A broken one reads as some other character, and never
// runs past the text's end.
uint32_t next_code_point(const char **text);

// The bytes of the control character that starts a UTF-8 text, or 0. A terminal or a title bar would act on one.
size_t control_length(const char *text);
// Turns each that is not in `kept` into "?".
void replace_controls(char *text, const char *kept);

// Prints a line on standard error after the program's name. Returns false, for the caller to pass on.
bool complain(const char *format, ...) PRINTF_LIKE(1);

// The part of a path after its last slash.
const char *file_name(const char *path);

static inline double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

// The remainder, from 0 up to `period` also for a negative value.
static inline double wrap(double value, double period)
{
    double rest = fmod(value, period);
    return rest < 0 ? fmod(rest + period, period) : rest;
}

#endif
