// Finds where values lie in JSON text, which json-c does not tell. It takes comments and trailing commas, and on text
// that is not valid it gives some answer without leaving the text.
#ifndef FORMATS_JSON_TEXT_H
#define FORMATS_JSON_TEXT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct span {
    const char *start;
    const char *end;
} span;

// Past white space and comments.
const char *json_skip_blanks(const char *at, const char *end);
// Past the value that starts at `at`.
const char *json_skip_value(const char *at, const char *end);
// The first value in a text.
span json_first_value(const char *text, size_t size);
// Overwrites comments with spaces, so that all else keeps its place.
void json_blank_comments(char *text, size_t size);
// Past a string, a comment, a bracket, or all that lies before the next of those. `at` is before `end`.
const char *json_skip_token(const char *at, const char *end);

// json-c takes about 70 bytes for a value and no allocator, so a text is surveyed before it sees any of it.
enum { JSON_DEPTH_LIMIT = 128, JSON_VALUE_LIMIT = 4000000 };

// Zero it to start.
typedef struct json_survey {
    size_t values; // after the first
    size_t depth;
    bool has_comments;
    const char *excess; // where a limit was passed, or null
} json_survey;

// A text may be added in parts that end between its tokens.
void json_survey_add(json_survey *survey, span text);

// A member of an object, or an element of an array. Zero it to start.
typedef struct json_part {
    span key;          // without its quotes; empty for an element
    const char *start; // of the key's quote, or of the element
    span value;
    const char *comma; // the one after it, or null
} json_part;

// Whether a value is an object or a list.
bool json_is_container(span value);
bool json_next_part(span container, json_part *part);
// The last member with a key, since that is the one that counts; null ends if there is none.
span json_find_member(span object, const char *key);

bool span_equal(span a, span b);
size_t span_size(span text);

#endif
