// The command line.
#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include <tsuzura.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

typedef struct options {
    const char *file;       // Null for the tour.
    const char *tour;       // The tour's first scene, or null.
    const char *screenshot; // Or null.
    int width;
    int height;
    bool has_size;
    double time;
    int frames; // 0 for a single picture, whose name gets no number.
    double frames_per_second;
    double (*places)[2]; // Each --at.
    size_t place_count;
    bool gles;
    bool inspect;
    bool mark_missing;
    bool help;
    bool version;
} options;

// Says what is wrong on standard error. Free the options either way.
bool options_parse(options *options, int count, char **arguments);
void options_free(options *options);
void options_print_help(void);

// The library's defaults, with --encoding, --root and --memory-limit applied.
tsz_load_options options_for_load(void);
tsz_status options_create_scene(tsz_scene **scene);
tsz_renderer_desc options_for_renderer(void);

#endif
