#include "base/text.h"

#include <stdio.h>
#include <string.h>

char *text_copy_part(owner *owner, const char *text, size_t length)
{
    char *copy = memory_uninitialized(owner, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

char *text_copy(owner *owner, const char *text)
{
    return text_copy_part(owner, text, strlen(text));
}

tsz_status text_append(owner *owner, char_array *text, const char *part, size_t length)
{
    TRY(ARRAY_RESERVE(owner, text, text->count + length + 1));
    TRY(ARRAY_APPEND(owner, text, part, length));
    text->items[text->count] = '\0';
    return TSZ_OK;
}

tsz_status text_format(owner *owner, char_array *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a text is longer than the limit of 2 GB");
    }
    TRY(ARRAY_RESERVE(owner, text, text->count + (size_t)length + 1));
    va_start(arguments, format);
    vsnprintf(text->items + text->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->count += (size_t)length;
    return TSZ_OK;
}

size_t text_count(const char *text, size_t length, char wanted)
{
    enum { BLOCK = 64 }; // a loop of fixed length becomes vector code
    size_t count = 0;
    for (; length >= BLOCK; text += BLOCK, length -= BLOCK) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            in_block += text[i] == wanted;
        }
        count += in_block;
    }
    for (size_t i = 0; i < length; i++) {
        count += text[i] == wanted;
    }
    return count;
}

char text_fold(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool text_equal_any_case(const char *a, const char *b)
{
    while (*a && text_fold(*a) == text_fold(*b)) {
        a++;
        b++;
    }
    return text_fold(*a) == text_fold(*b);
}

bool text_ends_with_any_case(const char *text, const char *ending)
{
    size_t length = strlen(text);
    size_t wanted = strlen(ending);
    return length >= wanted && text_equal_any_case(text + length - wanted, ending);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Levenshtein's distance, a row at a time, without regard to case.
size_t text_edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 48 };
    size_t a_length = smaller(strlen(a), LONGEST);
    size_t b_length = smaller(strlen(b), LONGEST);
    size_t row[LONGEST + 1];
    for (size_t j = 0; j <= LONGEST; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t replaced = diagonal + (text_fold(a[i]) != text_fold(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = smaller(replaced, smaller(row[j], row[j + 1]) + 1);
        }
    }
    return row[b_length];
}
