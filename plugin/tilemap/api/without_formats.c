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

tsz_status tsz_table_load_sheet(tsz_scene *scene, const char *path, const char *range, const tsz_load_options *options,
                                tsz_table *table)
{
    (void)path, (void)range, (void)options, (void)table;
    return formats_refuse(scene);
}

tsz_status tsz_table_get_row_count(tsz_scene *scene, tsz_table table, uint32_t *count)
{
    (void)table, (void)count;
    return formats_refuse(scene);
}

tsz_status tsz_table_get_columns(tsz_scene *scene, tsz_table table, const char **names, uint32_t capacity,
                                 uint32_t *count)
{
    (void)table, (void)names, (void)capacity, (void)count;
    return formats_refuse(scene);
}

tsz_status tsz_table_get_value(tsz_scene *scene, tsz_table table, uint32_t index, const char *name,
                               tsz_map_property *value)
{
    (void)table, (void)index, (void)name, (void)value;
    return formats_refuse(scene);
}
