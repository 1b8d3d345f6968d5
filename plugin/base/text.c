#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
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

static const char *read_exponent(const char *text, long *exponent)
{
    enum { BEYOND_ANY_DOUBLE = 100000 };
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!text_is_digit(*at)) {
        return text;
    }
    long value = 0;
    for (; text_is_digit(*at); at++) {
        value = value < BEYOND_ANY_DOUBLE ? value * 10 + (*at - '0') : value;
    }
    *exponent += text[1] == '-' ? -value : value;
    return at;
}

// `plain` is a sign and digits, with room after them. Up to 15 digits and powers of ten up to 22 are exact in a double,
// so one operation rounds correctly (Clinger, "How to read floating point numbers accurately", 1990).
static double scale_digits(char *plain, size_t length, long exponent)
{
    enum { EXACT_DIGITS = 15, EXACT_EXPONENT = 22 };
    if (length > strlen("+0") + EXACT_DIGITS || labs(exponent) > EXACT_EXPONENT) {
        snprintf(plain + length, NUMBER_TEXT_CAPACITY, "e%ld", exponent);
        return strtod(plain, NULL);
    }
    double digits = 0;
    double power = 1;
    for (size_t i = 1; i < length; i++) {
        digits = 10 * digits + (plain[i] - '0');
    }
    for (long i = 0; i < labs(exponent); i++) {
        power *= 10;
    }
    digits = *plain == '-' ? -digits : digits;
    return exponent < 0 ? digits / power : digits * power;
}

// strtod expects the locale's decimal mark, so it is given the number without one: 1.25 as 125e-2.
const char *text_to_double(const char *text, double *value)
{
    enum { DIGIT_LIMIT = 48 };
    char plain[DIGIT_LIMIT + NUMBER_TEXT_CAPACITY] = {*text == '-' ? '-' : '+', '0'};
    size_t length = 2;
    long exponent = 0;
    bool any_digit = false;
    bool in_fraction = false;
    const char *at = text + (*text == '-' || *text == '+');
    for (; text_is_digit(*at) || (*at == '.' && !in_fraction); at++) {
        if (*at == '.') {
            in_fraction = true;
            continue;
        }
        any_digit = true;
        exponent -= in_fraction;
        if (length == DIGIT_LIMIT) {
            exponent++;
        } else if (length > 2 || *at != '0') {
            plain[length++] = *at;
        }
    }
    if (!any_digit) {
        return NULL;
    }
    at = read_exponent(at, &exponent);
    double result = scale_digits(plain, length, exponent);
    if (!isfinite(result)) {
        return NULL;
    }
    *value = result;
    return at;
}

static void print_digits(char text[NUMBER_TEXT_CAPACITY], double value, int digits)
{
    char local[2 * NUMBER_TEXT_CAPACITY];
    snprintf(local, sizeof local, "%.*g", digits, value);
    size_t length = 0;
    for (const char *at = local; *at && length + 1 < NUMBER_TEXT_CAPACITY; at++) {
        if (text_is_digit(*at) || strchr("+-aefin", *at)) {
            text[length++] = *at;
        } else if (length == 0 || text[length - 1] != '.') {
            text[length++] = '.';
        }
    }
    text[length] = '\0';
}

static const char *print_shortest(char text[NUMBER_TEXT_CAPACITY], double value, int fewest, int most, bool single)
{
    for (int digits = fewest; digits <= most; digits++) {
        double back;
        print_digits(text, value, digits);
        if (text_to_double(text, &back) && (single ? (float)back == (float)value : back == value)) {
            break;
        }
    }
    return text;
}

const char *text_from_double(char text[NUMBER_TEXT_CAPACITY], double value)
{
    return print_shortest(text, value, 15, 17, false);
}

const char *text_from_float(char text[NUMBER_TEXT_CAPACITY], float value)
{
    return print_shortest(text, value, 6, 9, true);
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
