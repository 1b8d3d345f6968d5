// A spreadsheet as the cells of a layer.
#ifndef TILEMAP_IMPORT_SHEET_GRID_H
#define TILEMAP_IMPORT_SHEET_GRID_H

#include "formats/json.h"
#include "tilemap/import/sheet/sheet.h"
#include "tilemap/model/tileset.h"

// A filled cell outside the range.
typedef struct sheet_note {
    uint32_t row;
    uint32_t column;
    uint32_t start; // in `note_text`
} sheet_note;

// How a sheet was read, which a save must state even where the scene file did not.
typedef struct sheet_reading {
    const text_encoding *encoding; // from the key, the load's options or a migration; or null
    bool states_encoding;
    bool had_root; // so the next load may be expected to have one too
    bool is_workbook;
    int32_t row_shift; // added to "at": in version 1, blank rows after a title were rows of the map
} sheet_reading;

// What is kept of a sheet for as long as its layer lives.
typedef struct sheet_source {
    char *path;
    char *name; // of a workbook's sheet; this and the next three may be null
    char *range;
    char *only; // the layer's keys of these names, as JSON
    char *beneath;
    sheet_reading reading;
    hash_map words;          // those that the grid uses, with their tiles
    ARRAY(sheet_note) notes; // in reading order
    char_array note_text;
} sheet_source;

typedef struct sheet_grid {
    uint32_t size[2]; // 0 if the sheet is empty
    tsz_cell *cells;
    bool encoding_is_migrated;
    sheet_source memory;
} sheet_grid;

// `keys` is the layer or the item of a scene file that names the sheet. Where it is null, `choice` stands for it.
// Free the grid after a failure too.
tsz_status sheet_grid_read(loader *loader, source *file, const node *keys, const tile_names *words, sheet_choice choice,
                           sheet_grid *grid);
// Its two halves, for a sheet opened alone, whose `words` come from the open sheet.
tsz_status sheet_grid_open(loader *loader, source *file, const node *keys, const tile_names *words, sheet_choice choice,
                           sheet *opened, sheet_grid *grid);
tsz_status sheet_grid_fill(sheet *sheet, const tile_names *words, const sheet_range *range, sheet_grid *grid);
// Starts a range for all that follows the title, which is the first filled cell. Blank rows after it are left out.
tsz_status sheet_grid_skip_title(sheet *sheet, const node *keys, sheet_range *range, sheet_grid *grid);
// Widens a range that starts in the first column to hold a cell, unless that lies above it. Cells come in order.
void sheet_range_include(sheet_range *range, const sheet_cursor *cursor);
// Carries out a layer's "only" and "beneath", by which one grid feeds several layers.
tsz_status sheet_grid_split(const node *keys, const tile_names *words, const tileset *set, sheet_grid *grid);
void sheet_grid_free(sheet_grid *grid);
void sheet_source_free(sheet_source *memory);

// Whether the first row has one filled cell and no more. If so, the cursor is on it.
tsz_status sheet_find_lone_first_cell(sheet *sheet, sheet_cursor *cursor, bool *found);
// Puts the cursor on the first cell that is no part of a title: not the first, nor merged with it, nor a fill beside
// it.
tsz_status sheet_step_past_title(sheet *sheet, sheet_cursor *cursor);

// For a scene file of version 1: which of the encodings that release 1.0 read makes most cells name one of `words`.
// It gives null for a sheet that needs none named.
tsz_status sheet_migrate_encoding(loader *loader, source *file, const tile_names *words, const text_encoding **found);

// "" where there is none.
const char *sheet_source_find_note(const sheet_source *memory, uint32_t column, uint32_t row);

#endif
