// One sheet of an .xlsx workbook (ECMA-376, SpreadsheetML), as a list of its filled cells.
#ifndef TILEMAP_IMPORT_SHEET_WORKBOOK_H
#define TILEMAP_IMPORT_SHEET_WORKBOOK_H

#include "formats/archive.h"

enum { WORKBOOK_CELL_LIMIT = 1 << 22, WORKBOOK_COLUMNS = 16384, WORKBOOK_ROWS = 1048576 };

// A fill is 0xffrrggbb, or 0 for none.
#define FILL_OPAQUE 0xff000000u

typedef enum cell_type {
    CELL_UNTYPED, // of a text sheet
    CELL_EMPTY,   // it has only a fill
    CELL_TEXT,
    CELL_NUMBER,
    CELL_BOOL,
    CELL_ERROR,        // such as #N/A
    CELL_UNCALCULATED, // a formula without a stored result
} cell_type;

// What gave a cell. Where several do, the first here counts.
typedef enum cell_cause { FROM_MERGE, FROM_CELL, FROM_ROW, FROM_COLUMN } cell_cause;

typedef struct workbook_cell {
    uint32_t row;
    uint16_t column;
    uint8_t type;
    uint8_t cause;
    uint32_t fill;
    uint32_t text; // where it starts in the sheet's `texts`
} workbook_cell;

typedef struct workbook_sheet {
    char *name;
    ARRAY(workbook_cell) cells; // in reading order
    char_array texts;           // each ends with a NUL, and the first is empty
} workbook_sheet;

// Whether the first bytes are those of any kind of workbook.
bool workbook_recognize(const source *file);
// Reads the sheet with a name, or for null the first that is not hidden. Fills of whole rows and columns reach as far
// as the sheet's cells do, and at least to `reach`. Free the sheet after a failure too.
tsz_status workbook_read(loader *loader, const source *file, const char *name, const uint32_t reach[2],
                         workbook_sheet *sheet);
void workbook_sheet_free(workbook_sheet *sheet);

// ---- For the readers of a workbook's parts ----

typedef struct workbook {
    owner *owner;
    archive archive;
    char_array part;    // the latest that was unpacked
    uint32_array fills; // by the index of a cell format
} workbook;

struct xml_handlers;
tsz_status workbook_parse_part(workbook *book, const char *part, const struct xml_handlers *handlers, void *user);
// An attribute that is a whole number, or else `otherwise`.
uint32_t workbook_integer(const char *const *attributes, const char *name, uint32_t otherwise);

// These take the names of parts. All but a sheet's are null where the workbook has none.
tsz_status workbook_read_fills(workbook *book, const char *styles, const char *theme);
tsz_status workbook_read_cells(workbook *book, const char *strings, const char *cells, const uint32_t reach[2],
                               workbook_sheet *sheet);

#endif
