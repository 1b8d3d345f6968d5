// Cells as the text of a scene file. A row is either keys, one code point each with a space for an empty cell, or
// numbers with spaces between them. A tile's number may be followed by x, y and d for its flips, t and u for turns of
// 60 and 120 degrees, and s with a stored shape: "12 12x 7s34". Among numbers, "-" leaves a cell as it is.
#ifndef TILEMAP_FILE_CELL_TEXT_H
#define TILEMAP_FILE_CELL_TEXT_H

#include "formats/json.h"
#include "tilemap/file/tile_names.h"

typedef enum cell_notation { NOTATION_KEYS, NOTATION_TILES, NOTATION_NUMBERS } cell_notation;

size_t cell_text_count(const char *text, cell_notation notation);
// Gives a string of cells, unless it has too many.
tsz_status cell_text_get(const node *at, cell_notation notation, const char **text);

typedef struct cell_token {
    const char *start;
    const char *end;
    enum { TOKEN_CELL, TOKEN_SKIP, TOKEN_UNKNOWN_KEY, TOKEN_MALFORMED } kind;
    tsz_cell cell;
} cell_token;

// Steps to the next cell of a text, or gives false. Start with the text in `end`. `words` is needed for keys.
bool cell_text_next(cell_notation notation, const tile_names *words, cell_token *token);
// Fails for a token that is malformed or an unknown key. `position` counts from 1.
tsz_status cell_text_refuse(owner *owner, cell_notation notation, const tile_names *words, const cell_token *token,
                            size_t position);

// The tile that a string names by its key or its terrain.
tsz_status read_word(const node *at, const tile_names *words, uint32_t *tile);

// The key that stands for a cell in a row, or null if none does.
const char *cell_text_key(const tile_names *words, const char *tile_key, tsz_cell cell);
tsz_status cell_text_append(owner *owner, char_array *text, tsz_cell cell, cell_notation notation);

#endif
