#include "tilemap/import/sheet/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/object_format.h"
#include "tilemap/file/map_data.h"
#include "tilemap/file/map_size.h"

tsz_status sheet_step_past_title(sheet *sheet, sheet_cursor *cursor)
{
    *cursor = (sheet_cursor){0};
    TRY(sheet_step(sheet, cursor));
    do {
        TRY(sheet_step(sheet, cursor));
    } while (cursor->length > 0 && (cursor->is_merged || (cursor->row == 0 && cursor->type == CELL_EMPTY)));
    return TSZ_OK;
}

tsz_status sheet_find_lone_first_cell(sheet *sheet, sheet_cursor *cursor, bool *found)
{
    sheet_cursor second;
    TRY(sheet_step_past_title(sheet, &second));
    *cursor = (sheet_cursor){0};
    TRY(sheet_step(sheet, cursor));
    *found = cursor->length > 0 && cursor->row == 0 && cursor->type != CELL_EMPTY && cursor->type < CELL_ERROR &&
             (second.length == 0 || second.row > 0);
    return TSZ_OK;
}

void sheet_range_include(sheet_range *range, const sheet_cursor *cursor)
{
    if (cursor->row >= range->first[1]) {
        range->size[0] = cursor->column < range->size[0] ? range->size[0] : cursor->column + 1;
        range->size[1] = cursor->row - range->first[1] + 1;
    }
}

static tsz_status measure(sheet *sheet, sheet_range *range)
{
    sheet_cursor cursor = {0};
    for (;;) {
        TRY(sheet_step(sheet, &cursor));
        if (cursor.length == 0) {
            return TSZ_OK;
        }
        sheet_range_include(range, &cursor);
    }
}

static tsz_status find_tile(sheet *sheet, const tile_names *words, const sheet_cursor *cursor, sheet_source *memory,
                            tsz_cell *cell)
{
    TRY(sheet_check_result(sheet, cursor));
    const uint32_t *known = hash_map_find(&memory->words, cursor->text, cursor->length);
    *cell = known ? *known : tile_names_find(words, cursor->text, cursor->length);
    if (*cell == 0 || *cell == TILE_NAMES_AMBIGUOUS) {
        if (cursor->type == CELL_EMPTY) {
            owner_say(sheet->owner, "no tile has the \"cell_color\" %s, which fills this cell", cursor->text);
        } else {
            tile_names_refuse(sheet->owner, words, cursor->text, cursor->length);
        }
        sheet_prefix(sheet, cursor);
        return TSZ_BAD_FILE;
    }
    return known ? TSZ_OK : hash_map_set(sheet->owner, &memory->words, cursor->text, cursor->length, *cell);
}

static tsz_status keep_note(owner *owner, const sheet_cursor *cursor, sheet_source *memory)
{
    sheet_note note = {.row = cursor->row, .column = cursor->column, .start = (uint32_t)memory->note_text.count};
    TRY(ARRAY_APPEND(owner, &memory->note_text, cursor->text, cursor->length));
    TRY(ARRAY_PUSH(owner, &memory->note_text, '\0'));
    return ARRAY_PUSH(owner, &memory->notes, note);
}

tsz_status sheet_grid_fill(sheet *sheet, const tile_names *words, const sheet_range *range, sheet_grid *grid)
{
    tsz_status status = map_size_check(sheet->owner, range->size[0], range->size[1], 1);
    if (status != TSZ_OK) {
        owner_prefix(sheet->owner, "%s: ", sheet->path);
        return status;
    }
    memcpy(grid->size, range->size, sizeof grid->size);
    grid->cells = memory_zeroed(sheet->owner, (size_t)range->size[0] * range->size[1], sizeof *grid->cells);
    if (!grid->cells) {
        return TSZ_OUT_OF_MEMORY;
    }
    sheet_cursor cursor = {0};
    for (;;) {
        TRY(sheet_step(sheet, &cursor));
        if (cursor.length == 0) {
            return TSZ_OK;
        }
        uint32_t column = cursor.column - range->first[0];
        uint32_t row = cursor.row - range->first[1];
        if (column < range->size[0] && row < range->size[1]) {
            TRY(find_tile(sheet, words, &cursor, &grid->memory, &grid->cells[(size_t)row * range->size[0] + column]));
        } else if (cursor.type != CELL_EMPTY && cursor.type != CELL_UNCALCULATED) {
            TRY(keep_note(sheet->owner, &cursor, &grid->memory));
        }
    }
}

static bool is_version_1(const node *keys)
{
    return keys && node_format_version(keys) == 1;
}

tsz_status sheet_grid_skip_title(sheet *sheet, const node *keys, sheet_range *range, sheet_grid *grid)
{
    sheet_cursor second;
    TRY(sheet_step_past_title(sheet, &second));
    *range = (sheet_range){.first = {0, second.length > 0 ? second.row : 1}};
    grid->memory.reading.row_shift = is_version_1(keys) && !sheet->book.name ? (int32_t)range->first[1] - 1 : 0;
    return TSZ_OK;
}

static tsz_status keep_optional_text(owner *owner, const char *text, char **kept)
{
    *kept = text ? text_copy(owner, text) : NULL;
    return text && !*kept ? TSZ_OUT_OF_MEMORY : TSZ_OK;
}

tsz_status sheet_grid_open(loader *loader, source *file, const node *keys, const tile_names *words, sheet_choice choice,
                           sheet *opened, sheet_grid *grid)
{
    *opened = (sheet){0};
    if (keys) {
        TRY(read_optional_string(keys, "sheet", &choice.name));
        TRY(read_optional_string(keys, "range", &choice.range));
    }
    TRY(keep_optional_text(loader->owner, choice.name, &grid->memory.name));
    TRY(keep_optional_text(loader->owner, choice.range, &grid->memory.range));
    grid->memory.reading.is_workbook = workbook_recognize(file);
    TRY(loader_keep_path(loader, file->path, &grid->memory.path));
    const text_encoding **encoding = &grid->memory.reading.encoding;
    const node key = keys ? node_member(keys, "encoding") : (node){0};
    *encoding = loader->encoding;
    grid->memory.reading.had_root = loader->options.root != NULL;
    if (key.value) {
        const char *name;
        grid->memory.reading.states_encoding = true;
        TRY(node_string(&key, &name));
        TRY(text_encoding_find(loader->owner, name, encoding));
    } else if (grid->memory.reading.is_workbook) {
        *encoding = NULL;
    } else if (!*encoding && is_version_1(keys)) {
        TRY(sheet_migrate_encoding(loader, file, words, encoding));
        grid->encoding_is_migrated = *encoding != NULL;
    }
    choice.encoding = *encoding;
    return sheet_open(loader, file, &choice, words, opened);
}

static tsz_status read_open_sheet(sheet *sheet, const node *keys, const tile_names *words, sheet_grid *grid)
{
    sheet_range range = {0};
    if (grid->memory.range) {
        TRY(sheet_range_parse(sheet->owner, grid->memory.range, &range));
        return sheet_grid_fill(sheet, words, &range, grid);
    }
    sheet_cursor first;
    bool alone;
    TRY(sheet_find_lone_first_cell(sheet, &first, &alone));
    if (alone && tile_names_find(words, first.text, first.length) == 0) {
        TRY(sheet_grid_skip_title(sheet, keys, &range, grid));
    }
    TRY(measure(sheet, &range));
    return sheet_grid_fill(sheet, words, &range, grid);
}

tsz_status sheet_grid_read(loader *loader, source *file, const node *keys, const tile_names *words, sheet_choice choice,
                           sheet_grid *grid)
{
    *grid = (sheet_grid){0};
    sheet opened;
    tsz_status status = sheet_grid_open(loader, file, keys, words, choice, &opened, grid);
    if (status == TSZ_OK) {
        status = read_open_sheet(&opened, keys, words, grid);
    }
    if (status == TSZ_BAD_FILE && grid->encoding_is_migrated && grid->memory.reading.encoding) {
        owner_say(loader->owner,
                  "%s. The text is not UTF-8 and was read as %s; if that is wrong, " SHEET_ENCODING_ADVICE,
                  loader->owner->message, grid->memory.reading.encoding->name);
    }
    sheet_close(&opened);
    return status;
}

void sheet_source_free(sheet_source *memory)
{
    memory_release(memory->path);
    memory_release(memory->name);
    memory_release(memory->range);
    memory_release(memory->only);
    memory_release(memory->beneath);
    hash_map_free(&memory->words);
    ARRAY_FREE(&memory->notes);
    ARRAY_FREE(&memory->note_text);
}

void sheet_grid_free(sheet_grid *grid)
{
    memory_release(grid->cells);
    sheet_source_free(&grid->memory);
}

static int compare_notes(const void *first, const void *second)
{
    const sheet_note *a = first;
    const sheet_note *b = second;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row) : (a->column > b->column) - (a->column < b->column);
}

const char *sheet_source_find_note(const sheet_source *memory, uint32_t column, uint32_t row)
{
    const sheet_note wanted = {.row = row, .column = column};
    const sheet_note *found =
        memory->notes.count ? bsearch(&wanted, memory->notes.items, memory->notes.count, sizeof wanted, compare_notes)
                            : NULL;
    return found ? memory->note_text.items + found->start : "";
}
