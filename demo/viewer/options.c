#include "viewer/options.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"

enum { MAX_SIDE = 1000000, MAX_FRAMES = 100000, DEFAULT_FRAMES_PER_SECOND = 30 };

// Each reader returns what follows its number, or null.
static const char *read_number(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end != text && isfinite(*number) ? end : NULL;
}

static const char *read_count(const char *text, long maximum, int *count)
{
    char *end;
    long value = strtol(text, &end, 10);
    *count = (int)value;
    return isdigit((unsigned char)*text) && value >= 1 && value <= maximum ? end : NULL;
}

static bool at_end(const char *rest)
{
    return rest && !*rest;
}

static bool take_screenshot(options *options, const char *value)
{
    options->screenshot = value;
    return *value != '\0';
}

static bool take_tour(options *options, const char *value)
{
    options->tour = value;
    return *value != '\0';
}

static bool take_size(options *options, const char *value)
{
    const char *rest = read_count(value, MAX_SIDE, &options->width);
    options->has_size = true;
    return rest && (*rest == 'x' || *rest == 'X') && at_end(read_count(rest + 1, MAX_SIDE, &options->height));
}

static bool take_time(options *options, const char *value)
{
    return at_end(read_number(value, &options->time));
}

static bool take_frames(options *options, const char *value)
{
    return at_end(read_count(value, MAX_FRAMES, &options->frames));
}

static bool take_rate(options *options, const char *value)
{
    return at_end(read_number(value, &options->frames_per_second)) && options->frames_per_second > 0;
}

static bool take_place(options *options, const char *value)
{
    double *place = options->places[options->place_count++];
    const char *rest = read_number(value, &place[0]);
    return rest && *rest == ',' && at_end(read_number(rest + 1, &place[1]));
}

typedef struct flag {
    const char *name;
    const char *value; // How the help writes its value; "" for a switch.
    const char *help;
    bool (*take)(options *options, const char *value);
    const char *expected;
    size_t switch_offset;
} flag;

static const flag flags[] = {
    {"--screenshot", "OUT.png", "write one finished frame; needs no display", take_screenshot, "a file name", 0},
    {"--size", "WxH", "the size of the picture or the window (1280x720)", take_size,
     "a size such as 1280x720, from 1 to 1000000 on a side", 0},
    {"--time", "SECONDS", "the clock (0)", take_time, "a number of seconds", 0},
    {"--frames", "N", "with --screenshot: write OUT-0000.png, OUT-0001.png and so on", take_frames,
     "a whole number from 1 to 100000", 0},
    {"--fps", "RATE", "with --frames: frames a second (30)", take_rate, "a number above 0", 0},
    {"--gles", "", "use OpenGL ES 3.0 in place of OpenGL 3.3", NULL, NULL, offsetof(options, gles)},
    {"--inspect", "", "print what was loaded as JSON; needs no GL", NULL, NULL, offsetof(options, inspect)},
    {"--at", "X,Z", "with --inspect, any number of times: a terrain's height there", take_place,
     "two numbers such as 12.5,-40", 0},
    {"--tour", "SCENE", "start the tour at tactics, beams, shapes, terrain or combined", take_tour, "a scene's name",
     0},
    {"--help", "", "print this text", NULL, NULL, offsetof(options, help)},
    {"--version", "", "print the version", NULL, NULL, offsetof(options, version)},
};

static const flag *find_flag(const char *argument, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (strlen(flags[i].name) == length && strncmp(flags[i].name, argument, length) == 0) {
            return &flags[i];
        }
    }
    return NULL;
}

// Reads the flag at `*index`, and steps over its value if that is an argument of its own.
static bool take_flag(options *options, int count, char **arguments, int *index)
{
    const char *argument = strcmp(arguments[*index], "-h") == 0 ? "--help" : arguments[*index];
    size_t length = strcspn(argument, "=");
    const char *value = argument[length] ? argument + length + 1 : NULL;
    const flag *flag = find_flag(argument, length);
    if (!flag) {
        return complain("unknown flag %.*s", (int)length, argument);
    }
    if (!flag->take) {
        *(bool *)((char *)options + flag->switch_offset) = true;
        return !value || complain("%s takes no value", flag->name);
    }
    if (!value && *index + 1 < count && strncmp(arguments[*index + 1], "--", 2) != 0) {
        value = arguments[++*index];
    }
    if (!value) {
        return complain("%s needs %s", flag->name, flag->expected);
    }
    return flag->take(options, value) || complain("%s needs %s, not \"%s\"", flag->name, flag->expected, value);
}

static bool flags_agree(const options *options)
{
    const struct {
        bool broken;
        const char *rule;
    } rules[] = {
        {options->place_count && !options->inspect, "--at needs --inspect"},
        {options->frames && !options->screenshot, "--frames needs --screenshot"},
        {options->frames_per_second > 0 && !options->frames, "--fps needs --frames"},
        {options->inspect && !options->file && !options->tour, "--inspect needs a file"},
        {options->file && options->tour, "give a file or --tour, not both"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].broken) {
            return complain("%s", rules[i].rule);
        }
    }
    return true;
}

bool options_parse(options *options, int count, char **arguments)
{
    *options = (struct options){.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    options->places = allocate((size_t)count, sizeof *options->places);
    bool only_files = false;
    for (int i = 1; i < count; i++) {
        if (!only_files && strcmp(arguments[i], "--") == 0) {
            only_files = true;
        } else if (!only_files && arguments[i][0] == '-') {
            if (!take_flag(options, count, arguments, &i)) {
                return false;
            }
        } else if (options->file) {
            return complain("one file at a time: got \"%s\" and \"%s\"", options->file, arguments[i]);
        } else {
            options->file = arguments[i];
        }
    }
    bool agree = options->help || options->version || flags_agree(options);
    if (options->frames_per_second == 0) {
        options->frames_per_second = DEFAULT_FRAMES_PER_SECOND;
    }
    return agree;
}

void options_free(options *options)
{
    free(options->places);
}

void options_print_help(void)
{
    puts("usage: tsuzura-view [FILE] [flags]\n\n"
         "Opens a scene file, a Tiled map, an RPG Maker map or a CSV file. With no file it opens a tour.\n"
         "In the window, H lists the keys. A flag's value may follow a space or \"=\".\n");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        char usage[32];
        snprintf(usage, sizeof usage, "%s %s", flags[i].name, flags[i].value);
        printf("  %-22s%s\n", usage, flags[i].help);
    }
    puts("\nExits with 0 on success, 1 on a bad file or no GL, and 2 on a bad command line.");
}
