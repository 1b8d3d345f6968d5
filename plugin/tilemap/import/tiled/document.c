#include "tilemap/import/tiled/document.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { BLOCK_SIZE = 16 << 10 };

// No real position or size comes near it, and sums of such numbers stay finite as floats.
#define NUMBER_LIMIT 1e15

static void *allocate(document *document, size_t size)
{
    owner *owner = document->loader->owner;
    size = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    if (size > document->room_size) {
        size_t block_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        if (ARRAY_RESERVE(owner, &document->blocks, document->blocks.count + 1) != TSZ_OK) {
            return NULL;
        }
        char *block = memory_uninitialized(owner, block_size, 1);
        if (!block) {
            return NULL;
        }
        document->blocks.items[document->blocks.count++] = block;
        document->room = block;
        document->room_size = block_size;
    }
    document->room += size;
    document->room_size -= size;
    return document->room - size;
}

tsz_status document_copy(document *document, const char *text, size_t length, const char **copy)
{
    char *target = allocate(document, length + 1);
    if (!target) {
        return TSZ_OUT_OF_MEMORY;
    }
    memcpy(target, text, length);
    target[length] = '\0';
    *copy = target;
    return TSZ_OK;
}

tsz_status document_check_limits(owner *owner, size_t depth, size_t elements, size_t attributes)
{
    if (depth > ELEMENT_DEPTH_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "elements nest deeper than the limit of %d", ELEMENT_DEPTH_LIMIT);
    }
    if (elements > ELEMENT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "more than the limit of %d elements", ELEMENT_LIMIT);
    }
    if (attributes > ATTRIBUTE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "an element has more than the limit of %d attributes", ATTRIBUTE_LIMIT);
    }
    return TSZ_OK;
}

tsz_status document_add(document *document, element *parent, const char *name, element **added)
{
    TRY(document_check_limits(document->loader->owner, 0, ++document->element_count, 0));
    element *child = allocate(document, sizeof *child);
    if (!child) {
        return TSZ_OUT_OF_MEMORY;
    }
    *child = (element){.document = document, .parent = parent, .text = {"", 0}};
    TRY(document_copy(document, name, strlen(name), &child->name));
    if (!parent) {
        document->root = child;
    } else {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
        parent->last_child = child;
        parent->weight += sizeof *child;
    }
    *added = child;
    return TSZ_OK;
}

tsz_status element_set(element *target, const char *name, const char *value)
{
    TRY(document_check_limits(target->document->loader->owner, 0, 0, ++target->attribute_count));
    size_t name_size = strlen(name) + 1;
    size_t value_size = strlen(value) + 1;
    attribute *added = allocate(target->document, sizeof *added + name_size + value_size);
    if (!added) {
        return TSZ_OUT_OF_MEMORY;
    }
    memcpy(added->name, name, name_size);
    memcpy(added->name + name_size, value, value_size);
    target->weight += sizeof *added + name_size + value_size;
    added->next = target->attributes;
    target->attributes = added;
    return TSZ_OK;
}

static bool is_named_as_json(const char *path)
{
    return text_ends_with_any_case(path, ".tmj") || text_ends_with_any_case(path, ".tsj") ||
           text_ends_with_any_case(path, ".tj") || text_ends_with_any_case(path, ".json");
}

// Expat knows only Unicode and ISO-8859-1. Valid UTF-8 stays as it is: see document_parse_xml.
static tsz_status convert_declared_encoding(loader *loader, source *file)
{
    static const char *const aliases[][2] = {{"Shift_JIS", "cp932"},   {"Shift-JIS", "cp932"}, {"SJIS", "cp932"},
                                             {"Windows-31J", "cp932"}, {"GBK", "cp936"},       {"GB2312", "cp936"},
                                             {"EUC-KR", "cp949"},      {"Big5", "cp950"}};
    const char *declaration_end = strncmp(file->data, "<?xml", strlen("<?xml")) == 0 ? strchr(file->data, '>') : NULL;
    const char *key = declaration_end && text_valid_length(file->data, file->size) < file->size
                          ? strstr(file->data, "encoding")
                          : NULL;
    if (!key || key > declaration_end) {
        return TSZ_OK;
    }
    const char *value = key + strlen("encoding");
    value += strspn(value, " =\"'");
    char name[NUMBER_TEXT_CAPACITY];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(value, "\"'>"), value);
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (text_equal_any_case(name, aliases[i][0])) {
            (void)snprintf(name, sizeof name, "%s", aliases[i][1]);
        }
    }
    if (strlen(name) == strlen("windows-1252") && text_fold(*name) == 'w') {
        (void)snprintf(name, sizeof name, "cp%.4s", value + strlen("windows-"));
    }
    const text_encoding *encoding;
    if (text_encoding_find(loader->owner, name, &encoding) != TSZ_OK || encoding->code_page == CODE_PAGE_UTF8) {
        return TSZ_OK;
    }
    char_array text = {0};
    span converted;
    tsz_status status = source_get_text(loader, file, encoding, "save the file as UTF-8", &text, &converted);
    if (status != TSZ_OK) {
        ARRAY_FREE(&text);
        return status;
    }
    memory_release(file->data);
    file->data = text.items;
    file->size = text.count;
    return TSZ_OK;
}

tsz_status document_read(loader *loader, source *file, const char *root_name, document *result)
{
    *result = (document){.loader = loader};
    TRY(source_apply_bom(loader, file));
    TRY(document_copy(result, file->path, strlen(file->path), &result->path));
    char first = source_first_character(file);
    result->is_json = first == '{' || first == '/' || (first != '<' && is_named_as_json(file->path));
    if (result->is_json) {
        TRY(source_decode_text(loader, file));
    } else if (!file->marked_encoding) {
        TRY(convert_declared_encoding(loader, file));
    }
    TRY(result->is_json ? document_parse_json(result, file, root_name) : document_parse_xml(result, file));
    if (!element_is(result->root, root_name)) {
        return ELEMENT_FAIL(result->root, "expected a Tiled %s, but this is a \"%s\"", root_name, result->root->name);
    }
    return TSZ_OK;
}

void document_free(document *document)
{
    for (size_t i = 0; i < document->blocks.count; i++) {
        memory_release(document->blocks.items[i]);
    }
    ARRAY_FREE(&document->blocks);
}

bool element_is(const element *at, const char *name)
{
    return strcmp(at->name, name) == 0;
}

static const element *first_named(const element *at, const char *name)
{
    while (at && !element_is(at, name)) {
        at = at->next;
    }
    return at;
}

const element *element_child(const element *parent, const char *name)
{
    return parent ? first_named(parent->first_child, name) : NULL;
}

const element *element_sibling(const element *previous)
{
    return previous ? first_named(previous->next, previous->name) : NULL;
}

void element_prefix(const element *at)
{
    const document *document = at->document;
    owner *owner = document->loader->owner;
    if (!document->is_json) {
        owner_prefix(owner, "%s:%u: ", document->path, at->place);
        return;
    }
    const char *separator = ": ";
    for (; at; at = at->parent) {
        if (at->key && at->place) {
            owner_prefix(owner, "%s[%u]%s", at->key, at->place - 1, separator);
        } else if (at->key) {
            owner_prefix(owner, "%s%s", at->key, separator);
        }
        separator = at->key ? "." : separator;
    }
    owner_prefix(owner, "%s: ", document->path);
}

const char *element_text(const element *at, const char *name)
{
    for (const attribute *each = at ? at->attributes : NULL; each; each = each->next) {
        if (*each->name == *name && strcmp(each->name, name) == 0) {
            return each->name + strlen(name) + 1;
        }
    }
    return "";
}

tsz_status element_require(const element *at, const char *name)
{
    return *element_text(at, name) ? TSZ_OK : ELEMENT_FAIL(at, "the %s has no \"%s\"", at->name, name);
}

bool element_any_number(const element *at, const char *name, double *value)
{
    const char *text = element_text(at, name);
    const char *end = *text ? text_to_double(text + strspn(text, " "), value) : text;
    return end && !end[strspn(end, " ")];
}

tsz_status element_number(const element *at, const char *name, double *value)
{
    if (at && (!element_any_number(at, name, value) || fabs(*value) > NUMBER_LIMIT)) {
        return ELEMENT_FAIL(at, "%s is \"%s\", but must be a number such as 12.5, of at most 15 digits", name,
                            element_text(at, name));
    }
    return TSZ_OK;
}

static tsz_status whole_number(const element *at, const char *name, int64_t minimum, int64_t maximum, double *value)
{
    if (!at || !*element_text(at, name)) {
        return TSZ_OK;
    }
    TRY(element_number(at, name, value));
    if (*value != floor(*value) || *value < (double)minimum || *value > (double)maximum) {
        return ELEMENT_FAIL(at, "%s is %s, but must be a whole number from %lld to %lld", name, element_text(at, name),
                            (long long)minimum, (long long)maximum);
    }
    return TSZ_OK;
}

tsz_status element_integer(const element *at, const char *name, int32_t minimum, int32_t maximum, int32_t *value)
{
    double number = *value;
    TRY(whole_number(at, name, minimum, maximum, &number));
    *value = (int32_t)number;
    return TSZ_OK;
}

tsz_status element_gid(const element *at, const char *name, uint32_t *value)
{
    double number = *value;
    TRY(whole_number(at, name, INT32_MIN, UINT32_MAX, &number));
    *value = (uint32_t)(int64_t)number;
    return TSZ_OK;
}

tsz_status element_bool(const element *at, const char *name, bool *value)
{
    const char *text = element_text(at, name);
    if (!at || !*text) {
        return TSZ_OK;
    }
    *value = strcmp(text, "1") == 0 || text_equal_any_case(text, "true");
    if (!*value && strcmp(text, "0") != 0 && !text_equal_any_case(text, "false")) {
        return ELEMENT_FAIL(at, "%s is \"%s\", but must be true, false, 1 or 0", name, text);
    }
    return TSZ_OK;
}

tsz_status element_color(const element *at, const char *name, float color[4])
{
    const char *text = element_text(at, name);
    if (!at || !*text) {
        return TSZ_OK;
    }
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        return ELEMENT_FAIL(at, "%s is \"%s\", but must be a colour like #rrggbb or #aarrggbb", name, text);
    }
    uint32_t argb = (uint32_t)strtoul(digits, NULL, 16) | (count == 6 ? 0xff000000u : 0);
    static const int shifts[4] = {16, 8, 0, 24};
    for (int i = 0; i < 4; i++) {
        color[i] = (float)(argb >> shifts[i] & 0xff) / 255.0f;
    }
    return TSZ_OK;
}

tsz_status element_choice(const element *at, const char *name, const char *choices, uint32_t *index)
{
    const char *text = element_text(at, name);
    if (!at || !*text) {
        return TSZ_OK;
    }
    const field list = {.choices = choices};
    size_t length;
    const char *choice;
    for (uint32_t i = 0; (choice = field_choice(&list, i, &length)) != NULL; i++) {
        if (strlen(text) == length && memcmp(text, choice, length) == 0) {
            *index = i;
            return TSZ_OK;
        }
    }
    return ELEMENT_FAIL(at, "%s is \"%s\", but must be one of %s", name, text, choices);
}
