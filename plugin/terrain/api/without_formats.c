// The call of tsuzura/terrain_edits.h that needs a file, in a build without formats.
#include "formats/disabled.h"
#include "tsuzura/terrain_edits.h"

tsz_status tsz_terrain_load_heightmap(tsz_scene *scene, tsz_terrain terrain, const char *path, uint32_t raw_columns,
                                      const tsz_load_options *options)
{
    (void)terrain, (void)path, (void)raw_columns, (void)options;
    return formats_refuse(scene);
}
