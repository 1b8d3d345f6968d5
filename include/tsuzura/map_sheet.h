/// Spreadsheets as the cells of a tile map's layer. docs/importing.md says which files are read, and how.
/// In a build without formats, these calls return TSZ_UNSUPPORTED.
#ifndef TSUZURA_MAP_SHEET_H
#define TSUZURA_MAP_SHEET_H

#include "files.h"
#include "tilemap.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sets a rectangle of a layer from a CSV or TSV file whose cells hold the keys of tiles or the names of terrains.
/// The sheet's first cell goes to `column` and `row`, and its empty cells erase those of the layer. `range` is a part
/// of the sheet, such as "B3:U22". If it is null, all of the sheet is read but a title and the blank rows after that.
/// `options` may be null; their `encoding` names that of a sheet which has no byte order mark and is not in UTF-8.
/// Errors: TSZ_NOT_FOUND (no such file or layer), TSZ_IO_ERROR, TSZ_BAD_FILE (a cell names no terrain, or the text is
/// not in its encoding), TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (the cells do not fit the map, the layer has no tiles, or the
/// range or the encoding is not valid). Thread: the scene's.
TSZ_API tsz_status tsz_tilemap_load_sheet(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column,
                                          int32_t row, const char *path, const char *range,
                                          const tsz_load_options *options);

/// Gives the text of a cell that is no part of the grid, in the sheet that a layer was last loaded from: a cell outside
/// the range, or the title. Columns and rows are the sheet's and count from 0, so B3 is column 1 of row 2. A cell that
/// is empty or is part of the grid gives "". The text is UTF-8, and lasts until the layer is loaded again or removed.
/// Errors: TSZ_NOT_FOUND (no such layer, or it was not loaded from a sheet). Thread: the scene's.
TSZ_API tsz_status tsz_tilemap_get_sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t layer, uint32_t column,
                                              uint32_t row, const char **text);

#ifdef __cplusplus
}
#endif

#endif
