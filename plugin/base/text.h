// Strings, and numbers as text in the same way under every locale.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/array.h"

enum { NUMBER_TEXT_CAPACITY = 32 };

// Copies for memory_release; null when memory runs out.
char *text_copy(owner *owner, const char *text);
char *text_copy_part(owner *owner, const char *text, size_t length);

// Appends, and keeps a NUL after the array's last element.
tsz_status text_append(owner *owner, char_array *text, const char *part, size_t length);
tsz_status text_format(owner *owner, char_array *text, const char *format, ...) PRINTF_LIKE(3);

static inline bool text_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

// White space as JSON and XML have it.
static inline bool text_is_space(char character)
{
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

// How often a byte occurs.
size_t text_count(const char *text, size_t length, char wanted);

// These fold ASCII letters only.
char text_fold(char letter);
bool text_equal_any_case(const char *a, const char *b);
bool text_ends_with_any_case(const char *text, const char *ending);

// Reads a finite decimal number at the start of `text`. Returns where it ends, or null if there is none.
const char *text_to_double(const char *text, double *value);
// The shortest text that reads back as the same number. Both return `text`.
const char *text_from_double(char text[NUMBER_TEXT_CAPACITY], double value);
const char *text_from_float(char text[NUMBER_TEXT_CAPACITY], float value);

// The number of typing slips between two short words, for "did you mean".
size_t text_edit_distance(const char *a, const char *b);

#endif
