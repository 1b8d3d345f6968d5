#include "tilemap/file/cell_text.h"

#include <string.h>

#include "base/text.h"

static const char flag_letters[] = "xydtu";
static const tsz_cell flag_bits[] = {TSZ_CELL_FLIP_X, TSZ_CELL_FLIP_Y, TSZ_CELL_FLIP_DIAGONAL, TSZ_CELL_TURN_60,
                                     TSZ_CELL_TURN_120};

static bool is_gap(char c)
{
    return c == ' ' || c == ',';
}

size_t cell_text_count(const char *text, cell_notation notation)
{
    size_t count = 0;
    for (const char *at = text; *at; at++) {
        count += notation == NOTATION_KEYS ? (*at & 0xc0) != 0x80 : !is_gap(*at) && (at == text || is_gap(at[-1]));
    }
    return count;
}

// Null if there is no number up to `limit`.
static const char *read_number(const char *at, uint32_t limit, uint32_t *number)
{
    const char *start = at;
    uint64_t value = 0;
    for (; text_is_digit(*at) && value <= limit; at++) {
        value = value * 10 + (uint64_t)(*at - '0');
    }
    *number = (uint32_t)value;
    return at > start && value <= limit ? at : NULL;
}

static const char *read_tile(const char *at, tsz_cell *cell)
{
    at = read_number(at, TSZ_CELL_TILE_MASK, cell);
    for (const char *letter; at && *at && (letter = strchr(flag_letters, *at)) != NULL; at++) {
        *cell |= flag_bits[letter - flag_letters];
    }
    if (at && *at == 's') {
        uint32_t shape;
        at = read_number(at + 1, (TSZ_CELL_SHAPE_MASK >> TSZ_CELL_SHAPE_SHIFT) - 1, &shape);
        *cell |= (shape + 1) << TSZ_CELL_SHAPE_SHIFT;
    }
    return at;
}

static tsz_status read_numbers(owner *owner, const char *at, cell_notation notation, uint32_array *cells)
{
    enum { LONGEST_SHOWN = 20 };
    while (*(at += strspn(at, " ,"))) {
        uint32_t cell;
        const char *end = notation == NOTATION_TILES ? read_tile(at, &cell) : read_number(at, UINT32_MAX, &cell);
        if (!end || (*end && !is_gap(*end))) {
            size_t length = strcspn(at, " ,");
            return FAIL(owner, TSZ_BAD_FILE, "\"%.*s\" is not %s",
                        (int)(length < LONGEST_SHOWN ? length : LONGEST_SHOWN), at,
                        notation == NOTATION_TILES ? "a tile like 12, 12xy or 12s34" : "a whole number");
        }
        TRY(ARRAY_PUSH(owner, cells, cell));
        at = end;
    }
    return TSZ_OK;
}

static tsz_status read_keys(owner *owner, const char *at, const tile_names *words, uint32_array *cells)
{
    const char *end = at + strlen(at);
    while (at < end) {
        uint32_t code = 0;
        size_t length = text_decode(at, (size_t)(end - at), &code);
        if (length == 0) {
            return FAIL(owner, TSZ_BAD_FILE, "the text is not UTF-8");
        }
        const uint32_t *tile = code == ' ' ? NULL : hash_map_find(&words->exact, at, length);
        if (!tile && code != ' ') {
            tile_names_refuse(owner, words, at, length);
            return TSZ_BAD_FILE;
        }
        TRY(ARRAY_PUSH(owner, cells, tile ? *tile : 0));
        at += length;
    }
    return TSZ_OK;
}

tsz_status cell_text_read(const node *at, cell_notation notation, const tile_names *words, uint32_array *cells)
{
    owner *owner = at->loader->owner;
    const char *text;
    TRY(node_string(at, &text));
    if (cell_text_count(text, notation) > TSZ_TILEMAP_SIDE_LIMIT) {
        return node_locate_error(
            at, FAIL(owner, TSZ_OVER_LIMIT, "a row has more than the limit of %d cells", TSZ_TILEMAP_SIDE_LIMIT));
    }
    cells->count = 0;
    tsz_status status =
        notation == NOTATION_KEYS ? read_keys(owner, text, words, cells) : read_numbers(owner, text, notation, cells);
    if (status != TSZ_OK) {
        owner_prefix(owner, "cell %zu: ", cells->count + 1);
    }
    return node_locate_error(at, status);
}

tsz_status read_word(const node *at, const tile_names *words, uint32_t *tile)
{
    const char *word;
    TRY(node_string(at, &word));
    *tile = tile_names_find(words, word, strlen(word));
    if (*tile == 0 || *tile == TILE_NAMES_AMBIGUOUS) {
        tile_names_refuse(at->loader->owner, words, word, strlen(word));
        return node_locate_error(at, TSZ_BAD_FILE);
    }
    return TSZ_OK;
}

const char *cell_text_key(const tile_names *words, const char *tile_key, tsz_cell cell)
{
    size_t length = tile_key ? strlen(tile_key) : 0;
    uint32_t code = 0;
    if (length == 0 || text_decode(tile_key, length, &code) != length || code <= ' ') {
        return NULL;
    }
    const uint32_t *tile = hash_map_find(&words->exact, tile_key, length);
    return tile && *tile == cell ? tile_key : NULL;
}

// Writes backwards, and returns the new start.
static char *print_number(char *end, uint32_t number)
{
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return end;
}

tsz_status cell_text_append(owner *owner, char_array *text, tsz_cell cell, cell_notation notation)
{
    char token[NUMBER_TEXT_CAPACITY];
    char *start = token + sizeof token;
    if (notation == NOTATION_TILES) {
        if (cell & TSZ_CELL_SHAPE_MASK) {
            start = print_number(start, ((cell & TSZ_CELL_SHAPE_MASK) >> TSZ_CELL_SHAPE_SHIFT) - 1);
            *--start = 's';
        }
        for (size_t i = COUNT_OF(flag_bits); i-- > 0;) {
            if (cell & flag_bits[i]) {
                *--start = flag_letters[i];
            }
        }
        cell &= TSZ_CELL_TILE_MASK;
    }
    start = print_number(start, cell);
    if (text->count > 0) {
        *--start = ' ';
    }
    return text_append(owner, text, start, (size_t)(token + sizeof token - start));
}
