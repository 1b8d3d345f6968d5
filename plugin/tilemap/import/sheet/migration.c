// What a scene file of version 1 leaves unsaid about a sheet. Release 1.0 guessed among a few encodings, so the
// migration finds the one that the scene was made for, and a save then writes it down.
#include <string.h>

#include "tilemap/import/sheet/grid.h"

enum { CODE_PAGE_SHIFT_JIS = 932, CODE_PAGE_WESTERN = 1252 };

// With no terrains given, any cell counts.
static tsz_status count_named_cells(loader *loader, source *file, const tile_names *words,
                                    const text_encoding *encoding, size_t *count)
{
    sheet opened;
    sheet_cursor cursor = {0};
    tsz_status status = sheet_open(loader, file, &(sheet_choice){.encoding = encoding}, words, &opened);
    while (status == TSZ_OK && (status = sheet_step(&opened, &cursor)) == TSZ_OK && cursor.length > 0) {
        *count += !words || tile_names_find(words, cursor.text, cursor.length) != 0;
    }
    sheet_close(&opened);
    return status;
}

// Every kana and common kanji starts with a byte from 0x81 to 0x9F, where Windows-1252 has only rare signs.
static bool has_shift_jis_lead_byte(const source *file)
{
    for (const uint8_t *at = (const uint8_t *)file->data; *at; at++) {
        if (*at > 0x80 && *at < 0xA0) {
            return true;
        }
    }
    return false;
}

tsz_status sheet_migrate_encoding(loader *loader, source *file, const tile_names *words, const text_encoding **found)
{
    *found = NULL;
    TRY(source_apply_bom(loader, file));
    const bool has_zero = strlen(file->data) < file->size;
    if (file->marked_encoding || (!has_zero && text_valid_length(file->data, file->size) == file->size)) {
        return TSZ_OK;
    }
    // The first wins where both fit, as when only a title is not ASCII.
    static const unsigned candidates[][2] = {{CODE_PAGE_WESTERN, CODE_PAGE_SHIFT_JIS},
                                             {CODE_PAGE_SHIFT_JIS, CODE_PAGE_WESTERN},
                                             {CODE_PAGE_UTF16LE, CODE_PAGE_UTF16BE}};
    const unsigned *pair = candidates[has_zero ? 2 : has_shift_jis_lead_byte(file)];
    size_t most = 0;
    for (size_t i = 0; i < 2; i++) {
        const text_encoding *candidate = text_encoding_of_code_page(pair[i]);
        size_t count = 0;
        tsz_status status = count_named_cells(loader, file, words, candidate, &count);
        if (status != TSZ_OK && status != TSZ_BAD_FILE) {
            return status;
        }
        if (status == TSZ_OK && (count > most || !*found)) {
            most = count;
            *found = candidate;
        }
    }
    return TSZ_OK;
}
