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

static void next_number(const char *at, cell_notation notation, cell_token *token)
{
    const char *end = *at == '-'                   ? at + 1
                      : notation == NOTATION_TILES ? read_tile(at, &token->cell)
                                                   : read_number(at, UINT32_MAX, &token->cell);
    token->end = at + strcspn(at, " ,");
    token->kind = end != token->end ? TOKEN_MALFORMED : *at == '-' ? TOKEN_SKIP : TOKEN_CELL;
}

static void next_key(const char *at, const tile_names *words, cell_token *token)
{
    enum { LONGEST_SEQUENCE = 4 };
    uint32_t code = 0;
    size_t length = text_decode(at, strnlen(at, LONGEST_SEQUENCE), &code);
    const uint32_t *tile = code == ' ' ? NULL : hash_map_find(&words->exact, at, length);
    token->end = at + (length > 0 ? length : 1);
    token->cell = tile ? *tile : 0;
    token->kind = length == 0 ? TOKEN_MALFORMED : tile || code == ' ' ? TOKEN_CELL : TOKEN_UNKNOWN_KEY;
}

bool cell_text_next(cell_notation notation, const tile_names *words, cell_token *token)
{
    const char *at = token->end + (notation == NOTATION_KEYS ? 0 : strspn(token->end, " ,"));
    if (!*at) {
        return false;
    }
    token->start = at;
    if (notation == NOTATION_KEYS) {
        next_key(at, words, token);
    } else {
        next_number(at, notation, token);
    }
    return true;
}

tsz_status cell_text_refuse(owner *owner, cell_notation notation, const tile_names *words, const cell_token *token,
                            size_t position)
{
    enum { LONGEST_SHOWN = 20 };
    const size_t length = (size_t)(token->end - token->start);
    if (token->kind == TOKEN_UNKNOWN_KEY) {
        tile_names_refuse(owner, words, token->start, length);
    } else if (notation == NOTATION_KEYS) {
        owner_say(owner, "the text is not UTF-8");
    } else {
        owner_say(owner, "\"%.*s\" is not %s", (int)(length < LONGEST_SHOWN ? length : LONGEST_SHOWN), token->start,
                  notation == NOTATION_TILES ? "a tile like 12, 12xy or 12s34" : "a whole number");
    }
    owner_prefix(owner, "cell %zu: ", position);
    return TSZ_BAD_FILE;
}

tsz_status cell_text_get(const node *at, cell_notation notation, const char **text)
{
    TRY(node_string(at, text));
    if (cell_text_count(*text, notation) > TSZ_TILEMAP_SIDE_LIMIT) {
        return node_locate_error(at, FAIL(at->loader->owner, TSZ_OVER_LIMIT,
                                          "a row has more than the limit of %d cells", TSZ_TILEMAP_SIDE_LIMIT));
    }
    return TSZ_OK;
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
