#include "formats/base64.h"

#include <stdlib.h>
#include <string.h>

enum { NOT_A_DIGIT = 0xff };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// JSON writers escape "/", and some also "+", "=" and line breaks. `at` moves to the escape's last byte.
static uint8_t read_escape(span text, size_t *at)
{
    const char *escape = text.start + *at;
    size_t left = span_size(text) - *at;
    if (left >= 6 && memcmp(escape, "\\u00", 4) == 0) {
        *at += 5;
        char digits[] = {escape[4], escape[5], '\0'};
        char *end;
        unsigned long code = strtoul(digits, &end, 16);
        return *end ? '\\' : (uint8_t)code;
    }
    if (left >= 2 && escape[1] && strchr("/nrt", escape[1])) {
        *at += 1;
        return escape[1] == '/' ? '/' : ' ';
    }
    return '\\';
}

// Whole groups of four digits, which is nearly all of a layer. Returns how many characters it took.
static size_t decode_groups(const uint8_t values[256], const uint8_t *text, size_t length, uint8_t **target)
{
    uint8_t *out = *target;
    size_t at = 0;
    for (; length - at >= 4; at += 4, out += 3) {
        uint32_t a = values[text[at]], b = values[text[at + 1]], c = values[text[at + 2]], d = values[text[at + 3]];
        if ((a | b | c | d) == NOT_A_DIGIT) {
            break;
        }
        uint32_t group = a << 18 | b << 12 | c << 6 | d;
        out[0] = (uint8_t)(group >> 16);
        out[1] = (uint8_t)(group >> 8);
        out[2] = (uint8_t)group;
    }
    *target = out;
    return at;
}

tsz_status base64_decode(owner *owner, span text, byte_array *bytes)
{
    const size_t length = span_size(text);
    uint8_t values[256];
    memset(values, NOT_A_DIGIT, sizeof values);
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)alphabet[i]] = i;
    }
    TRY(ARRAY_RESERVE(owner, bytes, length / 4 * 3 + 3));
    uint8_t *target = bytes->items;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < length; i++) {
        if (bit_count == 0) { // the last character is left for the code below
            i += decode_groups(values, (const uint8_t *)text.start + i, length - i - 1, &target);
        }
        uint8_t character = text.start[i] == '\\' ? read_escape(text, &i) : (uint8_t)text.start[i];
        if (values[character] != NOT_A_DIGIT) {
            bits = bits << 6 | values[character];
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                *target++ = (uint8_t)(bits >> bit_count);
            }
        } else if (character == '=') {
            bit_count = 0;
        } else if (character > ' ') {
            return FAIL(owner, TSZ_BAD_FILE, "byte %zu of the data is no base64 digit", i + 1);
        }
    }
    bytes->count = (size_t)(target - bytes->items);
    return TSZ_OK;
}

tsz_status base64_append(owner *owner, const uint8_t *bytes, size_t count, char_array *text)
{
    TRY(ARRAY_RESERVE(owner, text, text->count + (count + 2) / 3 * 4 + 1));
    for (size_t at = 0; at < count; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < count ? bytes[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            text->items[text->count++] = (char)(at + i <= count ? alphabet[group >> (18 - 6 * i) & 63] : '=');
        }
    }
    text->items[text->count] = '\0';
    return TSZ_OK;
}
