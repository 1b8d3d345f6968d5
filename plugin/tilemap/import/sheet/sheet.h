// CSV and TSV files as spreadsheet programs save them, and the sheets of workbooks, read as a stream of their filled
// cells.
#ifndef TILEMAP_IMPORT_SHEET_SHEET_H
#define TILEMAP_IMPORT_SHEET_SHEET_H

#include "formats/loader.h"
#include "tilemap/file/tile_names.h"
#include "tilemap/import/sheet/workbook.h"

// Which of a workbook's cells that have a fill and no text count as filled. Their text is the fill, as "#rrggbb".
typedef enum fill_use { FILLS_IGNORED, FILLS_BUT_WHITE, FILLS_ALL } fill_use;

typedef struct sheet {
    owner *owner;
    const char *path;
    const char *text; // UTF-8, with a NUL after it and none inside
    const char *end;
    char separator;
    char_array converted;
    char_array unquoted; // the latest cell, if it had quotes inside

    workbook_sheet book; // its name is null for a text sheet
    fill_use fills;
    char fill_text[sizeof "#rrggbb"];
} sheet;

// What to read of a file. Each may be null.
typedef struct sheet_choice {
    const text_encoding *encoding;
    const char *name; // of a workbook's sheet
    const char *range;
} sheet_choice;

// Reads a reference as Excel writes one: "B3:U22", "Map!B3:U22", "'Stage 1'!B3:U22" or "Map!". It may be null.
tsz_status sheet_choice_parse(owner *owner, const char *reference, char_array *storage, sheet_choice *choice);

#define SHEET_ENCODING_ADVICE                                                                                          \
    "save the sheet as CSV UTF-8, or name its encoding, such as cp932 or cp1252, with the \"encoding\" key, the load " \
    "option encoding or --encoding in the viewer"

bool sheet_has_extension(const char *path);

// Decodes the text and works out the separator. Where that is in doubt, the one wins under which most cells are in
// `words`. They may be null. The file must stay open. Close the sheet after a failure too.
tsz_status sheet_open(loader *loader, source *file, const sheet_choice *choice, const tile_names *words, sheet *opened);
void sheet_close(sheet *closed);

// Zeroed, it stands before the first cell. Columns and rows count from 0.
typedef struct sheet_cursor {
    const char *text; // without quotes or the spaces around it; it lasts until the next step on the sheet
    size_t length;    // 0 past the last cell
    uint32_t column;
    uint32_t row;
    cell_type type;
    uint32_t fill;
    bool is_merged; // with an earlier cell, which it repeats
    const char *next;
    size_t next_index; // in a workbook
    uint32_t next_column;
    uint32_t next_row;
} sheet_cursor;

// Steps to the next filled cell. Only a quote that is never closed is an error.
tsz_status sheet_step(sheet *sheet, sheet_cursor *cursor);

// Refuses a formula that has no result, or whose result is an error.
tsz_status sheet_check_result(const sheet *sheet, const sheet_cursor *cursor);

// Without the spaces around it.
span sheet_trim(const char *start, const char *end);

enum { SHEET_PLACE_CAPACITY = 24 };
// Such as "C7". Returns `text`.
const char *sheet_name_place(char text[SHEET_PLACE_CAPACITY], uint32_t column, uint32_t row);

// Puts the file and the cursor's place before the message.
void sheet_prefix(const sheet *sheet, const sheet_cursor *cursor);

typedef struct sheet_range {
    uint32_t first[2];
    uint32_t size[2];
} sheet_range;

static inline bool sheet_range_holds(const sheet_range *range, const sheet_cursor *cursor)
{
    return cursor->column - range->first[0] < range->size[0] && cursor->row - range->first[1] < range->size[1];
}

// Reads a range such as "B3:U22". The message has no place.
tsz_status sheet_range_parse(owner *owner, const char *text, sheet_range *range);

#endif
