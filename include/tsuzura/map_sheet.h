/// Spreadsheets as the cells of a tile map's layer, and as tables. docs/importing.md says which files are read, and
/// how. In a build without formats, these calls return TSZ_UNSUPPORTED.
#ifndef TSUZURA_MAP_SHEET_H
#define TSUZURA_MAP_SHEET_H

#include "files.h"
#include "tilemap.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sets a rectangle of a layer from a workbook, or a CSV or TSV file, whose cells hold the keys of tiles or the names
/// of terrains, or have a tile's `cell_color`. The sheet's first cell goes to `column` and `row`, and its empty cells
/// erase those of the layer. `range` is a part of the sheet, such as "B3:U22", and may start with the name of a
/// workbook's sheet: "Map!B3:U22", or "Map!" for all of it. If it is null, all of the first sheet is read. All of a
/// sheet leaves out a title and the blank rows after that. `options` may be null; their `encoding` names that of a
/// sheet which has no byte order mark and is not in UTF-8. Errors: TSZ_NOT_FOUND (no such file or layer), TSZ_IO_ERROR,
/// TSZ_BAD_FILE (a cell names no terrain, or the text is not in its encoding), TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (the
/// cells do not fit the map, the layer has no tiles, or the range or the encoding is not valid). Thread: the scene's.
TSZ_API tsz_status tsz_tilemap_load_sheet(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column,
                                          int32_t row, const char *path, const char *range,
                                          const tsz_load_options *options);

/// Gives the text of a cell that is no part of the grid, in the sheet that a layer was last loaded from: a cell outside
/// the range, or the title. Columns and rows are the sheet's and count from 0, so B3 is column 1 of row 2. A cell that
/// is empty or is part of the grid gives "". The text is UTF-8, and lasts until the layer is loaded again or removed.
/// Errors: TSZ_NOT_FOUND (no such layer, or it was not loaded from a sheet). Thread: the scene's.
TSZ_API tsz_status tsz_tilemap_get_sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t layer, uint32_t column,
                                              uint32_t row, const char **text);

// ---- Tables ----

/// Rows of typed values, such as a stage's units, under the names in a header row. It is a resource that lasts until
/// tsz_object_destroy, and that no save holds.
typedef tsz_handle tsz_table;

/// Reads a table from a workbook, or a CSV or TSV file. `range` and `options` are as for tsz_tilemap_load_sheet. The
/// first filled row is the header. Blank rows, and columns without a name, are left out.
/// Errors: TSZ_NOT_FOUND, TSZ_IO_ERROR, TSZ_BAD_FILE (two columns have one name, or a formula has no result),
/// TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (the range or the encoding is not valid). Thread: the scene's.
TSZ_API tsz_status tsz_table_load_sheet(tsz_scene *scene, const char *path, const char *range,
                                        const tsz_load_options *options, tsz_table *table);

/// Counts the rows below the header. Thread: the scene's.
TSZ_API tsz_status tsz_table_get_row_count(tsz_scene *scene, tsz_table table, uint32_t *count);

/// Lists the names in the header, from the left. They last as long as the table. Thread: the scene's.
TSZ_API tsz_status tsz_table_get_columns(tsz_scene *scene, tsz_table table, const char **names, uint32_t capacity,
                                         uint32_t *count);

/// Gives the value in the row `index`, from 0, of the column with a name, which may have another letter case. Its type
/// is TSZ_MAP_PROPERTY_STRING, _INT, _FLOAT or _BOOL, and an empty cell is the string "". Every type has its `text`,
/// which lasts as long as the table. Errors: TSZ_NOT_FOUND (no such row or column). Thread: the scene's.
TSZ_API tsz_status tsz_table_get_value(tsz_scene *scene, tsz_table table, uint32_t index, const char *name,
                                       tsz_map_property *value);

#ifdef __cplusplus
}
#endif

#endif
