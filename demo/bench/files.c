#include "bench/files.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool find_self(char *path)
{
    return realpath("/proc/self/exe", path) != NULL;
}

bool find_companion(const char *word, char *path)
{
    char folder[PATH_MAX];
    if (!find_self(folder)) {
        return false;
    }
    *strrchr(folder, '/') = 0;
    // The second is relative so that an installation can be moved, unless it was set outside the prefix.
    const char *places[] = {".", BENCH_FOLDER};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *start = places[i][0] == '/' ? "" : folder;
        if (snprintf(path, PATH_MAX, "%s/%s%s", start, places[i], word + 1) < PATH_MAX && access(path, R_OK) == 0) {
            return true;
        }
    }
    return false;
}

bool find_on_path(const char *name, char *path)
{
    const char *folders = getenv("PATH");
    while (folders && *folders) {
        int length = (int)strcspn(folders, ":");
        if (snprintf(path, PATH_MAX, "%.*s/%s", length, folders, name) < PATH_MAX && access(path, X_OK) == 0) {
            return true;
        }
        folders += length + (folders[length] == ':');
    }
    return false;
}

char *read_whole_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    struct stat status;
    char *content = fstat(fileno(file), &status) == 0 ? malloc((size_t)status.st_size + 1) : NULL;
    if (content) {
        size_t length = fread(content, 1, (size_t)status.st_size, file);
        content[length] = 0;
        if (size) {
            *size = length;
        }
    }
    fclose(file);
    return content;
}

bool enter_temporary_folder(char *path)
{
    const char *parent = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/tsuzura-bench-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(path) && chdir(path) == 0 && getcwd(path, PATH_MAX);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void remove_folder(const char *path)
{
    const int open_folders = 16;
    nftw(path, remove_entry, open_folders, FTW_DEPTH | FTW_PHYS);
}
