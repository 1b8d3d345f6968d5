// What reading and writing a scene file have in common.
#ifndef FORMATS_SCENE_FILE_H
#define FORMATS_SCENE_FILE_H

#include "formats/object_format.h"

enum { SCENE_FORMAT_VERSION = 2 };

// Ends with a null. Images come first, and a resource comes before those that may use it.
extern const object_format *const object_formats[];

extern const record scene_record; // it also has the `section` of each kind of resource
extern const record camera_record;
extern const record item_record; // the keys that every item has

const object_format *format_of_kind(uint32_t kind);

bool record_has_key(const record *record, const char *key);

// As record_check, for an object whose keys come from two records. `second` may be null.
tsz_status records_check(const node *at, const record *first, const record *second);

// Fails for a member that neither record has, and suggests the nearest key. `second` may be null.
tsz_status record_refuse_key(const node *member, const record *first, const record *second);

// Whether a key is one of a record's, or a slip of the finger away from one.
bool record_has_similar_key(const record *record, const char *key);

// Reads an item of a format, or with null of the one that its "type" names.
tsz_status read_item(const node *at, const object_format *format, tsz_item *handle);

// Checks the "tsuzura" key of a file's outermost object.
tsz_status check_format_version(const node *root);

// Reads one section, such as "images", and gives each resource its name.
tsz_status read_section(const node *root, const object_format *format);

// ---- describe.c ----

// Describes the writer's scene in its `root`, and appends the handles of the items to `items`, which may be null.
// Set the writer's scene, owner and path, and any of its options. Free it after a failure too.
tsz_status describe_scene(writer *writer, uint32_array *items);
// The description as text without spaces, for memory_release.
tsz_status description_text(const writer *writer, char **text);
// Compares two descriptions that were made for comparing. The owner's message names the first difference.
bool descriptions_match(owner *owner, json_object *expected, json_object *actual);

// ---- references.c ----

// Fills in the writer's `names`.
tsz_status writer_list_names(writer *writer, const object_array *objects);
// Adds a named resource to its section. If several have its name, it waits for `after_items`, and gives way to one
// that is in use.
void write_named_resource(writer *writer, object *resource, bool after_items);
// Notes which resources a resource uses that has just been read from its file.
tsz_status record_dependencies(tsz_scene *scene, object *resource);
// The length of the attachment's name that `text` starts with, for the scene file called `scene_name`; else 0.
size_t attachment_name_length(const char *text, const char *scene_name);

#endif
