// Finding and reading the files of a load.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/document.h"

static tsz_status check_nesting(const loader *loader, const char *path)
{
    for (const source *open = loader->innermost; open; open = open->outer) {
        if (strcmp(open->path, path) == 0) {
            return FAIL(loader->owner, TSZ_BAD_FILE, "%s: the files refer to each other in a cycle", path);
        }
    }
    if (loader->depth >= REFERENCE_DEPTH_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT, "%s: references are nested deeper than the limit of %d", path,
                    REFERENCE_DEPTH_LIMIT);
    }
    if (loader->files_read >= FILES_READ_LIMIT || loader->bytes_read >> 20 >= MEBIBYTES_READ_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT, "%s: the load is over the limit of %d files or %d MiB read", path,
                    FILES_READ_LIMIT, MEBIBYTES_READ_LIMIT);
    }
    return TSZ_OK;
}

static tsz_status copy_bytes(loader *loader, const char *path, const void *data, uint64_t size, source *opened)
{
    if (size > FILE_SIZE_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT, FILE_SIZE_MESSAGE, path);
    }
    if (!data && size != 0) {
        return FAIL(loader->owner, TSZ_IO_ERROR, "%s: the host gave a size but no bytes", path);
    }
    opened->size = (size_t)size;
    opened->data = text_copy_part(loader->owner, data ? data : "", opened->size);
    return opened->data ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

static tsz_status read_bytes(loader *loader, const char *path, source *opened)
{
    TRY(source_check_root(loader, path));
    if (!loader->options.read) {
        char *data;
        TRY(disk_read(loader->owner, path, &data, &opened->size));
        opened->data = data;
        return TSZ_OK;
    }
    const void *data = NULL;
    uint64_t size = 0;
    tsz_status status = loader->options.read(loader->options.user, path, &data, &size);
    if (status != TSZ_OK) {
        return status == TSZ_NOT_FOUND ? FAIL(loader->owner, TSZ_NOT_FOUND, "%s: no such file", path)
                                       : FAIL(loader->owner, TSZ_IO_ERROR, "%s: the host cannot read the file", path);
    }
    return copy_bytes(loader, path, data, size, opened);
}

static tsz_status push_source(loader *loader, const char *path, source *opened)
{
    opened->path = text_copy(loader->owner, path);
    if (!opened->path || document_note_file(loader, opened) != TSZ_OK) {
        memory_release(opened->path);
        memory_release(opened->data);
        *opened = (source){0};
        return TSZ_OUT_OF_MEMORY;
    }
    opened->outer = loader->innermost;
    loader->innermost = opened;
    loader->depth++;
    loader->files_read++;
    loader->bytes_read += opened->size;
    return TSZ_OK;
}

tsz_status source_find(loader *loader, const char *base, const char *reference, char path[PATH_LIMIT])
{
    if (!*reference) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "the name of the file is empty");
    }
    TRY(path_resolve(loader->owner, base, reference, path));
    TRY(source_check_host(loader, base, reference, path));
    return loader->options.read ? TSZ_OK : disk_match_case(loader->owner, &loader->folders, path);
}

tsz_status source_open(loader *loader, const char *base, const char *reference, source *opened)
{
    char path[PATH_LIMIT];
    *opened = (source){0};
    TRY(source_find(loader, base, reference, path));
    TRY(check_nesting(loader, path));
    if (loader->options.notify) {
        loader->options.notify(loader->options.user, path);
    }
    TRY(read_bytes(loader, path, opened));
    return push_source(loader, path, opened);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static tsz_status append_sorted(owner *owner, const char_array *listed, char_array *names)
{
    const size_t count = text_count(listed->items, listed->count, '\0');
    const char **sorted = memory_uninitialized(owner, count, sizeof *sorted);
    if (!sorted) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0, at = 0; i < count; at += strlen(sorted[i++]) + 1) {
        sorted[i] = listed->items + at;
    }
    qsort(sorted, count, sizeof *sorted, compare_names);
    tsz_status status = TSZ_OK;
    for (size_t i = 0; i < count && status == TSZ_OK; i++) {
        status = ARRAY_APPEND(owner, names, sorted[i], strlen(sorted[i]) + 1);
    }
    memory_release(sorted);
    return status;
}

tsz_status source_list_folder(loader *loader, const char *base, const char *reference, char_array *names)
{
    char path[PATH_LIMIT];
    char real[2][PATH_LIMIT];
    const char *root = loader->options.root;
    TRY(path_resolve(loader->owner, base, reference, path));
    if (loader->options.read ||
        (root && source_check_root(loader, path) != TSZ_OK &&
         !(disk_real_path(root, real[0]) && disk_real_path(path, real[1]) && strcmp(real[0], real[1]) == 0))) {
        return TSZ_UNSUPPORTED;
    }
    char_array listed = {0};
    tsz_status status = disk_list_folder(loader->owner, path, &listed);
    if (status == TSZ_OK && listed.count > 0) {
        status = append_sorted(loader->owner, &listed, names);
    }
    ARRAY_FREE(&listed);
    return status;
}

tsz_status source_open_first(loader *loader, const char *path, source *opened)
{
    if (!loader->options.data) {
        return source_open(loader, "", path, opened);
    }
    char resolved[PATH_LIMIT];
    *opened = (source){0};
    TRY(path_resolve(loader->owner, "", path, resolved));
    TRY(copy_bytes(loader, resolved, loader->options.data, loader->options.size, opened));
    return push_source(loader, resolved, opened);
}

void source_close(loader *loader, source *closed)
{
    if (closed->path) {
        loader->innermost = closed->outer;
        loader->depth--;
    }
    memory_release(closed->path);
    memory_release(closed->data);
    *closed = (source){0};
}
