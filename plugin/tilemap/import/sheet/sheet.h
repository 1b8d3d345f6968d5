// CSV and TSV files as spreadsheet programs save them, read as a stream of their filled cells.
#ifndef TILEMAP_IMPORT_SHEET_SHEET_H
#define TILEMAP_IMPORT_SHEET_SHEET_H

#include "formats/loader.h"
#include "tilemap/file/tile_names.h"

typedef struct sheet {
    owner *owner;
    const char *path;
    const char *text; // UTF-8, with a NUL after it and none inside
    const char *end;
    char separator;
    char_array converted;
    char_array unquoted; // the latest cell, if it had quotes inside
} sheet;

#define SHEET_ENCODING_ADVICE                                                                                          \
    "save the sheet as CSV UTF-8, or name its encoding, such as cp932 or cp1252, with the \"encoding\" key, the load " \
    "option encoding or --encoding in the viewer"

bool sheet_has_extension(const char *path);

// Decodes the text and works out the separator. Where that is in doubt, the one wins under which most cells are in
// `words`. Both `encoding` and `words` may be null. The file must stay open. Close the sheet after a failure too.
tsz_status sheet_open(loader *loader, source *file, const text_encoding *encoding, const tile_names *words,
                      sheet *opened);
void sheet_close(sheet *closed);

// Zeroed, it stands before the first cell. Columns and rows count from 0.
typedef struct sheet_cursor {
    const char *text; // without quotes or the spaces around it; it lasts until the next step on the sheet
    size_t length;    // 0 past the last cell
    uint32_t column;
    uint32_t row;
    const char *next;
    uint32_t next_column;
    uint32_t next_row;
} sheet_cursor;

// Steps to the next filled cell. Only a quote that is never closed is an error.
tsz_status sheet_step(sheet *sheet, sheet_cursor *cursor);

// Puts the file and the cursor's place before the message.
void sheet_prefix(const sheet *sheet, const sheet_cursor *cursor);

typedef struct sheet_range {
    uint32_t first[2];
    uint32_t size[2];
} sheet_range;

// Reads a range such as "B3:U22". The message has no place.
tsz_status sheet_range_parse(owner *owner, const char *text, sheet_range *range);

#endif
