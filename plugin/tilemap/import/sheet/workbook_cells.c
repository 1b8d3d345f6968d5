// The cells of a workbook's sheet. Merged cells and the fills of whole rows and columns are spread into cells of their
// own; one sort then puts all in reading order, with the cell that counts first at each place.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/xml.h"
#include "tilemap/import/sheet/sheet.h"

// Excel's own limit is 32,767 characters.
enum { CELL_TEXT_LIMIT = 4 * 32767, SHEET_TEXT_MEBIBYTES = 128 };

typedef struct filled_band {
    sheet_range range;
    uint32_t fill;
    cell_cause cause;
} filled_band;

typedef struct cell_reader {
    workbook *book;
    owner *owner;
    workbook_sheet *sheet;
    uint32_array shared; // where each shared string starts in the sheet's texts
    ARRAY(sheet_range) merges;
    ARRAY(filled_band) bands;
    uint32_t next[2]; // the place of a cell that states none
    uint32_t rows_begun;

    workbook_cell cell;
    char_array value;
    bool in_cell;
    bool is_shared;
    bool has_formula;
    bool has_value;
    bool in_text;
    bool in_phonetic_guide;
} cell_reader;

// "_x000D_" stands for a character that XML cannot hold, and "_x005F_" for the underscore that would start such a code.
static void decode_escapes(char *text)
{
    enum { ESCAPE_LENGTH = 7 };
    char *out = text;
    while (*text) {
        if (*text == '_' && strncmp(text, "_x00", 4) == 0 && text[4] >= '0' && text[4] <= '7' && text[5] &&
            strchr("0123456789abcdefABCDEF", text[5]) && text[6] == '_') {
            const char code = (char)strtoul(text + 4, NULL, 16);
            *out++ = (char)(code ? code : ' ');
            text += ESCAPE_LENGTH;
        } else {
            *out++ = *text++;
        }
    }
    *out = '\0';
}

static tsz_status keep_text(cell_reader *reader, const char *text, uint32_t *start)
{
    char_array *texts = &reader->sheet->texts;
    const span kept = *text ? sheet_trim(text, text + strlen(text)) : (span){text, text};
    *start = kept.start < kept.end ? (uint32_t)texts->count : 0;
    if (*start == 0) {
        return TSZ_OK;
    }
    TRY(ARRAY_APPEND(reader->owner, texts, kept.start, (size_t)(kept.end - kept.start)));
    return ARRAY_PUSH(reader->owner, texts, '\0');
}

static tsz_status add_characters(void *user, const char *text, size_t length)
{
    cell_reader *reader = user;
    if (!reader->in_text || reader->in_phonetic_guide) {
        return TSZ_OK;
    }
    if (reader->value.count + length > CELL_TEXT_LIMIT) {
        return FAIL(reader->owner, TSZ_OVER_LIMIT, "a cell's text is over the limit of %d bytes", CELL_TEXT_LIMIT);
    }
    return text_append(reader->owner, &reader->value, text, length);
}

static tsz_status start_value(cell_reader *reader)
{
    reader->value.count = 0;
    return text_append(reader->owner, &reader->value, "", 0);
}

// The elements within a string, whose runs of rich text follow one another.
static void mark_text(cell_reader *reader, const char *name, bool opens)
{
    if (strcmp(name, "t") == 0 || strcmp(name, "v") == 0) {
        reader->in_text = opens;
        reader->has_value = true;
    } else if (strcmp(name, "rPh") == 0) {
        reader->in_phonetic_guide = opens;
    }
}

static tsz_status open_string_element(void *user, const char *name, const char **attributes)
{
    (void)attributes;
    mark_text(user, name, true);
    return strcmp(name, "si") == 0 ? start_value(user) : TSZ_OK;
}

static tsz_status close_string_element(void *user, const char *name)
{
    cell_reader *reader = user;
    mark_text(reader, name, false);
    if (strcmp(name, "si") != 0) {
        return TSZ_OK;
    }
    uint32_t start;
    decode_escapes(reader->value.items);
    TRY(keep_text(reader, reader->value.items, &start));
    TRY(start_value(reader));
    return ARRAY_PUSH(reader->owner, &reader->shared, start);
}

static uint32_t fill_of_format(const cell_reader *reader, const char **attributes, const char *name)
{
    const uint32_t format = workbook_integer(attributes, name, 0);
    return format < reader->book->fills.count ? reader->book->fills.items[format] : 0;
}

static tsz_status check_room(const cell_reader *reader, uint64_t added)
{
    if (reader->sheet->cells.count + added > WORKBOOK_CELL_LIMIT) {
        return FAIL(reader->owner, TSZ_OVER_LIMIT, "the sheet has more than the limit of %d cells",
                    WORKBOOK_CELL_LIMIT);
    }
    return TSZ_OK;
}

static tsz_status read_reference(const cell_reader *reader, const char *text, sheet_range *range)
{
    if (sheet_range_parse(reader->owner, text, range) != TSZ_OK ||
        range->first[0] + range->size[0] > WORKBOOK_COLUMNS || range->first[1] + range->size[1] > WORKBOOK_ROWS) {
        return FAIL(reader->owner, TSZ_BAD_FILE, "\"%.40s\" is no place in a sheet", text);
    }
    return TSZ_OK;
}

static tsz_status open_cell(cell_reader *reader, const char **attributes)
{
    const char *reference = xml_attribute(attributes, "r");
    if (reference) {
        sheet_range place;
        TRY(read_reference(reader, reference, &place));
        memcpy(reader->next, place.first, sizeof reader->next);
    } else if (reader->next[0] >= WORKBOOK_COLUMNS || reader->next[1] >= WORKBOOK_ROWS) {
        return FAIL(reader->owner, TSZ_BAD_FILE, "a cell lies outside the sheet");
    }
    const char *type = xml_attribute(attributes, "t");
    type = type ? type : "n";
    reader->cell = (workbook_cell){
        .row = reader->next[1],
        .column = (uint16_t)reader->next[0]++,
        .type = *type == 'n'   ? CELL_NUMBER
                : *type == 'b' ? CELL_BOOL
                : *type == 'e' ? CELL_ERROR
                               : CELL_TEXT,
        .cause = FROM_CELL,
        .fill = fill_of_format(reader, attributes, "s"),
    };
    reader->is_shared = strcmp(type, "s") == 0;
    reader->in_cell = true;
    reader->has_formula = reader->has_value = false;
    return start_value(reader);
}

static tsz_status refuse_value(const cell_reader *reader, const char *expected)
{
    char place[SHEET_PLACE_CAPACITY];
    return FAIL(reader->owner, TSZ_BAD_FILE, "cell %s holds \"%.40s\", which is no %s",
                sheet_name_place(place, reader->cell.column, reader->cell.row), reader->value.items, expected);
}

// A number gets its shortest text, since one program writes 1.1 as 1.1000000000000001, and another 1 as 1.0.
static tsz_status keep_value(cell_reader *reader, workbook_cell *cell)
{
    char *text = reader->value.items;
    char shortest[NUMBER_TEXT_CAPACITY];
    double number;
    if (cell->type == CELL_BOOL) {
        return keep_text(reader, *text == '0' || *text == 'f' ? "FALSE" : "TRUE", &cell->text);
    }
    if (!reader->is_shared && cell->type != CELL_NUMBER) {
        decode_escapes(text);
        return keep_text(reader, text, &cell->text);
    }
    if (!text_to_double(sheet_trim(text, text + reader->value.count).start, &number)) {
        return refuse_value(reader, "number");
    }
    if (!reader->is_shared) {
        const bool is_whole = !text[strspn(text, "0123456789")];
        return keep_text(reader, is_whole ? text : text_from_double(shortest, number), &cell->text);
    }
    if (number < 0 || number >= (double)reader->shared.count) {
        return refuse_value(reader, "index of a shared string");
    }
    cell->text = reader->shared.items[(size_t)number];
    return TSZ_OK;
}

static tsz_status close_cell(cell_reader *reader)
{
    workbook_cell cell = reader->cell;
    reader->in_cell = false;
    if (reader->value.count > 0) {
        TRY(keep_value(reader, &cell));
    } else if (reader->has_formula && !(reader->has_value && cell.type == CELL_TEXT)) {
        cell.type = CELL_UNCALCULATED;
        TRY(keep_text(reader, "=", &cell.text));
    }
    cell.type = cell.text ? cell.type : CELL_EMPTY;
    // An empty cell matters only where it leaves a gap in the fill of its row or its column.
    if (!cell.text && !cell.fill && reader->bands.count == 0) {
        return TSZ_OK;
    }
    TRY(check_room(reader, 1));
    return ARRAY_PUSH(reader->owner, &reader->sheet->cells, cell);
}

static tsz_status add_band(cell_reader *reader, filled_band band)
{
    return band.fill || reader->bands.count > 0 ? ARRAY_PUSH(reader->owner, &reader->bands, band) : TSZ_OK;
}

static tsz_status open_row(cell_reader *reader, const char **attributes)
{
    reader->rows_begun = workbook_integer(attributes, "r", reader->rows_begun + 1);
    reader->next[0] = 0;
    reader->next[1] = reader->rows_begun - 1;
    const char *has_format = xml_attribute(attributes, "customFormat");
    if (!has_format || (*has_format != '1' && *has_format != 't')) {
        return TSZ_OK;
    }
    return add_band(reader, (filled_band){{{0, reader->next[1]}, {WORKBOOK_COLUMNS, 1}},
                                          fill_of_format(reader, attributes, "s"),
                                          FROM_ROW});
}

static tsz_status open_sheet_element(void *user, const char *name, const char **attributes)
{
    cell_reader *reader = user;
    if (reader->in_cell) {
        reader->has_formula |= strcmp(name, "f") == 0;
        mark_text(reader, name, true);
        // Some programs put a value before an inline string, which then counts alone.
        return strcmp(name, "is") == 0 ? start_value(reader) : TSZ_OK;
    }
    if (strcmp(name, "c") == 0) {
        return open_cell(reader, attributes);
    }
    if (strcmp(name, "row") == 0) {
        return open_row(reader, attributes);
    }
    if (strcmp(name, "col") == 0) {
        const uint32_t first = workbook_integer(attributes, "min", 0);
        const uint32_t last = workbook_integer(attributes, "max", 0);
        const uint32_t fill = first > 0 && last >= first ? fill_of_format(reader, attributes, "style") : 0;
        const filled_band band = {{{first - 1, 0}, {last - first + 1, WORKBOOK_ROWS}}, fill, FROM_COLUMN};
        return fill ? add_band(reader, band) : TSZ_OK;
    } else if (strcmp(name, "mergeCell") == 0 && xml_attribute(attributes, "ref")) {
        sheet_range merge;
        TRY(read_reference(reader, xml_attribute(attributes, "ref"), &merge));
        return ARRAY_PUSH(reader->owner, &reader->merges, merge);
    }
    return TSZ_OK;
}

static tsz_status close_sheet_element(void *user, const char *name)
{
    cell_reader *reader = user;
    mark_text(reader, name, false);
    return reader->in_cell && strcmp(name, "c") == 0 ? close_cell(reader) : TSZ_OK;
}

static uint64_t place_of(const workbook_cell *cell)
{
    return (uint64_t)cell->row * WORKBOOK_COLUMNS + cell->column;
}

static int compare_cells(const void *first, const void *second)
{
    const workbook_cell *a = first;
    const workbook_cell *b = second;
    return place_of(a) == place_of(b) ? a->cause - b->cause : place_of(a) < place_of(b) ? -1 : 1;
}

static void sort_cells(workbook_sheet *sheet)
{
    for (size_t i = 1; i < sheet->cells.count; i++) {
        if (compare_cells(&sheet->cells.items[i - 1], &sheet->cells.items[i]) > 0) {
            qsort(sheet->cells.items, sheet->cells.count, sizeof(workbook_cell), compare_cells);
            return;
        }
    }
}

// Copies a cell all over the part of a range that lies within `extent`.
static tsz_status spread(cell_reader *reader, workbook_cell cell, const sheet_range *range, const uint32_t extent[2])
{
    uint32_t size[2];
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t room = extent[axis] > range->first[axis] ? extent[axis] - range->first[axis] : 0;
        size[axis] = range->size[axis] < room ? range->size[axis] : room;
    }
    const uint64_t count = (uint64_t)size[0] * size[1];
    TRY(check_room(reader, count));
    // The first of merged cells stays itself.
    for (uint32_t i = cell.cause == FROM_MERGE; i < count; i++) {
        cell.column = (uint16_t)(range->first[0] + i % size[0]);
        cell.row = range->first[1] + i / size[0];
        TRY(ARRAY_PUSH(reader->owner, &reader->sheet->cells, cell));
    }
    return TSZ_OK;
}

static tsz_status spread_all(cell_reader *reader, const uint32_t reach[2])
{
    static const uint32_t whole_sheet[2] = {WORKBOOK_COLUMNS, WORKBOOK_ROWS};
    workbook_sheet *sheet = reader->sheet;
    const size_t own_count = sheet->cells.count;
    sort_cells(sheet);
    for (size_t i = 0; i < reader->merges.count && own_count > 0; i++) {
        const sheet_range *merge = &reader->merges.items[i];
        workbook_cell first = {merge->first[1], (uint16_t)merge->first[0], CELL_EMPTY, FROM_CELL, 0, 0};
        const workbook_cell *found = bsearch(&first, sheet->cells.items, own_count, sizeof first, compare_cells);
        first = found ? *found : first;
        first.cause = FROM_MERGE;
        TRY(spread(reader, first, merge, whole_sheet));
    }
    uint32_t extent[2] = {reach[0] < WORKBOOK_COLUMNS ? reach[0] : WORKBOOK_COLUMNS, reach[1]};
    for (size_t i = 0; i < sheet->cells.count; i++) {
        const workbook_cell *cell = &sheet->cells.items[i];
        extent[0] = cell->column < extent[0] ? extent[0] : cell->column + 1u;
        extent[1] = cell->row < extent[1] ? extent[1] : cell->row + 1;
    }
    for (size_t i = 0; i < reader->bands.count; i++) {
        const filled_band *band = &reader->bands.items[i];
        const workbook_cell cell = {.type = CELL_EMPTY, .cause = (uint8_t)band->cause, .fill = band->fill};
        TRY(spread(reader, cell, &band->range, extent));
    }
    return TSZ_OK;
}

// One shared string can be in every cell, and each is read again for each, so their sum has a limit.
static tsz_status keep_cells_that_count(owner *owner, workbook_sheet *sheet)
{
    size_t text_size = 0;
    sort_cells(sheet);
    size_t kept = 0;
    uint64_t previous = UINT64_MAX;
    for (size_t i = 0; i < sheet->cells.count; i++) {
        const workbook_cell cell = sheet->cells.items[i];
        if (place_of(&cell) != previous && (cell.text || cell.fill)) {
            sheet->cells.items[kept++] = cell;
        }
        previous = place_of(&cell);
        text_size += strlen(sheet->texts.items + cell.text);
        if (text_size >> 20 >= SHEET_TEXT_MEBIBYTES) {
            return FAIL(owner, TSZ_OVER_LIMIT, "the cells hold more than the limit of %d MiB of text",
                        SHEET_TEXT_MEBIBYTES);
        }
    }
    sheet->cells.count = kept;
    return TSZ_OK;
}

static tsz_status read_cells(cell_reader *reader, const char *strings, const char *cells, const uint32_t reach[2])
{
    static const xml_handlers string_handlers = {open_string_element, close_string_element, add_characters};
    static const xml_handlers sheet_handlers = {open_sheet_element, close_sheet_element, add_characters};
    TRY(ARRAY_PUSH(reader->owner, &reader->sheet->texts, '\0'));
    if (strings) {
        TRY(workbook_parse_part(reader->book, strings, &string_handlers, reader));
    }
    TRY(workbook_parse_part(reader->book, cells, &sheet_handlers, reader));
    ARRAY_FREE(&reader->book->part);
    tsz_status status = spread_all(reader, reach);
    if (status == TSZ_OK) {
        status = keep_cells_that_count(reader->owner, reader->sheet);
    }
    if (status != TSZ_OK) {
        owner_prefix(reader->owner, "%s:%s: ", reader->book->archive.file->path, reader->sheet->name);
    }
    return status;
}

tsz_status workbook_read_cells(workbook *book, const char *strings, const char *cells, const uint32_t reach[2],
                               workbook_sheet *sheet)
{
    cell_reader reader = {.book = book, .owner = book->owner, .sheet = sheet};
    const tsz_status status = read_cells(&reader, strings, cells, reach);
    ARRAY_FREE(&reader.shared);
    ARRAY_FREE(&reader.merges);
    ARRAY_FREE(&reader.bands);
    ARRAY_FREE(&reader.value);
    return status;
}
