#include "formats/json_text.h"

#include <string.h>

#include "base/text.h"

size_t span_size(span text)
{
    return text.start ? (size_t)(text.end - text.start) : 0;
}

bool span_equal(span a, span b)
{
    return span_size(a) == span_size(b) && (span_size(a) == 0 || memcmp(a.start, b.start, span_size(a)) == 0);
}

static const char *skip_comment(const char *at, const char *end)
{
    if (end - at < 2 || at[0] != '/' || (at[1] != '/' && at[1] != '*')) {
        return at;
    }
    bool line = at[1] == '/';
    for (const char *scan = at + 2; scan < end; scan++) {
        if (line ? *scan == '\n' : scan > at + 2 && scan[-1] == '*' && *scan == '/') {
            return scan + !line;
        }
    }
    return end;
}

const char *json_skip_blanks(const char *at, const char *end)
{
    while (at < end) {
        const char *after = text_is_space(*at) ? at + 1 : skip_comment(at, end);
        if (after == at) {
            break;
        }
        at = after;
    }
    return at;
}

static bool is_quote(char character)
{
    return character == '"' || character == '\'';
}

static const char *skip_string(const char *start, const char *end)
{
    for (const char *at = start; (at = memchr(at + 1, *start, (size_t)(end - at - 1)));) {
        const char *escapes = at;
        while (escapes[-1] == '\\') {
            escapes--;
        }
        if ((at - escapes) % 2 == 0) {
            return at + 1;
        }
    }
    return end;
}

const char *json_skip_token(const char *at, const char *end)
{
    static const bool starts_token[256] = {
        ['"'] = true, ['\''] = true, ['/'] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    if (is_quote(*at)) {
        return skip_string(at, end);
    }
    const char *after = skip_comment(at, end);
    while (after < end && *at != '/' && !starts_token[(uint8_t)*after]) {
        after++;
    }
    return after == at ? at + 1 : after;
}

const char *json_skip_value(const char *at, const char *end)
{
    if (at < end && *at != '{' && *at != '[' && !is_quote(*at)) {
        do {
            at++;
        } while (at < end && !text_is_space(*at) && !strchr(",]}/", *at));
        return at;
    }
    for (size_t depth = 0; at < end;) {
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = json_skip_token(at, end);
        if (depth == 0) {
            break;
        }
    }
    return at;
}

span json_first_value(const char *text, size_t size)
{
    const char *start = json_skip_blanks(text, text + size);
    return (span){start, json_skip_value(start, text + size)};
}

void json_blank_comments(char *text, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        length = (size_t)(json_skip_token(text + at, text + size) - (text + at));
        if (text[at] == '/' && length > 1) {
            memset(text + at, ' ', length);
        }
    }
}

// An object is a hash table, which costs json-c as much as ten numbers do.
void json_survey_add(json_survey *survey, span text)
{
    enum { OBJECT_WEIGHT = 10, ARRAY_WEIGHT = 2 };
    for (const char *at = text.start, *next; at < text.end && !survey->excess; at = next) {
        next = json_skip_token(at, text.end);
        if (*at == '{' || *at == '[') {
            survey->depth++;
            survey->values += *at == '{' ? OBJECT_WEIGHT : ARRAY_WEIGHT;
        } else if (*at == '}' || *at == ']') {
            survey->depth -= survey->depth > 0;
        } else if (*at == '/') {
            survey->has_comments = true;
        } else if (!is_quote(*at)) {
            survey->values += text_count(at, (size_t)(next - at), ',');
        }
        survey->excess = survey->depth > JSON_DEPTH_LIMIT || survey->values >= JSON_VALUE_LIMIT ? at : NULL;
    }
}

bool json_is_container(span value)
{
    return span_size(value) >= 2 && (*value.start == '{' || *value.start == '[');
}

bool json_next_part(span container, json_part *part)
{
    if (!json_is_container(container)) {
        return false;
    }
    const char *end = container.end - 1;
    const char *at = json_skip_blanks(!part->start ? container.start + 1 : part->comma ? part->comma + 1 : end, end);
    if (at >= end) {
        return false;
    }
    *part = (json_part){.start = at};
    if (*container.start == '{') {
        const char *after = json_skip_value(at, end);
        part->key = (span){at + 1, after > at + 1 ? after - 1 : after};
        at = json_skip_blanks(after, end);
        at = json_skip_blanks(at < end ? at + 1 : end, end);
    }
    part->value = (span){at, json_skip_value(at, end)};
    at = json_skip_blanks(part->value.end, end);
    part->comma = at < end && *at == ',' ? at : NULL;
    return true;
}

span json_find_member(span object, const char *key)
{
    span found = {0};
    for (json_part part = {0}; json_next_part(object, &part);) {
        found = span_equal(part.key, (span){key, key + strlen(key)}) ? part.value : found;
    }
    return found;
}
