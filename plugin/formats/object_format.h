// How each kind of object is read from a scene file and written to one.
#ifndef FORMATS_OBJECT_FORMAT_H
#define FORMATS_OBJECT_FORMAT_H

#include "formats/json.h"
#include "formats/writer.h"

// A key that no field table covers. In `schema`, a JSON Schema, {"$ref": "#/$defs/NAME"} refers to a record by its
// name, or to "color", or to a resource by its format's `type`, such as "image".
typedef struct record_key {
    const char *key;
    const char *schema;
    const char *help;
} record_key;

// The keys that one JSON object may have. Both the check for unknown keys and the JSON Schema come from it.
// Each list ends with a null, and may be null.
typedef struct record {
    const char *name;
    const field_table *tables[4];
    const record_key *keys;
    const struct record *const *children; // the records that its keys refer to
} record;

// Checks that a node is an object with known keys only. "comment" is allowed everywhere.
tsz_status record_check(const node *at, const record *record);

// Reads the keys of a table that are present into a whole struct, and checks each. Start it with fields_init.
// A handle is read with read_resource.
tsz_status read_fields(const node *at, const field_table *table, void *whole);

// Reads one row's value, whatever its flags.
tsz_status read_field(const node *at, const field *row, void *whole);

// Whether a node lies in JSON that a host gave to a call of keys.h. Such text may hold handles, colours as numbers,
// and the fields that files leave out.
static inline bool node_is_from_host(const node *at)
{
    return at->path == at->loader->host_text_path;
}
// A colour as text or, from a host, as three or four numbers.
tsz_status read_color_value(const node *at, float color[4]);

// Reads a reference to a resource: the name of one in its section of the file; else the name of a file; or an object
// that describes it in place.
tsz_status read_resource(const node *at, uint32_t kind, tsz_handle *handle);

// The format version of the file that holds a node; 1 if the file states none. A migration has two halves. The reader
// of an older file works out the keys that mean the same today, and keeps them in its origin. The writer adds them
// unless `writer->as_typed` is set, and so the first save carries them into the file's text.
int node_format_version(const node *at);

// Reads a JSON file that holds one resource. It may have a "tsuzura" version key.
tsz_status read_resource_file(loader *loader, source *file, uint32_t kind, tsz_handle *handle);

// The same for the bytes of a file that lies within another, which it ends with a NUL. The resource is automatic, and
// has no file of its own.
tsz_status read_embedded_resource(loader *loader, byte_array *bytes, uint32_t kind, tsz_handle *handle);

// How tsz_object_set_json changes a key that is no field, in an object that exists. A failure changes nothing.
typedef struct key_setter {
    const char *key;
    tsz_status (*set)(const node *value, tsz_handle handle); // replaces the whole value; may be null
    // For a list whose elements have more than fields: lays keys over one, or adds it after the last. May be null.
    tsz_status (*set_element)(const node *keys, tsz_handle handle, uint32_t index);
} key_setter;

struct contours;

typedef struct object_format {
    uint32_t kind;
    const char *type;    // an item's "type", or the singular of a resource's section
    const char *section; // for a resource: the top-level key that maps names to them, such as "images"
    const record *record;
    const key_setter *setters; // ends with a null key, and may be null

    // Makes the object. The caller has checked the keys; for an item it then applies "name" and the placement, each
    // key that is present over what this function left. After a failure the load undoes everything.
    tsz_status (*read)(const node *at, tsz_handle *handle);
    // For an item of a version 1 scene, once all the items are read: what may take only the memory that they have
    // left. It may be null.
    tsz_status (*migrate)(const node *at, tsz_handle handle);
    // Adds the object's keys to `target`, but for "type", "name" and the placement. Reading them gives the same object
    // again, and the same object always gives the same JSON: a save compares it with what the file gave, and
    // rewrites only the values that differ. It also reads the result back and compares the two scenes by this
    // function, which is all that a new kind needs for the guarantee. Fail with TSZ_UNSUPPORTED rather than drop what a
    // file cannot say.
    tsz_status (*write)(writer *writer, object *written, json_object *target);

    // In place of `record`, `read` and `write`, for a resource that is always a file of another format. `encode`
    // appends the bytes of such a file, for one that came from none or has changed. When the writer is comparing, any
    // bytes will do that tell two such resources apart. If it uses other resources, it also has a `write` that only
    // names those.
    tsz_status (*encode)(writer *writer, const object *encoded, byte_array *bytes);
    const char *extension;  // of that file, such as ".png"
    const char *media_type; // such as "image/png"

    // For a kind of item whose files can give another kind its outlines: adds the closed and the open polylines of the
    // layer with a name, or for null of all that are visible, with y down. It may be null.
    tsz_status (*get_polylines)(owner *owner, const object *asked, const char *layer, struct contours *rings,
                                struct contours *paths);
} object_format;

#endif
