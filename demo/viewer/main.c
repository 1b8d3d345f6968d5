// tsuzura-view: shows a file in a window, or writes its picture or its contents without one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "viewer/inspect.h"
#include "viewer/queries.h"
#include "viewer/screenshot.h"
#include "viewer/system.h"
#include "viewer/window.h"

static bool run_without_window(const options *options, const tour_stop *stop)
{
    char tour_path[PATH_SIZE];
    if (stop) {
        tour_scene_path(stop, tour_path);
    }
    tsz_scene *scene;
    if (options_create_scene(&scene) != TSZ_OK) {
        return complain("out of memory");
    }
    show show = {.stop = stop};
    tsz_load_options load_options = options_for_load();
    load_options.flags |= options->mark_missing ? TSZ_LOAD_MARK_MISSING_ART : 0;
    bool good = tsz_scene_load(scene, stop ? tour_path : options->file, &load_options, NULL) == TSZ_OK ||
                complain("%s", tsz_scene_get_error(scene));
    if (good) {
        report_warnings(scene);
    }
    if (good && options->inspect) {
        tsz_camera camera = camera_of(scene);
        show_play(&show, scene, &camera, options->time);
        good = inspect(scene, options);
    }
    good = good && (!options->screenshot || screenshot(scene, &show, options));
    tsz_scene_destroy(scene);
    return good;
}

static bool photograph_tour(options options, const tour_stop *stop)
{
    char folder[PATH_SIZE / 2];
    if (access(".", W_OK) != 0 || !getcwd(folder, sizeof folder)) {
        const char *temporary = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s", temporary && *temporary ? temporary : "/tmp");
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/tsuzura-tour.png", folder);
    options.screenshot = path;
    return run_without_window(&options, stop) && printf("There is no display, so the picture is in %s\n", path) > 0;
}

static int run(const options *options)
{
    if (options->help) {
        options_print_help();
        return EXIT_SUCCESS;
    }
    if (options->version) {
        uint32_t version = tsz_version();
        printf("tsuzura-view %u.%u.%u\n", version / 10000, version / 100 % 100, version % 100);
        return EXIT_SUCCESS;
    }
    const tour_stop *stop = options->file ? NULL : tour_find(options->tour);
    if (!options->file && !stop) {
        complain("the tour has no scene \"%s\"", options->tour);
        return EXIT_BAD_COMMAND_LINE;
    }
    if (options->inspect || options->screenshot) {
        return run_without_window(options, stop) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    window_result result = window_run(options, stop);
    if (result == WINDOW_NO_DISPLAY && stop) {
        return photograph_tour(*options, stop) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (result == WINDOW_NO_DISPLAY) {
        complain("cannot open a display to show %s; --screenshot OUT.png and --inspect need none", options->file);
    }
    return result == WINDOW_CLOSED ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        system_tidy_path(arguments[i]);
    }
    options options;
    int status = options_parse(&options, count, arguments) ? run(&options) : EXIT_BAD_COMMAND_LINE;
    if (status == EXIT_BAD_COMMAND_LINE) {
        fputs("tsuzura-view --help lists the flags.\n", stderr);
    }
    options_free(&options);
    return status;
}
