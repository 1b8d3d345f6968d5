// Builds the JSON of a save. After a failure the writer keeps the status and ignores further calls, so a run of
// calls needs one check, of `status`, at its end.
#ifndef FORMATS_WRITER_H
#define FORMATS_WRITER_H

#include <json.h>

#include "base/hash_map.h"
#include "formats/cache.h"
#include "formats/path.h"
#include "scene/scene.h"

// Data that came from no file, such as an image's pixels, which a save puts in a file of its own.
typedef struct attachment {
    char *name; // beside the scene file
    byte_array bytes;
} attachment;

typedef ARRAY(attachment) attachment_array;

typedef struct writer {
    tsz_scene *scene;
    owner *owner;
    const char *path;      // of the file that is written
    const char *real_path; // the same once links are followed; null if that is no other
    // The scene has just been read, and this describes its file: leave out what the file lacked and a save must add.
    bool as_typed;
    // This is never read, only compared with another scene's description. Say all that the object holds, in one way
    // whatever its file looked like. A digest may stand for bulk data.
    bool comparing;
    bool embeds;           // attachments go into the text
    uint64_t first_serial; // named resources that are older than the scene file are written only where they are used
    tsz_status status;
    json_object *root; // which holds the sections of named resources
    attachment_array attachments;
    format_caches caches;

    // For references.c. The first two are by kind and name.
    hash_map names;         // the handle of the resource, or 0 if there are several
    hash_map written_names; // the handle of the one that is in its section
    hash_map numbers;       // by handle: the number in a made-up name, or when comparing the resource's digest
    struct dependency_walk *dependencies;
} writer;

// Frees what it holds.
void writer_free(writer *writer);
// Keeps the first failure.
void writer_check(writer *writer, tsz_status status);

// Each adds a value to `parent`: as a member, or as the next element if `key` is null.
json_object *write_object(writer *writer, json_object *parent, const char *key);
json_object *write_array(writer *writer, json_object *parent, const char *key);
void write_string(writer *writer, json_object *parent, const char *key, const char *text);
void write_bool(writer *writer, json_object *parent, const char *key, bool value);
void write_double(writer *writer, json_object *parent, const char *key, double value);
void write_float(writer *writer, json_object *parent, const char *key, float value);
void write_floats(writer *writer, json_object *parent, const char *key, const float *values, size_t count);
void write_color(writer *writer, json_object *parent, const char *key, const float color[4]);
// Adds a value that is JSON text already.
void write_json(writer *writer, json_object *parent, const char *key, const char *text);

// An object's `file`, made relative to the file that is written.
void write_path(writer *writer, json_object *parent, const char *key, const char *file);
tsz_status writer_relative_path(const writer *writer, const char *file, char relative[PATH_LIMIT]);
// Whether a file that data came from can be named in place of that data.
bool writer_can_refer_to(const writer *writer, const char *file);
// What attachment_open reads. It takes the bytes over. The extension has only small letters after its dot.
void write_attachment(writer *writer, json_object *parent, const char *key, byte_array *bytes, const char *extension,
                      const char *media_type);
// What read_resource reads: the resource's name, else its file while it is unchanged, else its description.
void write_resource(writer *writer, json_object *parent, const char *key, tsz_handle handle);

// Adds the fields that differ from their defaults.
void write_fields(writer *writer, json_object *target, const field_table *table, const void *whole);
// Adds one, whatever its value.
void write_field(writer *writer, json_object *target, const field *row, const void *whole);

#endif
