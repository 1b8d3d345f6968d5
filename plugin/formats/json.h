// JSON values that know their place, for messages like `scene.json: items[2].strand: unknown key`.
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include <json.h>

#include "formats/json_text.h"
#include "formats/loader.h"

// A node points to its parent, so that must outlive it. `value` is null where the key is missing or holds null.
typedef struct node {
    json_object *value;
    const struct node *parent;
    const char *key; // null for an element of an array
    size_t index;
    loader *loader;
    const char *path; // of the file
} node;

// Fails if the survey of a text passed a limit.
tsz_status json_survey_check(owner *owner, const json_survey *survey, const char *path, const char *text);

// Parses UTF-8 text, with comments and trailing commas, and a NUL after it. A syntax error names its line and column.
tsz_status node_parse(loader *loader, const char *path, const char *text, size_t size, node *root);
void node_free(node *root);

node node_member(const node *parent, const char *key);
node node_element(const node *parent, size_t index);
bool node_is(const node *at, json_type type);

// Fails with TSZ_BAD_FILE and a message that starts with the file and the place.
#define NODE_FAIL(at, ...) (owner_say((at)->loader->owner, __VA_ARGS__), node_prefix(at), (tsz_status)TSZ_BAD_FILE)
// Adds a warning with the file and the place, and yields TSZ_OK unless memory runs out.
#define NODE_WARN(at, ...)                                                                                             \
    (owner_say((at)->loader->owner, __VA_ARGS__), node_prefix(at), scene_warn((at)->loader->scene))
void node_prefix(const node *at);
// Passes TSZ_OK through. Otherwise puts the place before the message of a call that failed, and turns
// TSZ_BAD_ARGUMENT into TSZ_BAD_FILE.
tsz_status node_locate_error(const node *at, tsz_status status);

// Each fails if the value is missing or has another type. Test `at->value` first for an optional key.
tsz_status node_object(const node *at);
tsz_status node_array(const node *at, size_t *count);
tsz_status node_string(const node *at, const char **text);
tsz_status node_bool(const node *at, bool *value);
tsz_status node_number(const node *at, double *value); // finite
tsz_status node_integer(const node *at, int64_t minimum, int64_t maximum, int64_t *value);
// An array of `least` to `most` numbers. Elements past its end stay as they are.
tsz_status node_numbers(const node *at, size_t least, size_t most, double *values);
// "#rrggbb" or "#rrggbbaa".
tsz_status node_color(const node *at, float color[4]);

// Walks an object's members in the file's order:
//     for (member_walk walk = node_members(at); node_next_member(&walk);) { ... walk.member.key ... }
typedef struct member_walk {
    node member;
    struct lh_entry *next;
} member_walk;

member_walk node_members(const node *at);
bool node_next_member(member_walk *walk);

#endif
