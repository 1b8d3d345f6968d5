#include "viewer/paths.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "viewer/system.h"

bool path_join(const char *folder, const char *relative, char path[PATH_SIZE])
{
    char whole[PATH_SIZE];
    if (snprintf(whole, sizeof whole, "%s%s", system_root_length(relative) ? "" : folder, relative) >= PATH_SIZE - 1) {
        return false;
    }
    const size_t root = system_root_length(whole);
    size_t length = root;
    memcpy(path, whole, root);
    for (const char *part = whole + root; *part;) {
        const size_t size = strcspn(part, "/");
        if (size == 2 && strncmp(part, "..", size) == 0) {
            while (length > root && path[--length] != '/') {
            }
        } else if (size > 1 || (size == 1 && *part != '.')) {
            if (length > root) {
                path[length++] = '/';
            }
            memcpy(path + length, part, size);
            length += size;
        }
        part += size + (part[size] != '\0');
    }
    path[length] = '\0';
    return true;
}

bool folder_join(const char *folder, const char *relative, char joined[PATH_SIZE])
{
    const bool fits = path_join(folder, relative, joined);
    if (fits && *file_name(joined)) {
        memcpy(joined + strlen(joined), "/", sizeof "/");
    }
    return fits;
}

void folder_of(const char *path, char folder[PATH_SIZE])
{
    system_current_folder(folder);
    path_join(folder, path, folder);
    folder[file_name(folder) - folder] = '\0';
}

static bool is_shipped_in(const char *folder, const char *below, const char *relative, char path[PATH_SIZE])
{
    return folder_join(folder, below, path) && (*file_name(relative) ? path_join : folder_join)(path, relative, path) &&
           access(path, R_OK) == 0;
}

// An installation may have been moved, so the place relative to the program comes first.
void shipped_path(const char *relative, char path[PATH_SIZE])
{
    char program[PATH_SIZE];
    if (system_program_folder(program) && is_shipped_in(program, TOUR_FROM_PROGRAM, relative, path)) {
        return;
    }
    if (!*TOUR_IN_SOURCE || !is_shipped_in("", TOUR_IN_SOURCE, relative, path)) {
        is_shipped_in("", TOUR_INSTALLED, relative, path);
    }
}

void file_stem(const char *path, char *stem, size_t size)
{
    const char *name = file_name(path);
    const char *dot = strrchr(name, '.');
    snprintf(stem, size, "%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
}

bool has_ending(const char *name, const char *endings)
{
    const size_t length = strlen(name);
    while (*endings) {
        const size_t size = strcspn(endings, " ");
        if (size <= length && strncasecmp(name + length - size, endings, size) == 0) {
            return true;
        }
        endings += size + (endings[size] != '\0');
    }
    return false;
}

static void add_entry(void *user, const char *name, bool is_folder)
{
    listing *listing = user;
    listing->entries = grow(listing->entries, &listing->capacity, listing->count + 1, sizeof *listing->entries);
    listing->entries[listing->count++] = (folder_entry){copy_text(name), is_folder};
}

// A name's ending comes first, so that "sea.png" comes before "sea-deep.png".
static int rank_of(char character)
{
    return character == '.' ? 1 : tolower((unsigned char)character);
}

// Runs of digits count as numbers, so that "stage 2" comes before "stage 10".
static int compare_entries(const void *first, const void *second)
{
    static const char digits[] = "0123456789";
    const folder_entry *a = first;
    const folder_entry *b = second;
    int order = b->is_folder - a->is_folder;
    for (const char *x = a->name, *y = b->name; !order && (*x || *y); x++, y++) {
        const int runs[2] = {(int)strspn(x, digits), (int)strspn(y, digits)};
        order = runs[0] && runs[1] && runs[0] != runs[1] ? runs[0] - runs[1] : rank_of(*x) - rank_of(*y);
    }
    return order ? order : strcmp(a->name, b->name);
}

bool listing_read(listing *listing, const char *folder, const char *endings)
{
    struct listing all = {0};
    const bool readable = system_list_folder(folder, add_entry, &all);
    *listing = all;
    listing->count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (!endings || all.entries[i].is_folder || has_ending(all.entries[i].name, endings)) {
            listing->entries[listing->count++] = all.entries[i];
        } else {
            free(all.entries[i].name);
        }
    }
    if (listing->count) {
        qsort(listing->entries, listing->count, sizeof *listing->entries, compare_entries);
    }
    return readable;
}

void listing_read_drives(listing *listing)
{
    *listing = (struct listing){0};
    system_list_drives(add_entry, listing);
}

void listing_free(listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->entries[i].name);
    }
    free(listing->entries);
    *listing = (struct listing){0};
}
