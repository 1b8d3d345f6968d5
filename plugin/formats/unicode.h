// UTF-8 and Unicode folding, through utf8proc.
#ifndef FORMATS_UNICODE_H
#define FORMATS_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Decodes one UTF-8 sequence and returns its length in bytes, or 0 if it is not valid.
size_t text_decode(const char *text, size_t length, uint32_t *code_point);
// How many bytes at the start are valid UTF-8.
size_t text_valid_length(const char *text, size_t length);

// Room for the longest file name, with its accents taken apart.
enum { FOLDED_CAPACITY = 1024 };

// A key under which texts that differ only in their spelling are equal.
typedef struct folded_text {
    char text[FOLDED_CAPACITY]; // with a NUL after it
    size_t size;                // 0 for a text that is too long or is not UTF-8
} folded_text;

typedef enum fold_kind {
    FOLD_CANONICAL,     // letter case, and composed or separate accents: as file systems compare names
    FOLD_COMPATIBILITY, // also full-width forms, ligatures and the like
} fold_kind;

void unicode_fold(const char *text, size_t length, fold_kind kind, folded_text *folded);

#endif
