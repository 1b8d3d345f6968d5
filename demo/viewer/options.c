#include "viewer/options.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"

enum { MAX_SIDE = 1000000, MAX_FRAMES = 100000, MAX_MEBIBYTES = 1 << 30, DEFAULT_FRAMES_PER_SECOND = 30 };

// These flags hold for the whole run, in which the workbench makes many scenes and renderers.
static tsz_load_options load_options = {.struct_size = sizeof load_options, .flags = TSZ_LOAD_SHADERS};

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

static bool take_root(options *options, const char *value)
{
    (void)options;
    load_options.root = value;
    return *value != '\0';
}

static bool take_memory_limit(options *options, const char *value)
{
    (void)options;
    int mebibytes;
    bool valid = at_end(read_count(value, MAX_MEBIBYTES, &mebibytes));
    load_options.memory_limit = (uint64_t)mebibytes << 20;
    return valid;
}

// The library has the list of names, so it is asked with an empty scene file.
static bool take_encoding(options *options, const char *value)
{
    (void)options;
    load_options.encoding = value;
    const tsz_load_options trial = {.struct_size = sizeof trial, .data = "{}", .size = 2, .encoding = value};
    tsz_scene *scene = NULL;
    bool known =
        tsz_scene_create(NULL, &scene) != TSZ_OK || tsz_scene_load(scene, "", &trial, NULL) != TSZ_BAD_ARGUMENT;
    tsz_scene_destroy(scene);
    return known;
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
    {"--tour", "SCENE", "start the tour at tactics, beams, shapes, terrain, combined or night", take_tour,
     "a scene's name", 0},
    {"--encoding", "NAME", "the encoding of text spreadsheets that are not in UTF-8, such as cp932", take_encoding,
     "utf-8, utf-16le, utf-16be, cp932, cp936, cp949, cp950, cp1250 to cp1258 or macintosh", 0},
    {"--root", "FOLDER", "read no file outside this folder, and any spreadsheet in it", take_root, "a folder", 0},
    {"--mark-missing", "", "draw markers for missing art, as the window does, and do not refuse the map", NULL, NULL,
     offsetof(options, mark_missing)},
    {"--memory-limit", "MB", "the most that the scene, the renderer and GL may each take (512 for a load)",
     take_memory_limit, "a whole number of megabytes above 0", 0},
    {"--help", "", "print this text", NULL, NULL, offsetof(options, help)},
    {"--version", "", "print the version", NULL, NULL, offsetof(options, version)},
};

// getopt_long gives a flag's index plus this, apart from the characters that it gives otherwise.
enum { FIRST_FLAG = 256, NOT_A_FLAG = 1 };

static bool take_flag(options *options, const flag *flag, const char *value, bool value_is_next_argument)
{
    if (!flag->take) {
        *(bool *)((char *)options + flag->switch_offset) = true;
        return true;
    }
    if (!value || (value_is_next_argument && strncmp(value, "--", 2) == 0)) {
        return complain("%s needs %s", flag->name, flag->expected);
    }
    return flag->take(options, value) || complain("%s needs %s, not \"%s\"", flag->name, flag->expected, value);
}

static bool take_file(options *options, const char *file)
{
    if (options->file) {
        return complain("one file at a time: got \"%s\" and \"%s\"", options->file, file);
    }
    options->file = file;
    return true;
}

// `argument` is the last one that getopt_long has passed.
static bool take_option(options *options, int code, const char *argument)
{
    switch (code) {
    case NOT_A_FLAG:
        return take_file(options, optarg);
    case 'h':
        options->help = true;
        return true;
    case ':':
        return take_flag(options, &flags[optopt - FIRST_FLAG], NULL, false);
    case '?':
        if (optopt >= FIRST_FLAG) {
            return complain("%s takes no value", flags[optopt - FIRST_FLAG].name);
        }
        return optopt ? complain("unknown flag -%c", optopt)
                      : complain("unknown flag %.*s", (int)strcspn(argument, "="), argument);
    default:
        return take_flag(options, &flags[code - FIRST_FLAG], optarg, optarg == argument);
    }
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
    struct option long_options[COUNT_OF(flags) + 1] = {{0}};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        long_options[i] = (struct option){flags[i].name + strlen("--"), flags[i].take ? required_argument : no_argument,
                                          NULL, FIRST_FLAG + (int)i};
    }
    for (int code; (code = getopt_long(count, arguments, "-:h", long_options, NULL)) != -1;) {
        if (!take_option(options, code, arguments[optind - 1])) {
            return false;
        }
    }
    for (int i = optind; i < count; i++) {
        if (!take_file(options, arguments[i])) {
            return false;
        }
    }
    bool agree = options->help || options->version || flags_agree(options);
    if (options->frames_per_second == 0) {
        options->frames_per_second = DEFAULT_FRAMES_PER_SECOND;
    }
    return agree;
}

tsz_load_options options_for_load(void)
{
    return load_options;
}

tsz_status options_create_scene(tsz_scene **scene)
{
    const tsz_scene_desc desc = {.struct_size = sizeof desc, .memory_limit = load_options.memory_limit};
    return tsz_scene_create(&desc, scene);
}

tsz_renderer_desc options_for_renderer(void)
{
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    desc.memory_limit = desc.gpu_memory_limit = load_options.memory_limit;
    return desc;
}

void options_free(options *options)
{
    free(options->places);
}

void options_print_help(void)
{
    puts("usage: tsuzura-view [FILE] [flags]\n\n"
         "Opens a scene file, a Tiled map or world, an LDtk project, an RPG Maker map, a spreadsheet or an SVG file.\n"
         "A file that does not exist yet starts an empty scene. With no file it opens a tour.\n"
         "In the window, H lists the keys. A flag's value may follow a space or \"=\".\n");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        char usage[32];
        snprintf(usage, sizeof usage, "%s %s", flags[i].name, flags[i].value);
        printf("  %-22s%s\n", usage, flags[i].help);
    }
    puts("\nExits with 0 on success, 1 on a bad file or no GL, and 2 on a bad command line.");
}
