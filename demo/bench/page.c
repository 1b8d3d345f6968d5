#include "bench/page.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "bench/files.h"
#include "bench/report.h"

#define START_MARKER "<!-- tsuzura-bench: start -->"
#define END_MARKER "<!-- tsuzura-bench: end -->"

static bool rewrite(const char *path, const char *text, const char *start, const char *end,
                    const bench_results *results)
{
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    FILE *file = fopen(draft, "wb");
    if (!file) {
        return false;
    }
    fprintf(file, "%.*s" START_MARKER "\n\n", (int)(start - text), text);
    if (results) {
        report_tables(file, results, false);
    }
    fprintf(file, "\n%s", end);
    bool written = !ferror(file);
    written = fclose(file) == 0 && written && (!results || rename(draft, path) == 0);
    int cause = errno;
    remove(draft);
    errno = cause;
    return written;
}

bool page_update(const char *path, const bench_results *results)
{
    char *text = read_whole_file(path, NULL);
    const char *start = text ? strstr(text, START_MARKER) : NULL;
    const char *end = start ? strstr(start, END_MARKER) : NULL;
    bool updated = end && rewrite(path, text, start, end, results);
    if (!updated) {
        const char *cause = text && !end ? "it needs a line " START_MARKER " and then " END_MARKER : strerror(errno);
        fprintf(stderr, "tsuzura-bench: %s: %s\n", path, cause);
    }
    free(text);
    return updated;
}
