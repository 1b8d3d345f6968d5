#include "formats/tilemap/cell_arrays.h"

#include <string.h>

#include "base/text.h"
#include "formats/json_text.h"

#define DATA_KEY "\"data\""
#define MARKER_KEY "cells_at"

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && is_space(*at)) {
        at++;
    }
    return at;
}

// Steps over one string, one comment, or else one character.
static const char *skip_token(const char *at, const char *end)
{
    const char *next = *at == '"' ? json_skip_value(at, end) : *at == '/' ? json_skip_blanks(at, end) : at;
    return next > at ? next : at + 1;
}

// If `: [1, 2]` follows, gives what lies between the brackets. An array that is cut short runs to the end.
static bool numbers_after_key(const char *at, const char *end, text_span *numbers)
{
    at = json_skip_blanks(at, end);
    if (*at != ':') {
        return false;
    }
    at = json_skip_blanks(at + 1, end);
    if (*at != '[') {
        return false;
    }
    const char *first = skip_spaces(at + 1, end);
    if (!is_digit(*first) && *first != '-' && *first != ']') {
        return false;
    }
    const char *close = memchr(first, ']', (size_t)(end - first));
    *numbers = (text_span){at + 1, (size_t)((close ? close : end) - at - 1)};
    return true;
}

static bool next_array(const char **cursor, const char *end, text_span *numbers)
{
    while (*cursor < end) {
        const char *token = *cursor;
        *cursor = skip_token(token, end);
        if ((size_t)(*cursor - token) == strlen(DATA_KEY) && memcmp(token, DATA_KEY, strlen(DATA_KEY)) == 0 &&
            numbers_after_key(*cursor, end, numbers)) {
            *cursor = numbers->start + numbers->length;
            return true;
        }
    }
    return false;
}

// Each array becomes [{"cells_at": its offset in the file}].
static tsz_status replace_arrays(owner *owner, const source *file, char_array *text)
{
    const char *end = file->data + file->size;
    const char *cursor = file->data;
    const char *copied = file->data;
    for (text_span numbers; next_array(&cursor, end, &numbers); copied = cursor) {
        TRY(text_append(owner, text, copied, (size_t)(numbers.start - copied)));
        TRY(text_format(owner, text, "{\"" MARKER_KEY "\":%zu}", (size_t)(numbers.start - file->data)));
    }
    return text_append(owner, text, copied, (size_t)(end - copied));
}

// Each array becomes white space, so that lines and columns stay where they are.
static tsz_status blank_arrays(owner *owner, const source *file, char_array *text)
{
    TRY(text_append(owner, text, file->data, file->size));
    const char *cursor = file->data;
    for (text_span numbers; next_array(&cursor, file->data + file->size, &numbers);) {
        char *target = text->items + (numbers.start - file->data);
        for (size_t i = 0; i < numbers.length; i++) {
            target[i] = is_space(target[i]) ? target[i] : ' ';
        }
    }
    return TSZ_OK;
}

static tsz_status parse_copy(loader *loader, const source *file,
                             tsz_status (*copy)(owner *, const source *, char_array *), node *root)
{
    char_array text = {0};
    tsz_status status = copy(loader->owner, file, &text);
    if (status == TSZ_OK) {
        status = node_parse(loader, file->path, text.items, text.count, root);
    }
    ARRAY_FREE(&text);
    return status;
}

tsz_status cell_arrays_parse(loader *loader, const source *file, node *root)
{
    tsz_status status = parse_copy(loader, file, replace_arrays, root);
    if (status == TSZ_BAD_FILE) {
        // The second attempt fails alike, but names the true place.
        node again;
        TRY(parse_copy(loader, file, blank_arrays, &again));
        node_free(&again);
    }
    return status;
}

bool cell_array_find(const node *at, const source *file, text_span *numbers)
{
    if (!node_is(at, json_type_array) || json_object_array_length(at->value) != 1) {
        return false;
    }
    node marker = node_element(at, 0);
    if (!node_is(&marker, json_type_object)) {
        return false;
    }
    node offset = node_member(&marker, MARKER_KEY);
    uint64_t start = node_is(&offset, json_type_int) ? json_object_get_uint64(offset.value) : file->size;
    const char *close = start < file->size ? memchr(file->data + start, ']', file->size - (size_t)start) : NULL;
    if (close) {
        *numbers = (text_span){file->data + start, (size_t)(close - file->data - start)};
    }
    return close != NULL;
}

size_t cell_array_count(text_span numbers)
{
    size_t length = numbers.length;
    while (length > 0 && is_space(numbers.start[length - 1])) {
        length--;
    }
    size_t commas = 0;
    for (size_t i = 0; i < length; i++) {
        commas += numbers.start[i] == ',';
    }
    return commas + (length > 0 && numbers.start[length - 1] != ',');
}

static tsz_status refuse_cell(owner *owner, size_t index, const char *start, const char *end)
{
    enum { SHOWN = 24 };
    int length = 0;
    while (start + length < end && length < SHOWN && start[length] != ',' && start[length] >= ' ') {
        length++;
    }
    return FAIL(owner, TSZ_BAD_FILE, "cell %zu is \"%.*s\", which is no tile id", index + 1, length, start);
}

tsz_status cell_array_read(owner *owner, text_span numbers, uint32_t *cells, size_t count)
{
    const char *at = numbers.start;
    const char *end = at + numbers.length;
    for (size_t i = 0; i < count; i++) {
        const char *start = skip_spaces(at, end);
        // Some exporters write ids as signed numbers, which makes the flipped ones negative.
        bool negative = start < end && *start == '-';
        const char *digits = start + negative;
        uint64_t value = 0;
        for (at = digits; at < end && is_digit(*at) && value <= UINT32_MAX; at++) {
            value = value * 10 + (uint64_t)(*at - '0');
        }
        bool valid = at > digits && value <= UINT32_MAX;
        if (end - at >= 2 && at[0] == '.' && at[1] == '0') {
            at += 2;
        }
        at = skip_spaces(at, end);
        if (!valid || (at < end && *at != ',')) {
            return refuse_cell(owner, i, start, end);
        }
        at += at < end;
        cells[i] = negative ? 0 - (uint32_t)value : (uint32_t)value;
    }
    return TSZ_OK;
}
