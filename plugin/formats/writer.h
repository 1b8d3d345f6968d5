// Builds the JSON of a save. After a failure the writer keeps the status and ignores further calls, so a run of
// calls needs one check, of `status`, at its end.
#ifndef FORMATS_WRITER_H
#define FORMATS_WRITER_H

#include <json.h>

#include "base/hash_map.h"
#include "formats/cache.h"
#include "scene/scene.h"

typedef struct writer {
    tsz_scene *scene;
    owner *owner;
    const char *path; // of the file that is written
    // The scene has just been read, and this describes its file: leave out what the file lacked and a save must add.
    bool as_typed;
    tsz_status status;
    json_object *root; // which holds the sections of named resources
    hash_map named;    // by handle, the number in the name that an unnamed resource has been given
    hash_map taken;    // the names in the scene, once one has to be made up
    format_caches caches;
} writer;

// Each adds a value to `parent`: as a member, or as the next element if `key` is null.
json_object *write_object(writer *writer, json_object *parent, const char *key);
json_object *write_array(writer *writer, json_object *parent, const char *key);
void write_string(writer *writer, json_object *parent, const char *key, const char *text);
void write_bool(writer *writer, json_object *parent, const char *key, bool value);
void write_double(writer *writer, json_object *parent, const char *key, double value);
void write_float(writer *writer, json_object *parent, const char *key, float value);
void write_floats(writer *writer, json_object *parent, const char *key, const float *values, size_t count);
void write_color(writer *writer, json_object *parent, const char *key, const float color[4]);
// An object's `file`, made relative to the file that is written.
void write_path(writer *writer, json_object *parent, const char *key, const char *file);
// What read_resource reads: the resource's name, else its file while it is unchanged, else its description.
void write_resource(writer *writer, json_object *parent, const char *key, tsz_handle handle);

// Adds a resource to its section, under `name`.
void write_to_section(writer *writer, object *resource, const char *name);

// Adds the fields that differ from their defaults.
void write_fields(writer *writer, json_object *target, const field_table *table, const void *whole);
// Adds one, whatever its value.
void write_field(writer *writer, json_object *target, const field *row, const void *whole);

#endif
