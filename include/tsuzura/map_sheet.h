/// Spreadsheets as the cells of a tile map's layer. docs/importing.md says which files are read, and how.
/// In a build without formats, these calls return TSZ_UNSUPPORTED. Thread: the scene's.
#ifndef TSUZURA_MAP_SHEET_H
#define TSUZURA_MAP_SHEET_H

#include "files.h"
#include "tilemap.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sets a rectangle of a layer from a CSV or TSV file whose cells hold the keys of tiles or the names of terrains.
/// The first cell goes to `column` and `row`, and empty cells erase. `range` is a part of the sheet, such as "B3:U22",
/// or null for all of it but a title. `options` may be null.
/// Errors: as for the loads in files.h, and TSZ_BAD_ARGUMENT (the cells do not fit the map, or the range is none).
TSZ_API tsz_status tsz_tilemap_load_sheet(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column,
                                          int32_t row, const char *path, const char *range,
                                          const tsz_load_options *options);

/// Gives the text of a cell outside the range that a layer was last loaded from, or of its title. Columns and rows are
/// the sheet's, and count from 0: B3 is column 1 of row 2. A cell that is empty or within the range gives "".
/// Errors: TSZ_NOT_FOUND (no such layer, or it was not loaded from a sheet).
TSZ_API tsz_status tsz_tilemap_get_sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t layer, uint32_t column,
                                              uint32_t row, const char **text);

#ifdef __cplusplus
}
#endif

#endif
