// Finding and reading the files that the benchmark needs. Every `path` that is written has PATH_MAX bytes.
#ifndef BENCH_FILES_H
#define BENCH_FILES_H

#include <stdbool.h>
#include <stddef.h>

bool find_self(char *path);

// Finds "@/NAME" beside this program in a build folder, or where an installation has put it.
bool find_companion(const char *word, char *path);

bool find_on_path(const char *name, char *path);

// The content with a 0 after it, for the caller to free, or null. `size` may be null.
char *read_whole_file(const char *path, size_t *size);

// Makes a temporary folder and moves into it.
bool enter_temporary_folder(char *path);
void remove_folder(const char *path);

#endif
