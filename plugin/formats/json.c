#include "formats/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static void prefix_line_and_column(owner *owner, const char *path, const char *text, size_t offset)
{
    size_t column = 1;
    for (size_t i = offset; i > 0 && text[i - 1] != '\n'; i--) {
        column += ((unsigned char)text[i - 1] & 0xC0) != 0x80;
    }
    owner_prefix(owner, "%s:%zu:%zu: ", path, text_count(text, offset, '\n') + 1, column);
}

tsz_status json_survey_check(owner *owner, const json_survey *survey, const char *path, const char *text)
{
    enum { JSON_C_BYTES_PER_VALUE = 80 }; // which it takes from malloc
    if (!survey->excess) {
        tsz_status status = memory_check_budget(owner, (uint64_t)survey->values * JSON_C_BYTES_PER_VALUE);
        if (status != TSZ_OK) {
            owner_prefix(owner, "%s: ", path);
        }
        return status;
    }
    if (survey->depth <= JSON_DEPTH_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%s: the file has more than the limit of %d JSON values", path,
                    JSON_VALUE_LIMIT);
    }
    owner_say(owner, "values are nested deeper than the limit of %d", JSON_DEPTH_LIMIT);
    prefix_line_and_column(owner, path, text, (size_t)(survey->excess - text));
    return TSZ_OVER_LIMIT;
}

// When malloc fails, json-c stops where it is. Since 0.17 it mostly says so; else it reports success.
static bool ran_out_of_memory(enum json_tokener_error error, const char *text, size_t size, size_t offset)
{
#if JSON_C_VERSION_NUM >= 17 << 8
    if (error == json_tokener_error_memory) {
        return true;
    }
#endif
    span whole = json_first_value(text, size);
    return error == json_tokener_success && (*whole.start == '{' || *whole.start == '[') && text + offset < whole.end;
}

static tsz_status explain_syntax(owner *owner, enum json_tokener_error error, bool at_end)
{
    if (error == json_tokener_success) {
        return FAIL(owner, TSZ_BAD_FILE, "there is more text after the end of the JSON");
    }
    if (at_end) {
        return FAIL(owner, TSZ_BAD_FILE, "the file ends before its JSON does");
    }
    return FAIL(owner, TSZ_BAD_FILE, "this is not valid JSON: %s", json_tokener_error_desc(error));
}

// `plain` is `text` with its comments blanked.
static tsz_status parse_plain(const char *text, const char *plain, size_t size, node *root)
{
    owner *owner = root->loader->owner;
    json_tokener *tokener = json_tokener_new_ex(JSON_DEPTH_LIMIT + 1); // the innermost number is a level to it
    if (!tokener) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "%s: out of memory", root->path);
    }
    root->value = json_tokener_parse_ex(tokener, plain, (int)size + 1);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    size_t offset = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    offset = offset < size ? offset : size;
    if (error == json_tokener_success && offset == size) {
        return TSZ_OK;
    }
    node_free(root);
    if (ran_out_of_memory(error, plain, size, offset)) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "%s: out of memory", root->path);
    }
    tsz_status status = explain_syntax(owner, error, offset == size);
    prefix_line_and_column(owner, root->path, text, offset);
    return status;
}

tsz_status node_parse(loader *loader, const char *path, const char *text, size_t size, node *root)
{
    *root = (node){.loader = loader, .path = path};
    json_survey survey = {0};
    json_survey_add(&survey, (span){text, text + size});
    TRY(json_survey_check(loader->owner, &survey, path, text));
    if (!survey.has_comments) {
        return parse_plain(text, text, size, root);
    }
    // One in a comment would get past json-c, and cut a save short.
    const char *zero = memchr(text, '\0', size);
    if (zero) {
        owner_say(loader->owner, "there is a zero byte here, so the file is damaged or is not text");
        prefix_line_and_column(loader->owner, path, text, (size_t)(zero - text));
        return TSZ_BAD_FILE;
    }
    // json-c knows comments, but loses its way in one that ends with two stars.
    char *plain = text_copy_part(loader->owner, text, size);
    if (!plain) {
        return TSZ_OUT_OF_MEMORY;
    }
    json_blank_comments(plain, size);
    tsz_status status = parse_plain(text, plain, size, root);
    memory_release(plain);
    return status;
}

void node_free(node *root)
{
    json_object_put(root->value);
    root->value = NULL;
}

node node_member(const node *parent, const char *key)
{
    node member = {.parent = parent, .key = key, .loader = parent->loader, .path = parent->path};
    json_object_object_get_ex(parent->value, key, &member.value);
    return member;
}

node node_element(const node *parent, size_t index)
{
    json_object *value = node_is(parent, json_type_array) ? json_object_array_get_idx(parent->value, index) : NULL;
    return (node){.value = value, .parent = parent, .index = index, .loader = parent->loader, .path = parent->path};
}

bool node_is(const node *at, json_type type)
{
    return json_object_is_type(at->value, type);
}

void node_prefix(const node *at)
{
    owner *owner = at->loader->owner;
    if (at->parent) {
        owner_prefix(owner, ": ");
    }
    for (; at->parent; at = at->parent) {
        if (at->key) {
            owner_prefix(owner, "%s%.100s", at->parent->parent ? "." : "", at->key);
        } else {
            owner_prefix(owner, "[%zu]", at->index);
        }
    }
    owner_prefix(owner, "%s: ", at->path);
}

tsz_status node_locate_error(const node *at, tsz_status status)
{
    if (status != TSZ_OK) {
        node_prefix(at);
    }
    return status == TSZ_BAD_ARGUMENT ? TSZ_BAD_FILE : status;
}

static tsz_status wrong_type(const node *at, const char *wanted)
{
    static const char *const names[] = {
        [json_type_null] = "null",       [json_type_boolean] = "true or false", [json_type_double] = "a number",
        [json_type_int] = "a number",    [json_type_object] = "an object",      [json_type_array] = "a list",
        [json_type_string] = "a string",
    };
    if (!at->value && at->key && !json_object_object_get_ex(at->parent->value, at->key, NULL)) {
        return NODE_FAIL(at, "this key is missing; it must be %s", wanted);
    }
    return NODE_FAIL(at, "must be %s, but is %s", wanted, names[json_object_get_type(at->value)]);
}

tsz_status node_object(const node *at)
{
    return node_is(at, json_type_object) ? TSZ_OK : wrong_type(at, "an object");
}

tsz_status node_array(const node *at, size_t *count)
{
    bool right = node_is(at, json_type_array);
    *count = right ? json_object_array_length(at->value) : 0;
    return right ? TSZ_OK : wrong_type(at, "a list");
}

tsz_status node_string(const node *at, const char **text)
{
    *text = "";
    if (!node_is(at, json_type_string)) {
        return wrong_type(at, "a string");
    }
    *text = json_object_get_string(at->value);
    bool whole = strlen(*text) == (size_t)json_object_get_string_len(at->value);
    return whole ? TSZ_OK : NODE_FAIL(at, "a string may not hold a NUL character");
}

tsz_status node_bool(const node *at, bool *value)
{
    *value = json_object_get_boolean(at->value);
    return node_is(at, json_type_boolean) ? TSZ_OK : wrong_type(at, "true or false");
}

tsz_status node_number(const node *at, double *value)
{
    *value = 0;
    if (!node_is(at, json_type_double) && !node_is(at, json_type_int)) {
        return wrong_type(at, "a number");
    }
    *value = json_object_get_double(at->value);
    return isfinite(*value) ? TSZ_OK : NODE_FAIL(at, "must be a finite number");
}

tsz_status node_integer(const node *at, int64_t minimum, int64_t maximum, int64_t *value)
{
    double number;
    char text[NUMBER_TEXT_CAPACITY];
    *value = minimum;
    TRY(node_number(at, &number));
    int64_t whole = json_object_get_int64(at->value);
    if (number != floor(number) || fabs(number) > 9e18 || whole < minimum || whole > maximum) {
        return NODE_FAIL(at, "must be a whole number from %lld to %lld, but is %s", (long long)minimum,
                         (long long)maximum, text_from_double(text, number));
    }
    *value = whole;
    return TSZ_OK;
}

tsz_status node_numbers(const node *at, size_t least, size_t most, double *values)
{
    size_t count = node_is(at, json_type_array) ? json_object_array_length(at->value) : 0;
    if (!node_is(at, json_type_array) || count < least || count > most) {
        char wanted[80];
        if (least == most) {
            snprintf(wanted, sizeof wanted, "a list of %zu numbers", least);
        } else {
            snprintf(wanted, sizeof wanted, "a list of %zu %s %zu numbers", least, least + 1 == most ? "or" : "to",
                     most);
        }
        return node_is(at, json_type_array) ? NODE_FAIL(at, "must be %s, but has %zu", wanted, count)
                                            : wrong_type(at, wanted);
    }
    for (size_t i = 0; i < count; i++) {
        node element = node_element(at, i);
        TRY(node_number(&element, &values[i]));
    }
    return TSZ_OK;
}

tsz_status node_color(const node *at, float color[4])
{
    if (!node_is(at, json_type_string)) {
        return wrong_type(at, "a colour like \"#40e0ff\"");
    }
    const char *text = json_object_get_string(at->value);
    size_t length = (size_t)json_object_get_string_len(at->value);
    if (text[0] != '#' || (length != 7 && length != 9) || strspn(text + 1, "0123456789abcdefABCDEF") != length - 1) {
        return NODE_FAIL(at, "\"%.40s\" is no colour; write \"#rrggbb\" or \"#rrggbbaa\"", text);
    }
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = length == 7 ? bits << 8 | 0xFF : bits;
    for (int i = 0; i < 4; i++) {
        color[i] = (float)(bits >> (24 - 8 * i) & 0xFF) / 255.0f;
    }
    return TSZ_OK;
}

member_walk node_members(const node *at)
{
    return (member_walk){
        .member = {.parent = at, .loader = at->loader, .path = at->path},
        .next = node_is(at, json_type_object) ? lh_table_head(json_object_get_object(at->value)) : NULL,
    };
}

bool node_next_member(member_walk *walk)
{
    if (!walk->next) {
        return false;
    }
    walk->member.key = lh_entry_k(walk->next);
    walk->member.value = lh_entry_v(walk->next);
    walk->next = lh_entry_next(walk->next);
    return true;
}
