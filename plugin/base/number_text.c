// Numbers as text, by the C library. The host's locale may have a decimal comma, so each call runs in the C locale.
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "base/text.h"

// Only the calling thread is affected, and only until leave_c_locale.
#ifdef _WIN32
typedef struct saved_locale {
    int mode;
    char name[256];
} saved_locale;

static saved_locale enter_c_locale(void)
{
    saved_locale saved = {_configthreadlocale(_ENABLE_PER_THREAD_LOCALE), ""};
    snprintf(saved.name, sizeof saved.name, "%s", setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, "C");
    return saved;
}

static void leave_c_locale(const saved_locale *saved)
{
    setlocale(LC_NUMERIC, saved->name);
    _configthreadlocale(saved->mode);
}
#else
typedef struct saved_locale {
    locale_t ours;
    locale_t hosts;
} saved_locale;

static saved_locale enter_c_locale(void)
{
    locale_t ours = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (saved_locale){ours, uselocale(ours)};
}

static void leave_c_locale(const saved_locale *saved)
{
    uselocale(saved->hosts);
    if (saved->ours) {
        freelocale(saved->ours);
    }
}
#endif

const char *text_to_double(const char *text, double *value)
{
    char *end;
    const saved_locale saved = enter_c_locale();
    const double result = strtod(text, &end);
    leave_c_locale(&saved);
    // strtod also takes leading spaces and hexadecimal numbers.
    if (end == text || end > text + strspn(text, "+-.0123456789eE") || !isfinite(result)) {
        return NULL;
    }
    *value = result;
    return end;
}

static const char *print_shortest(char text[NUMBER_TEXT_CAPACITY], double value, int fewest, int most, bool single)
{
    const saved_locale saved = enter_c_locale();
    for (int digits = fewest; digits <= most; digits++) {
        snprintf(text, NUMBER_TEXT_CAPACITY, "%.*g", digits, value);
        const double back = strtod(text, NULL);
        if (single ? (float)back == (float)value : back == value) {
            break;
        }
    }
    leave_c_locale(&saved);
    return text;
}

const char *text_from_double(char text[NUMBER_TEXT_CAPACITY], double value)
{
    return print_shortest(text, value, 15, 17, false);
}

const char *text_from_float(char text[NUMBER_TEXT_CAPACITY], float value)
{
    return print_shortest(text, value, 6, 9, true);
}
