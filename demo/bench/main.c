// tsuzura-bench: chooses the cases, runs them and prints the report. Started again by itself, it is one contender.
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "bench/files.h"
#include "bench/measure.h"
#include "bench/page.h"
#include "bench/process.h"
#include "bench/report.h"
#include "bench/scene_case.h"
#include "bench/serve.h"
#include "bench/tiles/views.h"

enum { MAX_CASES = 128 };

typedef struct case_list {
    const bench_case *cases[MAX_CASES];
    int count;
} case_list;

static void add_table(case_list *list, const bench_case *table)
{
    for (; table->name && list->count < MAX_CASES; table++) {
        list->cases[list->count++] = table;
    }
}

static case_list all_cases(const char *scene, bool views)
{
    case_list list = {0};
    if (scene) {
        add_table(&list, views ? views_of_file(scene) : scene_case_table(scene));
        return list;
    }
    add_table(&list, views_of_own_maps());
    for (const bench_case *const *table = bench_tables; *table; table++) {
        add_table(&list, *table);
    }
    return list;
}

static const bench_contender *find_contender(const bench_case *benchmark, const char *name)
{
    for (int i = 0; i < BENCH_MAX_RIVALS && benchmark->rivals[i].contender; i++) {
        if (strcmp(benchmark->rivals[i].contender->name, name) == 0) {
            return benchmark->rivals[i].contender;
        }
    }
    if (benchmark->prepare && strcmp(benchmark->prepare->name, name) == 0) {
        return benchmark->prepare;
    }
    return strcmp(benchmark->ours->name, name) == 0 ? benchmark->ours : NULL;
}

static bool be_contender(const char *name)
{
    case_list list = all_cases(getenv(VARIABLE_SCENE), getenv(VARIABLE_VIEWS));
    const char *scale = getenv(VARIABLE_SCALE);
    for (int i = 0; i < list.count; i++) {
        const bench_contender *contender = find_contender(list.cases[i], name);
        if (contender && scale && strcmp(list.cases[i]->name, peer_case()) == 0) {
            return serve(list.cases[i], contender, (uint32_t)strtoul(scale, NULL, 10), getenv(VARIABLE_GLES));
        }
    }
    return bench_fail("there is no such case or contender");
}

// Says what on the command line matches nothing.
static bool choose_cases(const bench_options *options, case_list *chosen)
{
    case_list all = all_cases(options->scene, options->views);
    bool prefix_used[MAX_PREFIXES] = {0};
    bool rival_found = !options->against || strcmp(options->against, "none") == 0;
    chosen->count = 0;
    for (int i = 0; i < all.count; i++) {
        bool wanted = options->prefix_count == 0;
        for (int p = 0; p < options->prefix_count; p++) {
            if (strncmp(all.cases[i]->name, options->prefixes[p], strlen(options->prefixes[p])) == 0) {
                wanted = prefix_used[p] = true;
            }
        }
        if (wanted && (rival_found || find_contender(all.cases[i], options->against))) {
            chosen->cases[chosen->count++] = all.cases[i];
        }
    }
    for (int p = 0; p < options->prefix_count; p++) {
        if (!prefix_used[p]) {
            fprintf(stderr, "tsuzura-bench: no case starts with \"%s\"; --list names them\n", options->prefixes[p]);
            return false;
        }
    }
    if (chosen->count == 0 && !rival_found) {
        fprintf(stderr, "tsuzura-bench: no chosen case has a rival \"%s\"; --list names them\n", options->against);
        return false;
    }
    return true;
}

static void list_cases(const bench_options *options, const case_list *chosen)
{
    for (int i = 0; i < chosen->count; i++) {
        printf("%s:", chosen->cases[i]->name);
        for (int r = 0; r < BENCH_MAX_RIVALS; r++) {
            const bench_rival *rival = &chosen->cases[i]->rivals[r];
            if (rival_is_chosen(options, rival)) {
                printf(" %s", rival->contender->name);
            }
        }
        printf("\n    %s\n", chosen->cases[i]->summary);
    }
}

// The run happens in a temporary folder, where the user's relative paths would lead nowhere.
static bool make_absolute(const char **path, char *room)
{
    if (*path && !realpath(*path, room)) {
        fprintf(stderr, "tsuzura-bench: %s: %s\n", *path, strerror(errno));
        return false;
    }
    *path = *path ? room : NULL;
    return true;
}

// False if a contender failed.
static bool measure_all(const bench_options *options, const case_list *chosen, bench_results *results)
{
    bool sound = true;
    for (int i = 0; i < chosen->count; i++) {
        fprintf(stderr, "[%d/%d] %s\n", i + 1, chosen->count, chosen->cases[i]->name);
        measure_case(options, chosen->cases[i], results);
        if (was_interrupted()) {
            return false;
        }
        const case_result *result = &results->cases[i];
        report_absences(stderr, "    ", result);
        for (int e = 0; e < result->entry_count; e++) {
            sound = sound && result->entries[e].outcome != OUTCOME_FAILED;
        }
    }
    return sound;
}

static bool run(const bench_options *options, const case_list *chosen)
{
    char folder[PATH_MAX];
    bench_results results = {.cases = calloc(MAX_CASES, sizeof *results.cases)};
    catch_interruptions();
    if (!results.cases || !enter_temporary_folder(folder)) {
        perror("tsuzura-bench: no temporary folder can be made");
        free(results.cases);
        return false;
    }
    bool sound = measure_all(options, chosen, &results);
    virtual_display_end();
    remove_folder(folder);
    if (!was_interrupted()) {
        if (options->json) {
            report_json(stdout, &results);
        } else {
            report_tables(stdout, &results, true);
        }
    }
    sound = sound && (!options->page || page_update(options->page, &results));
    free(results.cases);
    return fflush(stdout) == 0 && sound;
}

int main(int count, char **words)
{
    const char *contender = getenv(VARIABLE_CONTENDER);
    if (contender) {
        return be_contender(contender) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    bench_options options;
    options_read(&options, count, words);
    char scene[PATH_MAX];
    char pictures[PATH_MAX];
    char page[PATH_MAX];
    case_list chosen;
    if (!choose_cases(&options, &chosen)) {
        return EXIT_BAD_COMMAND_LINE;
    }
    if (options.list) {
        list_cases(&options, &chosen);
        return EXIT_SUCCESS;
    }
    if (options.pictures) {
        mkdir(options.pictures, 0777);
    }
    bool ready = make_absolute(&options.scene, scene) && make_absolute(&options.pictures, pictures) &&
                 make_absolute(&options.page, page) && (!options.page || page_update(options.page, NULL));
    return ready && run(&options, &chosen) ? EXIT_SUCCESS : EXIT_FAILURE;
}
