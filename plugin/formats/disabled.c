// The calls of tsuzura/files.h, and those of tsuzura/keys.h that take JSON, in a build without formats.
#include "formats/disabled.h"

#include <string.h>

#include "tsuzura/keys.h"
#include "tsuzura/mesh.h"

void tsz_load_options_init(tsz_load_options *options, size_t size)
{
    struct_init(options, size, "", 0);
}

uint32_t tsz_file_names_match(const char *first, const char *second)
{
    return first && second && strcmp(first, second) == 0;
}

tsz_status formats_refuse(tsz_scene *scene)
{
    return scene ? FAIL(&scene->owner, TSZ_UNSUPPORTED, "this tsuzura was built without file formats")
                 : TSZ_BAD_ARGUMENT;
}

tsz_status tsz_scene_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_item *first)
{
    (void)path, (void)options, (void)first;
    return formats_refuse(scene);
}

tsz_status tsz_image_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_image *image)
{
    (void)path, (void)options, (void)image;
    return formats_refuse(scene);
}

tsz_status tsz_mesh_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_mesh *mesh)
{
    (void)path, (void)options, (void)mesh;
    return formats_refuse(scene);
}

tsz_status tsz_object_set_json(tsz_scene *scene, tsz_handle handle, const char *part, const char *json,
                               const tsz_load_options *options)
{
    (void)handle, (void)part, (void)json, (void)options;
    return formats_refuse(scene);
}

tsz_status tsz_scene_add_json(tsz_scene *scene, uint32_t kind, const char *json, const tsz_load_options *options,
                              tsz_handle *handle)
{
    (void)kind, (void)json, (void)options, (void)handle;
    return formats_refuse(scene);
}

tsz_status tsz_scene_save(tsz_scene *scene, const char *path)
{
    (void)path;
    return formats_refuse(scene);
}

tsz_status tsz_scene_get_text(tsz_scene *scene, const char *path, const char **text)
{
    (void)path, (void)text;
    return formats_refuse(scene);
}

tsz_status tsz_scene_get_warnings(tsz_scene *scene, const char **text)
{
    (void)text;
    return formats_refuse(scene);
}

void tsz_save_options_init(tsz_save_options *options, size_t size)
{
    struct_init(options, size, "", 0);
}

tsz_status tsz_scene_save_with(tsz_scene *scene, const char *path, const tsz_save_options *options)
{
    (void)path, (void)options;
    return formats_refuse(scene);
}
