// Which files a load may read.
//
// With a root, those inside it. Without one, any local file, since a reader refuses what is not of its format and so
// tells nothing about it. Plain text is the exception: any text is a valid spreadsheet, whose words a game can read.
// So it must have a spreadsheet's extension and lie near the loaded file. So must a workbook, which is as private.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/loader.h"

#define ROOT_ADVICE "set the load option root, or --root in the viewer, to a folder that holds it"

static bool allows_everything(const char *root)
{
    return strcmp(root, "/") == 0;
}

tsz_status source_check_host(const loader *loader, const char *base, const char *reference, const char *path)
{
    const char *root = loader->options.root ? loader->options.root : "";
    const char *const spellings[] = {reference, path};
    for (size_t i = 0; loader->innermost && i < COUNT_OF(spellings); i++) {
        if (path_names_host(spellings[i]) && !path_same_host(spellings[i], base) &&
            !path_same_host(spellings[i], root)) {
            return FAIL(loader->owner, TSZ_IO_ERROR,
                        "%s: the file lies on another network host; copy it here, or for a shared folder " ROOT_ADVICE,
                        reference);
        }
    }
    return TSZ_OK;
}

tsz_status source_check_root(const loader *loader, const char *path)
{
    const char *root = loader->options.root;
    char folder[PATH_LIMIT];
    char file[PATH_LIMIT];
    bool inside;
    if (!root || allows_everything(root)) {
        return TSZ_OK;
    }
    if (loader->options.read) {
        TRY(path_resolve(loader->owner, "", root, folder));
        inside = path_is_inside(path, folder);
    } else if (!disk_real_path(root, folder)) {
        return FAIL(loader->owner, TSZ_NOT_FOUND, "%s: the root folder does not exist", root);
    } else if (!disk_real_path(path, file)) {
        return FAIL(loader->owner, TSZ_NOT_FOUND, "%s: no such file", path);
    } else {
        inside = path_is_inside(file, folder);
    }
    return inside ? TSZ_OK
                  : FAIL(loader->owner, TSZ_IO_ERROR, "%s: the file lies outside the root folder %s", path, root);
}

// The host's own files have no links to follow, so their paths are compared as they are.
static bool locate(const loader *loader, const char *path, char located[PATH_LIMIT])
{
    owner ignored;
    return loader->options.read ? path_resolve(&ignored, "", path, located) == TSZ_OK : disk_real_path(path, located);
}

// Cuts `folder` down to the deepest one that also holds `path`. False if there is none but the top of the disk, which
// for relative paths is whatever lies above their start.
static bool find_common_folder(char folder[PATH_LIMIT], const char *path)
{
    const size_t top = path_root_length(folder);
    while (!path_is_inside(path, folder)) {
        char *slash = strrchr(folder + top, '/');
        char *name = slash ? slash + 1 : folder + top;
        if (!*name || strcmp(name, "..") == 0) {
            return false;
        }
        *(slash ? slash : name) = '\0';
    }
    return top == 0 || folder[top] != '\0';
}

static bool is_within(const char *path, const char *folder)
{
    return strcmp(path, folder) == 0 || path_is_inside(path, folder);
}

// Null if the way from the folder `start` to the file is allowed. Otherwise the reason.
static const char *check_way(const loader *loader, const char *start, const char *file)
{
    const bool below = path_is_inside(file, start);
    if (below && !strchr(file + strlen(start) + 1, '/')) {
        return NULL;
    }
    if (!below && text_ends_with_any_case(file, ".txt")) {
        return "a .txt sheet must lie in or below the loaded file's folder";
    }
    char common[PATH_LIMIT];
    memcpy(common, start, strlen(start) + 1);
    if (!find_common_folder(common, file)) {
        return "the way to this sheet passes through the top of the disk";
    }
    char named_home[PATH_LIMIT];
    char home[PATH_LIMIT];
    if (disk_home_folder(named_home) && locate(loader, named_home, home) && !path_is_inside(common, home) &&
        (is_within(start, home) || path_is_inside(file, home))) {
        return "the way to this sheet passes through the home folder";
    }
    return NULL;
}

static const char *find_objection(const loader *loader, const char *loaded, const char *path,
                                  bool (*has_extension)(const char *path))
{
    owner ignored = {0};
    char folder[PATH_LIMIT];
    char start[PATH_LIMIT];
    char file[PATH_LIMIT];
    if (path_resolve(&ignored, loaded, ".", folder) != TSZ_OK || !locate(loader, path, file)) {
        return "the sheet cannot be located";
    }
    if (!has_extension(file)) {
        return "a sheet's name must end in .csv, .tsv, .tab or .txt, or be a workbook's";
    }
    // A file that is given as bytes, or is about to be saved, may be in a folder that does not exist.
    return check_way(loader, locate(loader, folder, start) ? start : folder, file);
}

tsz_status source_check_plain_text(const loader *loader, const source *file, bool (*has_extension)(const char *path))
{
    const source *loaded = file;
    while (loaded->outer) {
        loaded = loaded->outer;
    }
    const char *objection =
        loader->options.root || loaded == file ? NULL : find_objection(loader, loaded->path, file->path, has_extension);
    return objection ? FAIL(loader->owner, TSZ_IO_ERROR, "%s: %s; to read it, " ROOT_ADVICE, file->path, objection)
                     : TSZ_OK;
}

bool source_plain_text_needs_root(const char *loaded, const char *path, bool (*has_extension)(const char *path))
{
    static const loader from_disk = {0};
    char on_disk[PATH_LIMIT];
    return disk_real_path(path, on_disk) && find_objection(&from_disk, loaded, path, has_extension);
}
