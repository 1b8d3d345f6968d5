#include "tilemap/import/sheet/sheet.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

// Separators are tried on this much of a sheet.
enum { TRIAL_SIZE = 1 << 20, LETTER_COUNT = 26 };

// In the order of preference: the rarer a character is inside cells, the more it says where it does occur.
static const char separators[] = "\t;,";

// No-break, ideographic and zero-width spaces, and a stray byte order mark.
static const char wide_spaces[][4] = {"\xc2\xa0", "\xe3\x80\x80", "\xe2\x80\x8b", "\xe2\x80\xaf", "\xef\xbb\xbf"};

static size_t space_length(const char *start, const char *end, bool at_end)
{
    uint8_t edge = (uint8_t)(at_end ? end[-1] : *start);
    if (edge < 0x80) {
        return edge <= ' ';
    }
    for (size_t i = 0; i < COUNT_OF(wide_spaces); i++) {
        const char *space = wide_spaces[i];
        size_t length = space[2] ? 3 : 2;
        if (edge == (uint8_t)space[at_end ? length - 1 : 0] && (size_t)(end - start) >= length &&
            memcmp(at_end ? end - length : start, space, length) == 0) {
            return length;
        }
    }
    return 0;
}

span sheet_trim(const char *start, const char *end)
{
    size_t length;
    while (start < end && (length = space_length(start, end, false)) > 0) {
        start += length;
    }
    while (start < end && (length = space_length(start, end, true)) > 0) {
        end -= length;
    }
    return (span){start, end};
}

static void trim(const char *start, const char *end, sheet_cursor *cursor)
{
    const span text = sheet_trim(start, end);
    cursor->text = text.start;
    cursor->length = (size_t)(text.end - text.start);
}

static const char *cell_end(const sheet *sheet, const char *at)
{
    while (*at && *at != sheet->separator && *at != '\n' && *at != '\r') {
        at++;
    }
    return at;
}

// `at` starts after the opening quote, and ends on what follows the cell. As in Excel, text after the closing quote
// belongs to the cell.
static tsz_status read_quoted(sheet *sheet, const char **at, sheet_cursor *cursor)
{
    char_array *text = &sheet->unquoted;
    text->count = 0;
    for (;;) {
        const char *quote = strchr(*at, '"');
        if (!quote) {
            owner_say(sheet->owner, "the quote that opens this cell is never closed");
            sheet_prefix(sheet, cursor);
            return TSZ_BAD_FILE;
        }
        bool doubled = quote[1] == '"';
        TRY(text_append(sheet->owner, text, *at, (size_t)(quote - *at) + doubled));
        *at = quote + 1 + doubled;
        if (!doubled) {
            break;
        }
    }
    const char *end = cell_end(sheet, *at);
    TRY(text_append(sheet->owner, text, *at, (size_t)(end - *at)));
    *at = end;
    trim(text->items, ARRAY_END(text), cursor);
    return TSZ_OK;
}

static void step_in_workbook(sheet *sheet, sheet_cursor *cursor)
{
    const workbook_sheet *book = &sheet->book;
    for (cursor->length = 0; cursor->length == 0 && cursor->next_index < book->cells.count;) {
        const workbook_cell *cell = &book->cells.items[cursor->next_index++];
        cursor->text = book->texts.items + cell->text;
        if (!cell->text &&
            (sheet->fills == FILLS_ALL || (sheet->fills == FILLS_BUT_WHITE && cell->fill != UINT32_MAX))) {
            (void)snprintf(sheet->fill_text, sizeof sheet->fill_text, "#%06x", cell->fill & ~FILL_OPAQUE);
            cursor->text = sheet->fill_text;
        }
        cursor->length = strlen(cursor->text);
        cursor->column = cell->column;
        cursor->row = cell->row;
        cursor->type = cell->type;
        cursor->fill = cell->fill;
        cursor->is_merged = cell->cause == FROM_MERGE;
    }
}

tsz_status sheet_step(sheet *sheet, sheet_cursor *cursor)
{
    if (sheet->book.name) {
        step_in_workbook(sheet, cursor);
        return TSZ_OK;
    }
    const char *at = cursor->next ? cursor->next : sheet->text;
    for (cursor->length = 0; cursor->length == 0 && at < sheet->end;) {
        cursor->column = cursor->next_column;
        cursor->row = cursor->next_row;
        while (*at == ' ') {
            at++;
        }
        // ="007" is how programs keep Excel from making a number of a cell.
        at += at[0] == '=' && at[1] == '"';
        if (*at == '"') {
            at++;
            TRY(read_quoted(sheet, &at, cursor));
        } else {
            const char *start = at;
            at = cell_end(sheet, at);
            trim(start, at, cursor);
        }
        bool row_goes_on = *at == sheet->separator;
        cursor->next_column = row_goes_on ? cursor->column + 1 : 0;
        cursor->next_row += !row_goes_on;
        // A CRLF that went through a text stream once more has two CRs.
        at += at[0] == '\r' && at[1] == '\r' && at[2] == '\n';
        at += at[0] == '\r' && at[1] == '\n';
        at += at < sheet->end;
    }
    cursor->next = at;
    return TSZ_OK;
}

const char *sheet_name_place(char text[SHEET_PLACE_CAPACITY], uint32_t column, uint32_t row)
{
    char letters[sizeof "MWLQKWV"] = "";
    size_t first = sizeof letters - 1;
    for (uint32_t rest = column + 1; rest > 0; rest = (rest - 1) / LETTER_COUNT) {
        letters[--first] = (char)('A' + (rest - 1) % LETTER_COUNT);
    }
    (void)snprintf(text, SHEET_PLACE_CAPACITY, "%s%u", letters + first, row + 1);
    return text;
}

void sheet_prefix(const sheet *sheet, const sheet_cursor *cursor)
{
    char place[SHEET_PLACE_CAPACITY];
    if (sheet->book.name) {
        owner_prefix(sheet->owner, "%s:%.100s!%s: ", sheet->path, sheet->book.name,
                     sheet_name_place(place, cursor->column, cursor->row));
    } else {
        owner_prefix(sheet->owner, "%s:%u:%u: ", sheet->path, cursor->row + 1, cursor->column + 1);
    }
}

tsz_status sheet_check_result(const sheet *sheet, const sheet_cursor *cursor)
{
    if (cursor->type == CELL_UNCALCULATED) {
        owner_say(sheet->owner, "the formula has no stored result; open the workbook in Excel or LibreOffice, "
                                "recalculate it and save it");
    } else if (cursor->type == CELL_ERROR) {
        owner_say(sheet->owner, "the formula gives the error %.40s", cursor->text);
    } else {
        return TSZ_OK;
    }
    sheet_prefix(sheet, cursor);
    return TSZ_BAD_FILE;
}

// How well the sheet reads with its present separator.
typedef struct separator_score {
    size_t known_cells;
    size_t split_rows;  // those with a filled cell past the first column
    size_t plain_cells; // those with no other separator or quote inside
} separator_score;

static bool score_is_better(const separator_score *a, const separator_score *b)
{
    return a->known_cells != b->known_cells ? a->known_cells > b->known_cells
           : a->split_rows != b->split_rows ? a->split_rows > b->split_rows
                                            : a->plain_cells > b->plain_cells;
}

static tsz_status score_separator(sheet *sheet, const tile_names *words, separator_score *result)
{
    *result = (separator_score){0};
    uint32_t counted_row = UINT32_MAX;
    sheet_cursor cursor = {0};
    tsz_status status;
    while ((status = sheet_step(sheet, &cursor)) == TSZ_OK && cursor.length > 0 &&
           cursor.next - sheet->text <= TRIAL_SIZE) {
        result->known_cells += words && tile_names_find(words, cursor.text, cursor.length);
        bool plain = true;
        for (size_t i = 0; i < cursor.length && cursor.length > 1; i++) {
            plain &= !strchr("\t;,\"", cursor.text[i]);
        }
        result->plain_cells += plain;
        if (cursor.column > 0 && cursor.row != counted_row) {
            counted_row = cursor.row;
            result->split_rows++;
        }
    }
    return status == TSZ_BAD_FILE ? TSZ_OK : status;
}

// Excel obeys, and hides, a first line like "sep=;".
static bool take_stated_separator(sheet *sheet)
{
    const char *at = sheet->text + (*sheet->text == '"');
    if (strncmp(at, "sep=", strlen("sep=")) != 0 || !at[4] || !strchr("\t;,|:", at[4])) {
        return false;
    }
    sheet->separator = at[4];
    at += strcspn(at, "\r\n");
    at += at[0] == '\r' && at[1] == '\n';
    sheet->text = at + (at < sheet->end);
    return true;
}

static tsz_status choose_separator(sheet *sheet, const tile_names *words)
{
    if (take_stated_separator(sheet)) {
        return TSZ_OK;
    }
    char present[sizeof separators] = ",";
    size_t count = 0;
    for (const char *each = separators; *each; each++) {
        if (strchr(sheet->text, *each)) {
            present[count++] = *each;
        }
    }
    char chosen = present[0];
    separator_score best = {0};
    for (const char *each = present; *each && count > 1; each++) {
        separator_score score;
        sheet->separator = *each;
        TRY(score_separator(sheet, words, &score));
        if (score_is_better(&score, &best)) {
            best = score;
            chosen = *each;
        }
    }
    sheet->separator = chosen;
    return TSZ_OK;
}

// Excel saves tabs and UTF-16 as ".txt". Workbooks that are not read count, so that the message can say what to do.
bool sheet_has_extension(const char *path)
{
    static const char *const endings[] = {".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_with_any_case(path, endings[i])) {
            return true;
        }
    }
    return false;
}

static tsz_status open_workbook(loader *loader, const source *file, const sheet_choice *choice, const tile_names *words,
                                sheet *opened)
{
    sheet_range range = {0};
    if (choice->range) {
        TRY(sheet_range_parse(loader->owner, choice->range, &range));
    }
    if (!words || tile_names_find(words, "#ffffff", strlen("#ffffff"))) {
        opened->fills = FILLS_ALL;
    } else if (words->colors.entries.count > 0) {
        opened->fills = FILLS_BUT_WHITE;
    }
    const uint32_t reach[2] = {range.first[0] + range.size[0], range.first[1] + range.size[1]};
    return workbook_read(loader, file, choice->name, reach, &opened->book);
}

tsz_status sheet_open(loader *loader, source *file, const sheet_choice *choice, const tile_names *words, sheet *opened)
{
    *opened = (sheet){.owner = loader->owner, .path = file->path};
    TRY(source_check_plain_text(loader, file, sheet_has_extension));
    if (workbook_recognize(file)) {
        return open_workbook(loader, file, choice, words, opened);
    }
    if (file->size > 0 && (choice->name || text_ends_with_any_case(file->path, ".xlsx"))) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: this is no workbook%s", file->path,
                    choice->name ? ", so it has no sheets to choose from" : ", although its name says so");
    }
    if (file->size == 0) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: the file is empty, as after an export that failed", file->path);
    }
    TRY(source_apply_bom(loader, file));
    if (file->size > SLOW_TEXT_SIZE_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT, "%s: the sheet is larger than the limit of %d MiB", file->path,
                    SLOW_TEXT_SIZE_LIMIT >> 20);
    }
    span text;
    TRY(source_get_text(loader, file, choice->encoding, SHEET_ENCODING_ADVICE, &opened->converted, &text));
    opened->text = text.start;
    opened->end = text.end;
    return choose_separator(opened, words);
}

void sheet_close(sheet *closed)
{
    ARRAY_FREE(&closed->converted);
    ARRAY_FREE(&closed->unquoted);
    workbook_sheet_free(&closed->book);
}

tsz_status sheet_choice_parse(owner *owner, const char *reference, char_array *storage, sheet_choice *choice)
{
    const char *mark = reference ? strrchr(reference, '!') : NULL;
    choice->range = !mark ? reference : mark[1] ? mark + 1 : NULL;
    if (!mark) {
        return TSZ_OK;
    }
    const bool quoted = mark - reference >= 2 && *reference == '\'' && mark[-1] == '\'';
    TRY(text_append(owner, storage, "", 0));
    for (const char *at = reference + quoted; at < mark - quoted; at += 1 + (quoted && *at == '\'')) {
        TRY(text_append(owner, storage, at, 1));
    }
    choice->name = storage->items;
    return TSZ_OK;
}

// Reads "B3" or "$b$3". Returns where it ends, or null.
static const char *parse_corner(const char *at, uint32_t corner[2])
{
    enum { LARGEST = 100000000 };
    corner[0] = corner[1] = 0;
    at += strspn(at, " $");
    for (; (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z' && corner[0] < LARGEST; at++) {
        corner[0] = corner[0] * LETTER_COUNT + (uint32_t)((*at | 0x20) - 'a' + 1);
    }
    at += *at == '$';
    for (; text_is_digit(*at) && corner[1] < LARGEST; at++) {
        corner[1] = corner[1] * 10 + (uint32_t)(*at - '0');
    }
    return corner[0] && corner[1] ? at + strspn(at, " ") : NULL;
}

tsz_status sheet_range_parse(owner *owner, const char *text, sheet_range *range)
{
    uint32_t corners[2][2];
    const char *at = parse_corner(text, corners[0]);
    at = at ? parse_corner(*at == ':' ? at + 1 : text, corners[1]) : NULL;
    if (!at || *at) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "\"%s\" is no range like \"B3:U22\"", text);
    }
    for (int axis = 0; axis < 2; axis++) {
        bool ascends = corners[0][axis] <= corners[1][axis];
        range->first[axis] = corners[!ascends][axis] - 1;
        range->size[axis] = corners[ascends][axis] - range->first[axis];
    }
    return TSZ_OK;
}
