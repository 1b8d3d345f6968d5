#include "tilemap/file/cell_arrays.h"

#include <string.h>

#include "base/text.h"

#define MARKER_KEY "cells_at"

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && text_is_space(*at)) {
        at++;
    }
    return at;
}

// Whether the string from `start` to `after` is this key. If so, `value` gets where its value starts.
static bool is_key(const char *start, const char *after, const char *end, const char *key, const char **value)
{
    if (start[1] != *key || (size_t)(after - start) != strlen(key) + 2 || memcmp(start + 1, key, strlen(key)) != 0) {
        return false;
    }
    const char *colon = json_skip_blanks(after, end);
    *value = *colon == ':' ? json_skip_blanks(colon + 1, end) : NULL;
    return *value != NULL;
}

// Cells that are cut short are left to json-c if they are a string, and run to the end if they are an array.
static bool find_cells(const char *value, const char *end, span *cells)
{
    if (*value == '"') {
        *cells = (span){value, json_skip_token(value, end)};
        return cells->end < end;
    }
    const char *first = *value == '[' ? skip_spaces(value + 1, end) : end;
    if (!text_is_digit(*first) && *first != '-' && *first != ']') {
        return false;
    }
    const char *close = memchr(first, ']', (size_t)(end - first));
    *cells = (span){value, close ? close + 1 : end};
    return true;
}

// Finds the next cells after `cells`, with their brackets or quotes. A custom property may be called "data" too.
static bool next_cells(const char *end, span *cells)
{
    static const char *const custom[] = {"properties", "propertytypes", "tileproperties", "tilepropertytypes"};
    for (const char *at = cells->end, *after, *value; at < end; at = after) {
        after = json_skip_token(at, end);
        if (*at != '"') {
            continue;
        }
        if (is_key(at, after, end, "data", &value) && find_cells(value, end, cells)) {
            return true;
        }
        for (size_t i = 0; i < COUNT_OF(custom); i++) {
            if (is_key(at, after, end, custom[i], &value)) {
                after = json_skip_value(value, end);
                break;
            }
        }
    }
    return false;
}

// So that a file past a limit is not even copied.
static tsz_status survey_all_but_cells(owner *owner, const source *file)
{
    const char *end = file->data + file->size;
    const char *surveyed = file->data;
    json_survey survey = {0};
    for (span cells = {.end = file->data}; !survey.excess && next_cells(end, &cells); surveyed = cells.end) {
        json_survey_add(&survey, (span){surveyed, cells.start});
    }
    json_survey_add(&survey, (span){surveyed, end});
    return json_survey_check(owner, &survey, file->path, file->data);
}

// Cells become {"cells_at": their offset in the file}.
static tsz_status replace_arrays(owner *owner, const source *file, char_array *text)
{
    const char *end = file->data + file->size;
    const char *copied = file->data;
    for (span cells = {.end = file->data}; next_cells(end, &cells); copied = cells.end) {
        TRY(text_append(owner, text, copied, (size_t)(cells.start - copied)));
        TRY(text_format(owner, text, "{\"" MARKER_KEY "\":%zu}", (size_t)(cells.start - file->data)));
    }
    return text_append(owner, text, copied, (size_t)(end - copied));
}

// Arrays become white space between their brackets, so that lines and columns stay where they are.
static tsz_status blank_arrays(owner *owner, const source *file, char_array *text)
{
    TRY(text_append(owner, text, file->data, file->size));
    for (span cells = {.end = file->data}; next_cells(file->data + file->size, &cells);) {
        char *target = text->items + (cells.start - file->data);
        for (size_t i = 1; *target == '[' && i < span_size(cells) && target[i] != ']'; i++) {
            target[i] = text_is_space(target[i]) ? target[i] : ' ';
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
    TRY(survey_all_but_cells(loader->owner, file));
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
    node offset = node_member(at, MARKER_KEY);
    uint64_t start = node_is(&offset, json_type_int) ? json_object_get_uint64(offset.value) : file->size;
    span cells;
    if (start >= file->size || !find_cells(file->data + start, file->data + file->size, &cells) ||
        span_size(cells) < 2) {
        return false;
    }
    *numbers = (text_span){cells.start + 1, span_size(cells) - 2};
    return true;
}

size_t cell_array_count(text_span numbers)
{
    size_t length = numbers.length;
    while (length > 0 && text_is_space(numbers.start[length - 1])) {
        length--;
    }
    return text_count(numbers.start, length, ',') + (length > 0 && numbers.start[length - 1] != ',');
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
        for (at = digits; at < end && text_is_digit(*at) && value <= UINT32_MAX; at++) {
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
