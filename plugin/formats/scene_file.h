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

// Reads an item of a format, or with null of the one that its "type" names.
tsz_status read_item(const node *at, const object_format *format, tsz_item *handle);

// Checks the "tsuzura" key of a file's outermost object.
tsz_status check_format_version(const node *root);

// Reads one section, such as "images", and gives each resource its name.
tsz_status read_section(const node *root, const object_format *format);

// Keeps the text that a scene was just loaded from, so that a save can change only what was edited.
tsz_status keep_document(tsz_scene *scene, const source *file);

#endif
