// Cells written as numbers with commas between them. A map has millions, so they never go through json-c.
#ifndef TILEMAP_FILE_CELL_ARRAYS_H
#define TILEMAP_FILE_CELL_ARRAYS_H

#include "formats/json.h"

typedef struct text_span {
    const char *start;
    size_t length;
} text_span;

// Parses a JSON file, but for each string or array of numbers under a key "data". cell_array_find then gives the text
// between its quotes or brackets, with any escapes.
tsz_status cell_arrays_parse(loader *loader, const source *file, node *root);
// False if the value was neither.
bool cell_array_find(const node *at, const source *file, text_span *numbers);

// How many numbers the text holds, if it is well formed.
size_t cell_array_count(text_span numbers);
// Reads as many as cell_array_count gave. The message has no place.
tsz_status cell_array_read(owner *owner, text_span numbers, uint32_t *cells, size_t count);

#endif
