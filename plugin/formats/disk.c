// The parts of disk.h that are the same on every platform.
#include "formats/disk.h"

#include <stdio.h>
#include <string.h>

tsz_status disk_absolute_path(owner *owner, const char *path, char absolute[PATH_LIMIT])
{
    char here[PATH_LIMIT + 1] = "";
    if (path_root_length(path) == 0 && disk_real_path(".", here)) {
        memcpy(here + strlen(here), "/", 2);
    }
    return path_resolve(owner, here, path, absolute);
}

bool disk_path_through_links(const char *path, char real[PATH_LIMIT])
{
    owner unheard;
    char absolute[PATH_LIMIT];
    char folder[PATH_LIMIT];
    if (disk_absolute_path(&unheard, path, absolute) != TSZ_OK) {
        return false;
    }
    if (!disk_real_path(absolute, real)) {
        const char *name = path_file_name(absolute);
        snprintf(real, PATH_LIMIT, "%.*s", (int)(name - absolute), absolute);
        if (!disk_real_path(real, folder) ||
            snprintf(real, PATH_LIMIT, "%s%s%s", folder, *path_file_name(folder) ? "/" : "", name) >= PATH_LIMIT) {
            return false;
        }
    }
    return strcmp(real, absolute) != 0;
}
