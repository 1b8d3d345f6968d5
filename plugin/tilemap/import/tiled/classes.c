// The classes of a Tiled project. A map stores only the members that differ from their defaults, and does not say which
// project it belongs to.
#include <string.h>

#include "base/text.h"
#include "tilemap/import/tiled/reader.h"

static tsz_status list_classes(tiled_reader *reader)
{
    for (const element *at = element_child(reader->project, "propertytype"); at; at = element_sibling(at)) {
        const char *name = element_text(at, "name");
        if (strcmp(element_text(at, "type"), "class") == 0) {
            TRY(hash_map_set(reader->owner, &reader->class_indices, name, strlen(name),
                             (uint32_t)reader->classes.count));
            TRY(ARRAY_PUSH(reader->owner, &reader->classes, at));
        }
    }
    return TSZ_OK;
}

tsz_status tiled_read_named_project(tiled_reader *reader, const node *item)
{
    const node key = item ? node_member(item, "project") : (node){0};
    if (!key.value) {
        return TSZ_OK;
    }
    const char *reference;
    char path[PATH_LIMIT];
    char from[PATH_LIMIT];
    char to[PATH_LIMIT];
    map_origin *record;
    TRY(node_string(&key, &reference));
    TRY(source_find(reader->loader, item->path, reference, path));
    TRY(origin_find(reader->scene, reader->map, &record));
    TRY(loader_keep_path(reader->loader, path, &record->project));
    TRY(disk_absolute_path(reader->owner, reader->document.path, from));
    TRY(disk_absolute_path(reader->owner, path, to));
    TRY(path_relative(reader->owner, from, to, path));
    reader->sought_project = true;
    TRY(tiled_read_project_file(reader, path, &reader->project));
    return list_classes(reader);
}

// Leaves the project's path from the map in `reference`, or nothing.
static tsz_status find_nearest_project(tiled_reader *reader, char_array *names, char_array *reference)
{
    char path[PATH_LIMIT];
    TRY(disk_absolute_path(reader->owner, reader->document.path, path));
    TRY(text_format(reader->owner, reference, "./"));
    for (size_t above = text_count(path, strlen(path), '/'); above > 0; above--) {
        names->count = 0;
        tsz_status status = source_list_folder(reader->loader, reader->document.path, reference->items, names);
        if (status == TSZ_UNSUPPORTED) {
            break;
        }
        TRY(status);
        for (size_t at = 0; at < names->count; at += strlen(names->items + at) + 1) {
            // macOS leaves a hidden twin of each file on other systems' disks.
            if (names->items[at] != '.' && text_ends_with_any_case(names->items + at, ".tiled-project")) {
                return text_format(reader->owner, reference, "%s", names->items + at);
            }
        }
        TRY(text_format(reader->owner, reference, "../"));
    }
    reference->count = 0;
    return TSZ_OK;
}

// The map does not name this project, so a fault in it does not stop the load.
static tsz_status read_nearest_project(tiled_reader *reader)
{
    char_array names = {0};
    char_array reference = {0};
    tsz_status status = find_nearest_project(reader, &names, &reference);
    if (status == TSZ_OK && reference.count > 0) {
        status = tiled_read_project_file(reader, reference.items + strlen("./"), &reader->project);
    }
    ARRAY_FREE(&names);
    ARRAY_FREE(&reference);
    if (status == TSZ_BAD_FILE || status == TSZ_NOT_FOUND || status == TSZ_IO_ERROR) {
        owner_say(reader->owner, "%s; %s gets no defaults for its classes", reader->owner->message,
                  reader->document.path);
        return scene_warn(reader->scene);
    }
    TRY(status);
    return list_classes(reader);
}

tsz_status tiled_find_class(tiled_reader *reader, const char *name, const element **found)
{
    if (*name && !reader->sought_project) {
        reader->sought_project = true;
        TRY(read_nearest_project(reader));
    }
    const uint32_t *index = *name ? hash_map_find(&reader->class_indices, name, strlen(name)) : NULL;
    *found = index ? reader->classes.items[*index] : NULL;
    return TSZ_OK;
}

tsz_status tiled_attach_class(tiled_reader *reader, const element *at, const char *name)
{
    TRY(tiled_find_class(reader, name, &((element *)at)->defaults));
    return at->defaults ? tiled_charge_bytes(reader, at, at->defaults->weight) : TSZ_OK;
}
