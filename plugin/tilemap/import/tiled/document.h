// A Tiled file as a tree of elements, named as in TMX. JSON files are turned into the same tree, so that one reader
// serves both.
#ifndef TILEMAP_IMPORT_TILED_DOCUMENT_H
#define TILEMAP_IMPORT_TILED_DOCUMENT_H

#include "tilemap/file/cell_arrays.h"

enum { ELEMENT_DEPTH_LIMIT = 128, ELEMENT_LIMIT = 1000000, ATTRIBUTE_LIMIT = 256 };

typedef struct attribute {
    struct attribute *next;
    char name[]; // and after its NUL, the value
} attribute;

typedef struct element {
    const char *name;
    attribute *attributes;
    text_span text; // a NUL follows it, unless it is a list of cells
    struct document *document;
    struct element *parent;
    struct element *first_child;
    struct element *last_child;
    struct element *next;
    const struct element *defaults; // its class in the Tiled project, once that has been looked up
    size_t weight;                  // about the bytes that a look through its attributes and children passes
    const char *key;                // in JSON: the member that it came from, if any
    uint32_t place;                 // in XML the line; in JSON the index in that member's array plus 1, or 0
    uint32_t attribute_count;
} element;

typedef struct document {
    loader *loader;
    const char *path;
    const char *folder; // its own, from the map's: null, or with a slash at the end
    element *root;
    bool is_json;
    size_t element_count;
    ARRAY(void *) blocks; // all of its memory
    char *room;           // what is left of the newest block
    size_t room_size;
} document;

// Reads XML or JSON whose root must be a "map", "tileset", "template" or "project". Lists of cells point into the file,
// so a map's must stay open. The document must stay at its address, and be freed after a failure too.
tsz_status document_read(loader *loader, source *file, const char *root_name, document *result);
void document_free(document *document);

// For the two parsers. Names and values are copied.
tsz_status document_parse_xml(document *document, const source *file);
tsz_status document_parse_json(document *document, const source *file, const char *root_name);
// The message has no place.
tsz_status document_check_limits(owner *owner, size_t depth, size_t elements, size_t attributes);
tsz_status document_add(document *document, element *parent, const char *name, element **added);
tsz_status document_copy(document *document, const char *text, size_t length, const char **copy);
tsz_status element_set(element *target, const char *name, const char *value);

// Both accept null, and give null where there is none.
const element *element_child(const element *parent, const char *name);
const element *element_sibling(const element *previous);
bool element_is(const element *at, const char *name);

// Fails with a message that starts with the file and the place.
#define ELEMENT_FAIL(at, ...)                                                                                          \
    (owner_say((at)->document->loader->owner, __VA_ARGS__), element_locate_error(at, TSZ_BAD_FILE))
void element_prefix(const element *at);

// Passes TSZ_OK through. Otherwise puts the place before the message, and turns TSZ_BAD_ARGUMENT into TSZ_BAD_FILE.
static inline tsz_status element_locate_error(const element *at, tsz_status status)
{
    if (status != TSZ_OK) {
        element_prefix(at);
    }
    return status == TSZ_BAD_ARGUMENT ? TSZ_BAD_FILE : status;
}

// Attributes. `at` may be null. One that is missing or empty gives "", or leaves the value as it is.
const char *element_text(const element *at, const char *name);
tsz_status element_number(const element *at, const char *name, double *value);
// The same without a limit or a message. False if it is no number.
bool element_any_number(const element *at, const char *name, double *value);
tsz_status element_integer(const element *at, const char *name, int32_t minimum, int32_t maximum, int32_t *value);
tsz_status element_gid(const element *at, const char *name, uint32_t *value);
tsz_status element_bool(const element *at, const char *name, bool *value);
// "#rrggbb" or "#aarrggbb", with or without the "#".
tsz_status element_color(const element *at, const char *name, float color[4]);
// `choices` is like "first|second".
tsz_status element_choice(const element *at, const char *name, const char *choices, uint32_t *index);
// Fails if an attribute is missing.
tsz_status element_require(const element *at, const char *name);

#endif
