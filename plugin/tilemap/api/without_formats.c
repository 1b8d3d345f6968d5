// The calls of tsuzura/map_sheet.h in a build without formats.
#include "formats/disabled.h"
#include "tsuzura/map_sheet.h"

tsz_status tsz_tilemap_load_sheet(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                  const char *path, const char *range, const tsz_load_options *options)
{
    (void)map, (void)layer, (void)column, (void)row, (void)path, (void)range, (void)options;
    return formats_refuse(scene);
}

tsz_status tsz_tilemap_get_sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t layer, uint32_t column, uint32_t row,
                                      const char **text)
{
    (void)map, (void)layer, (void)column, (void)row, (void)text;
    return formats_refuse(scene);
}
