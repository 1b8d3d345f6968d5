// The calls of tsuzura/files.h and map_sheet.h in a build without formats.
#include "scene/scene.h"
#include "tsuzura/files.h"
#include "tsuzura/map_sheet.h"

void tsz_load_options_init(tsz_load_options *options, size_t size)
{
    struct_init(options, size, "", 0);
}

static tsz_status refuse(tsz_scene *scene)
{
    return scene ? FAIL(&scene->owner, TSZ_UNSUPPORTED, "this tsuzura was built without file formats")
                 : TSZ_BAD_ARGUMENT;
}

tsz_status tsz_scene_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_item *first)
{
    (void)path, (void)options, (void)first;
    return refuse(scene);
}

tsz_status tsz_image_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_image *image)
{
    (void)path, (void)options, (void)image;
    return refuse(scene);
}

tsz_status tsz_scene_save(tsz_scene *scene, const char *path)
{
    (void)path;
    return refuse(scene);
}

tsz_status tsz_scene_get_text(tsz_scene *scene, const char *path, const char **text)
{
    (void)path, (void)text;
    return refuse(scene);
}

tsz_status tsz_tilemap_load_sheet(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                  const char *path, const char *range, const tsz_load_options *options)
{
    (void)map, (void)layer, (void)column, (void)row, (void)path, (void)range, (void)options;
    return refuse(scene);
}

tsz_status tsz_tilemap_get_sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t layer, uint32_t column, uint32_t row,
                                      const char **text)
{
    (void)map, (void)layer, (void)column, (void)row, (void)text;
    return refuse(scene);
}
