#include "bench/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include <tsuzura.h>

static const char usage[] =
    "Usage: tsuzura-bench [OPTION]... [FILE]\n"
    "Times tsuzura beside other ways of drawing the same picture, or times a scene or map FILE.\n"
    "The tables go to standard output, as Markdown, and progress to standard error.\n"
    "\n"
    "  --views MAP      a tile map of yours beside LÖVE, in seven views, in place of the built-in cases\n"
    "  --case PREFIX    only the cases whose names start so; may be repeated\n"
    "  --against NAME   only this rival, or \"none\"\n"
    "  --list           name the cases and their rivals, and run nothing\n"
    "  --json           print the speed-ups as JSON in place of the tables\n"
    "  --pictures DIR   keep each contender's picture in this folder\n"
    "  --page FILE      also put the tables between the markers of a page such as docs/performance.md\n"
    "  --quick          take few steps and measure no growth: a check, not a measurement\n"
    "  --steps N        time exactly N steps of each contender\n"
    "  --gles           GLES 3.0 in place of GL 3.3, except for other engines\n"
    "  --gpu            treat a software rasteriser as a GPU: wall clock, timer queries and no no-op driver\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0, also when a peer is missing or a target is missed; 1 when a contender fails or draws another\n"
    "picture; 2 for a bad command line.\n";

static const struct option flags[] = {
    {"case", required_argument, NULL, 'c'},  {"against", required_argument, NULL, 'a'},
    {"page", required_argument, NULL, 'P'},  {"pictures", required_argument, NULL, 'p'},
    {"list", no_argument, NULL, 'l'},        {"json", no_argument, NULL, 'j'},
    {"quick", no_argument, NULL, 'q'},       {"gles", no_argument, NULL, 'e'},
    {"gpu", no_argument, NULL, 'g'},         {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},     {"views", required_argument, NULL, 'V'},
    {"steps", required_argument, NULL, 's'}, {0},
};

static _Noreturn void refuse(const char *mistake)
{
    if (mistake) {
        fprintf(stderr, "tsuzura-bench: %s\n", mistake);
    }
    fputs("Try tsuzura-bench --help.\n", stderr);
    exit(EXIT_BAD_COMMAND_LINE);
}

static uint32_t read_steps(const char *text)
{
    const long most = 1000000;
    char *end = NULL;
    long steps = strtol(text, &end, 10);
    if (*end || steps < 1 || steps > most) {
        refuse("--steps needs a whole number from 1 to 1000000");
    }
    return (uint32_t)steps;
}

static void set_scene(bench_options *options, const char *path)
{
    if (options->scene) {
        refuse("one file at a time");
    }
    options->scene = path;
}

static void read_flag(bench_options *options, int flag)
{
    switch (flag) {
    case 'c':
        if (options->prefix_count == MAX_PREFIXES) {
            refuse("too many --case options");
        }
        options->prefixes[options->prefix_count++] = optarg;
        break;
    case 'a':
        options->against = optarg;
        break;
    case 'V':
        set_scene(options, optarg);
        options->views = true;
        break;
    case 's':
        options->steps = read_steps(optarg);
        break;
    case 'P':
        options->page = optarg;
        break;
    case 'p':
        options->pictures = optarg;
        break;
    case 'l':
        options->list = true;
        break;
    case 'j':
        options->json = true;
        break;
    case 'q':
        options->quick = true;
        break;
    case 'e':
        options->gles = true;
        break;
    case 'g':
        options->gpu = true;
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    case 'v':
        printf("tsuzura-bench %d.%d.%d\n", TSZ_VERSION_MAJOR, TSZ_VERSION_MINOR, TSZ_VERSION_PATCH);
        exit(EXIT_SUCCESS);
    default:
        refuse(NULL); // getopt has named it.
    }
}

void options_read(bench_options *options, int count, char **words)
{
    *options = (bench_options){0};
    int flag;
    while ((flag = getopt_long(count, words, "h", flags, NULL)) != -1) {
        read_flag(options, flag);
    }
    for (int i = optind; i < count; i++) {
        set_scene(options, words[i]);
    }
    if (options->scene && !options->views && options->prefix_count > 0) {
        refuse("give a file or --case, not both");
    }
}
