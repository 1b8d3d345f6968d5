// Scenes, files and objects.
#include <stdlib.h>

#include "calls.h"

GODOT_CALL(scene_create)
{
    (void)arguments;
    tsz_scene *scene = NULL;
    tsz_scene_create(NULL, &scene);
    return variant_pointer(scene);
}

GODOT_CALL(scene_destroy)
{
    tsz_scene_destroy(scene_of(arguments));
    return variant_nil();
}

GODOT_CALL(scene_get_error)
{
    return variant_text(tsz_scene_get_error(scene_of(arguments)));
}

typedef struct reader {
    variant *object;
    content file;
} reader;

static tsz_status read_file(void *user, const char *path, const void **data, uint64_t *size)
{
    reader *reading = user;
    content_close(&reading->file);
    if (!content_from_call(reading->object, "read", path, &reading->file)) {
        return TSZ_NOT_FOUND;
    }
    *data = reading->file.data ? reading->file.data : "";
    *size = reading->file.count;
    return TSZ_OK;
}

// scene, path, flags, an object with a method `read` or null for the disk, the file's text or null
GODOT_CALL(scene_load)
{
    content path = content_of_text(argument(arguments, 1));
    content text = argument_is_nil(arguments, 4) ? (content){0} : content_of_text(argument(arguments, 4));
    reader reading = {.object = argument(arguments, 3)};
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.flags = argument_uint(arguments, 2);
    options.read = argument_is_nil(arguments, 3) ? NULL : read_file;
    options.user = &reading;
    options.data = text.data;
    options.size = text.count;
    tsz_item first;
    tsz_status status = tsz_scene_load(scene_of(arguments), path.data, &options, &first);
    content_close(&reading.file);
    content_close(&text);
    content_close(&path);
    return give_uint(status, &first);
}

// scene, kind
GODOT_CALL(scene_list)
{
    uint32_t kind = argument_uint(arguments, 1);
    uint32_t count = 0;
    tsz_status status = tsz_scene_list(scene_of(arguments), kind, NULL, 0, &count);
    tsz_handle *handles = status == TSZ_OK ? calloc(count + (size_t)1, sizeof *handles) : NULL;
    if (!handles) {
        return variant_nil();
    }
    tsz_scene_list(scene_of(arguments), kind, handles, count, &count);
    variant list = variant_array();
    for (uint32_t index = 0; index < count; index++) {
        variant_append(&list, variant_int(handles[index]));
    }
    free(handles);
    return list;
}

// scene, kind
GODOT_CALL(scene_count)
{
    uint32_t count;
    return give_uint(tsz_scene_list(scene_of(arguments), argument_uint(arguments, 1), NULL, 0, &count), &count);
}

// scene, kind, name
GODOT_CALL(scene_find)
{
    content name = content_of_text(argument(arguments, 2));
    tsz_handle found = 0;
    tsz_status status = tsz_scene_find(scene_of(arguments), argument_uint(arguments, 1), name.data, &found);
    content_close(&name);
    return give_uint(status == TSZ_NOT_FOUND ? TSZ_OK : status, &found);
}

GODOT_CALL(object_destroy)
{
    return give_done(tsz_object_destroy(scene_of(arguments), handle_of(arguments)));
}

// scene, whether to begin
GODOT_CALL(scene_group_edits)
{
    return give_done((argument_int(arguments, 1) ? tsz_scene_begin_edits : tsz_scene_end_edits)(scene_of(arguments)));
}
