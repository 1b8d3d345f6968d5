// A spreadsheet as the cells of a layer.
#ifndef TILEMAP_IMPORT_SHEET_GRID_H
#define TILEMAP_IMPORT_SHEET_GRID_H

#include "tilemap/import/sheet/sheet.h"

// A filled cell outside the range.
typedef struct sheet_note {
    uint32_t row;
    uint32_t column;
    uint32_t start; // in `note_text`
} sheet_note;

// What is kept of a sheet for as long as its layer lives.
typedef struct sheet_source {
    char *path;
    char *range;             // or null
    hash_map words;          // those that the grid uses, with their tiles
    ARRAY(sheet_note) notes; // in reading order
    char_array note_text;
} sheet_source;

typedef struct sheet_grid {
    uint32_t size[2]; // 0 if the sheet is empty
    tsz_cell *cells;
    sheet_source memory;
} sheet_grid;

// `range` may be null. Free the grid after a failure too.
tsz_status sheet_grid_read(loader *loader, source *file, const tile_names *words, const char *range, sheet_grid *grid);
// The same for an open sheet.
tsz_status sheet_grid_fill(sheet *sheet, const tile_names *words, const sheet_range *range, sheet_grid *grid);
// Widens a range that starts in the first column to hold a cell, unless that lies above it. Cells come in order.
void sheet_range_include(sheet_range *range, const sheet_cursor *cursor);
void sheet_grid_free(sheet_grid *grid);
void sheet_source_free(sheet_source *memory);

// Whether the first row has one filled cell and no more. If so, the cursor is on it.
tsz_status sheet_find_lone_first_cell(sheet *sheet, sheet_cursor *cursor, bool *found);

// "" where there is none.
const char *sheet_source_find_note(const sheet_source *memory, uint32_t column, uint32_t row);

#endif
