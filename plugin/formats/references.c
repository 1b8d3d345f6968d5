// How a scene file refers to files and to resources.
//
// A resource is written by its name if it has one, else by its file for as long as that still says all of it, else in
// place. One that is shared gets a made-up name. Pixels and other data that JSON cannot hold become an attachment: a
// file beside the scene, named for its content, so that writing it never harms the scene file that is being replaced.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "formats/base64.h"
#include "formats/image_color_key.h"
#include "formats/scene_file.h"

#define ATTACHMENT_MARK "-data-"

enum { ATTACHMENT_DIGITS = 16, NAME_KEY_CAPACITY = PATH_LIMIT + 1 };

// Sums up the resources that one resource uses, in place of writing references to them.
typedef struct dependency_walk {
    const writer *save; // null while the resource's file is being read
    const char *file;
    uint64_t digest;
} dependency_walk;

// ---- Paths ----

static bool is_same_file(const char *first, const char *second)
{
    char real[2][PATH_LIMIT];
    return strcmp(first, second) == 0 ||
           (disk_real_path(first, real[0]) && disk_real_path(second, real[1]) && strcmp(real[0], real[1]) == 0);
}

// A file that is saved through a link must also load by its own name, so its paths must hold from where it really lies.
tsz_status writer_relative_path(const writer *writer, const char *file, char relative[PATH_LIMIT])
{
    char from[PATH_LIMIT];
    char to[PATH_LIMIT];
    TRY(disk_absolute_path(writer->owner, writer->path, from));
    TRY(disk_absolute_path(writer->owner, file, to));
    TRY(path_relative(writer->owner, from, to, relative));
    if (!writer->real_path) {
        return TSZ_OK;
    }
    TRY(path_resolve(writer->owner, writer->real_path, relative, from));
    if (is_same_file(from, to)) {
        return TSZ_OK;
    }
    return path_relative(writer->owner, writer->real_path, disk_path_through_links(to, from) ? from : to, relative);
}

static bool is_utf8(const char *text)
{
    return text_valid_length(text, strlen(text)) == strlen(text);
}

void write_path(writer *writer, json_object *parent, const char *key, const char *file)
{
    char relative[PATH_LIMIT] = "";
    if (writer->status == TSZ_OK) {
        writer->status = writer_relative_path(writer, file, relative);
    }
    if (writer->status == TSZ_OK && !is_utf8(relative)) {
        writer->status = FAIL(writer->owner, TSZ_UNSUPPORTED,
                              "a scene file cannot name %s, since that is not UTF-8; "
                              "rename the file",
                              file);
    }
    write_string(writer, parent, key, relative);
}

// ---- Names ----

// Names and paths are both shorter than PATH_LIMIT.
static size_t make_name_key(char key[NAME_KEY_CAPACITY], const object *resource, const char *name)
{
    return (size_t)snprintf(key, NAME_KEY_CAPACITY, "%c%s", (char)resource->type->kind, name);
}

static const uint32_t *find_name(const hash_map *names, const object *resource, const char *name)
{
    char key[NAME_KEY_CAPACITY];
    return hash_map_find(names, key, make_name_key(key, resource, name));
}

static tsz_status set_name(owner *owner, hash_map *names, const object *resource, const char *name, tsz_handle handle)
{
    char key[NAME_KEY_CAPACITY];
    return hash_map_set(owner, names, key, make_name_key(key, resource, name), handle);
}

static bool has_name(const object *resource)
{
    return !kind_is_item(resource->type->kind) && resource->name && !resource->automatic;
}

tsz_status writer_list_names(writer *writer, const object_array *objects)
{
    for (size_t i = 0; i < objects->count; i++) {
        const object *named = objects->items[i];
        if (has_name(named)) {
            bool taken = find_name(&writer->names, named, named->name) != NULL;
            TRY(set_name(writer->owner, &writer->names, named, named->name, taken ? 0 : named->handle));
        }
    }
    return TSZ_OK;
}

// Whether a reader would take the path of a resource's file for the name of another resource.
static bool is_shadowed(const writer *writer, const object *resource, const char *path)
{
    const uint32_t *named = find_name(&writer->names, resource, path);
    return named && *named != resource->handle;
}

// ---- Resources that have a file ----

static tsz_status digest_dependencies(tsz_scene *scene, object *resource, dependency_walk *walk)
{
    const object_format *format = format_of_kind(resource->type->kind);
    if (!format->write) {
        return TSZ_OK;
    }
    writer scratch = {.scene = scene, .owner = &scene->owner, .path = walk->file, .dependencies = walk};
    scratch.root = json_object_new_object();
    tsz_status status = scratch.root ? format->write(&scratch, resource, scratch.root)
                                     : FAIL(&scene->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    writer_free(&scratch);
    return status;
}

static void add_dependency(writer *scratch, object *used)
{
    dependency_walk *walk = scratch->dependencies;
    char relative[PATH_LIMIT];
    const char *name = has_name(used) ? used->name : "";
    walk->digest = hash_bytes(hash_bytes(walk->digest, &used->revision, sizeof used->revision), name, strlen(name));
    if (walk->save && used->file && writer_relative_path(scratch, used->file, relative) == TSZ_OK) {
        walk->digest += is_shadowed(walk->save, used, relative);
    }
    if (walk->save && *name && used->serial < walk->save->first_serial) {
        walk->digest++; // the scene file has to define it, and only does where it is used
    }
    writer_check(scratch, digest_dependencies(scratch->scene, used, walk));
}

tsz_status record_dependencies(tsz_scene *scene, object *resource)
{
    dependency_walk walk = {.file = resource->file};
    tsz_status status = digest_dependencies(scene, resource, &walk);
    resource->file_digest = walk.digest;
    return status == TSZ_OUT_OF_MEMORY ? status : TSZ_OK;
}

static size_t attachment_tail_length(const char *text)
{
    const size_t mark = strlen(ATTACHMENT_MARK);
    if (strncmp(text, ATTACHMENT_MARK, mark) != 0 || strspn(text + mark, "0123456789abcdef") != ATTACHMENT_DIGITS ||
        text[mark + ATTACHMENT_DIGITS] != '.') {
        return 0;
    }
    const size_t stem = mark + ATTACHMENT_DIGITS + 1;
    return stem + strspn(text + stem, "abcdefghijklmnopqrstuvwxyz");
}

size_t attachment_name_length(const char *text, const char *scene_name)
{
    const size_t length = strlen(scene_name);
    const size_t tail = strncmp(text, scene_name, length) == 0 ? attachment_tail_length(text + length) : 0;
    return tail > 0 ? length + tail : 0;
}

static bool is_attachment(const char *file)
{
    for (const char *at = path_file_name(file); (at = strstr(at, ATTACHMENT_MARK)); at++) {
        if (attachment_tail_length(at) == strlen(at)) {
            return true;
        }
    }
    return false;
}

// An attachment belongs to one scene file, whose next save may remove it.
bool writer_can_refer_to(const writer *writer, const char *file)
{
    char relative[PATH_LIMIT];
    return !is_attachment(file) && writer_relative_path(writer, file, relative) == TSZ_OK && is_utf8(relative);
}

// Whether reading its file would give the resource as it is.
static bool matches_its_file(writer *writer, object *resource)
{
    if (writer->as_typed || !resource->file) {
        return resource->file != NULL;
    }
    if (resource->file_revision != resource->revision || !writer_can_refer_to(writer, resource->file)) {
        return false;
    }
    // Many items may share it.
    const uint64_t memo = (uint64_t)1 << 32 | resource->handle;
    if (!hash_map_get_int(&writer->numbers, memo)) {
        dependency_walk walk = {.save = writer, .file = resource->file};
        writer_check(writer, digest_dependencies(writer->scene, resource, &walk));
        writer_check(writer, hash_map_set_int(writer->owner, &writer->numbers, memo,
                                              walk.digest == resource->file_digest ? 1 : 2));
    }
    return hash_map_get_int(&writer->numbers, memo) == 1;
}

static void write_file_reference(writer *writer, json_object *parent, const char *key, const object *resource)
{
    if (resource->type->kind == TSZ_KIND_IMAGE && ((const image *)resource)->color_key[3]) {
        write_keyed_image(writer, parent, key, (const image *)resource);
        return;
    }
    char path[PATH_LIMIT + 2] = "./";
    writer_check(writer, writer_relative_path(writer, resource->file, path + 2));
    write_string(writer, parent, key, is_shadowed(writer, resource, path + 2) ? path : path + 2);
}

// ---- Resources that have none ----

static tsz_status attach(writer *writer, attachment *added, const char *extension, const char *media_type,
                         char_array *reference)
{
    if (writer->embeds) {
        TRY(text_format(writer->owner, reference, "data:%s;base64,", media_type));
        return base64_append(writer->owner, added->bytes.items, added->bytes.count, reference);
    }
    // Its number keeps two resources apart that are equal for now. No reader checks the digest, so any will do.
    const unsigned long long digest = hash_bytes(writer->attachments.count, added->bytes.items, added->bytes.count);
    const char *scene_name = path_file_name(writer->real_path ? writer->real_path : writer->path);
    TRY(text_format(writer->owner, reference, "%s" ATTACHMENT_MARK "%016llx%s", scene_name, digest, extension));
    added->name = memory_retain(reference->items);
    return TSZ_OK;
}

void write_attachment(writer *writer, json_object *parent, const char *key, byte_array *bytes, const char *extension,
                      const char *media_type)
{
    char_array reference = {0};
    if (writer->status == TSZ_OK) {
        writer->status = ARRAY_PUSH(writer->owner, &writer->attachments, (attachment){.bytes = *bytes});
    }
    if (writer->status == TSZ_OK) {
        *bytes = (byte_array){0};
        writer->status = attach(writer, &writer->attachments.items[writer->attachments.count - 1], extension,
                                media_type, &reference);
    }
    write_string(writer, parent, key, writer->status == TSZ_OK ? reference.items : "");
    ARRAY_FREE(&reference);
    ARRAY_FREE(bytes);
}

static void write_definition(writer *writer, json_object *parent, const char *key, object *resource)
{
    const object_format *format = format_of_kind(resource->type->kind);
    if (matches_its_file(writer, resource)) {
        write_file_reference(writer, parent, key, resource);
    } else if (format->encode && writer->as_typed) {
        write_string(writer, parent, key, "data:"); // it was embedded, and a save moves it to a file
    } else if (format->encode) {
        byte_array bytes = {0};
        if (writer->status == TSZ_OK) {
            writer->status = format->encode(writer, resource, &bytes);
        }
        write_attachment(writer, parent, key, &bytes, format->extension, format->media_type);
    } else if (format->write) {
        json_object *target = write_object(writer, parent, key);
        if (writer->status == TSZ_OK) {
            writer_check(writer, format->write(writer, resource, target));
        }
    } else if (writer->status == TSZ_OK) {
        writer->status = FAIL(writer->owner, TSZ_UNSUPPORTED,
                              "a scene file can only refer to a %s by its file, but "
                              "one in the scene has none",
                              format->type);
    }
}

// ---- Comparing ----

static tsz_status digest_resource(writer *writer, object *resource, uint32_t *digest)
{
    const object_format *format = format_of_kind(resource->type->kind);
    if (format->encode) {
        byte_array bytes = {0};
        tsz_status status = format->encode(writer, resource, &bytes);
        *digest = (uint32_t)hash_bytes(0, bytes.items, bytes.count);
        ARRAY_FREE(&bytes);
        return status;
    }
    json_object *target = json_object_new_object();
    if (target && format->write) {
        writer_check(writer, format->write(writer, resource, target));
    } else if (target && resource->file) {
        write_path(writer, target, "file", resource->file);
    }
    size_t length = 0;
    const char *text = target ? json_object_to_json_string_length(target, JSON_C_TO_STRING_PLAIN, &length) : NULL;
    *digest = (uint32_t)hash_bytes(0, text, text ? length : 0);
    json_object_put(target);
    return text ? writer->status : FAIL(writer->owner, TSZ_OUT_OF_MEMORY, "out of memory");
}

// It is a string, since numbers are compared with a tolerance.
static void write_digest(writer *writer, json_object *parent, const char *key, object *resource)
{
    uint32_t digest = hash_map_get_int(&writer->numbers, resource->handle);
    if (digest == 0 && writer->status == TSZ_OK) {
        writer_check(writer, digest_resource(writer, resource, &digest));
        digest |= 1;
        writer_check(writer, hash_map_set_int(writer->owner, &writer->numbers, resource->handle, digest));
    }
    char text[NUMBER_TEXT_CAPACITY];
    snprintf(text, sizeof text, "%08x", digest);
    write_string(writer, parent, key, text);
}

// ---- Sections ----

static void write_to_section(writer *writer, object *resource, const char *name)
{
    const object_format *format = format_of_kind(resource->type->kind);
    const uint32_t *written = find_name(&writer->written_names, resource, name);
    if (writer->status != TSZ_OK || (written && *written == resource->handle)) {
        return;
    }
    if (written) {
        writer->status = FAIL(writer->owner, TSZ_UNSUPPORTED, "two of the %s in use are named \"%s\"; rename one",
                              format->section, name);
        return;
    }
    writer->status = set_name(writer->owner, &writer->written_names, resource, name, resource->handle);
    json_object *section = json_object_object_get(writer->root, format->section);
    (writer->comparing ? write_digest : write_definition)(writer, section, name, resource);
}

void write_named_resource(writer *writer, object *resource, bool after_items)
{
    if (!format_of_kind(resource->type->kind)) {
        return; // it is data that the game has loaded for itself
    }
    if (!has_name(resource) || resource->serial < writer->first_serial) {
        return;
    }
    if (after_items ? !find_name(&writer->written_names, resource, resource->name)
                    : writer->as_typed || *find_name(&writer->names, resource, resource->name) != 0) {
        write_to_section(writer, resource, resource->name);
    }
}

// A resource that is shared needs a name, or each user would read back a copy of its own.
static void write_made_up_name(writer *writer, json_object *parent, const char *key, object *resource)
{
    char name[64];
    const char *type = format_of_kind(resource->type->kind)->type;
    uint32_t number = hash_map_get_int(&writer->numbers, resource->handle);
    const bool known = number != 0;
    number = known ? number : hash_map_get_int(&writer->numbers, 0);
    do {
        number += !known;
        snprintf(name, sizeof name, "%s-%u", type, number);
    } while (!known && find_name(&writer->names, resource, name));
    if (!known) {
        writer_check(writer, hash_map_set_int(writer->owner, &writer->numbers, 0, number)); // the last one given out
        writer_check(writer, hash_map_set_int(writer->owner, &writer->numbers, resource->handle, number));
        write_to_section(writer, resource, name);
    }
    write_string(writer, parent, key, name);
}

void write_resource(writer *writer, json_object *parent, const char *key, tsz_handle handle)
{
    object *resource = slots_find(&writer->scene->slots, handle);
    if (!resource || writer->status != TSZ_OK) {
        return;
    }
    if (writer->dependencies) {
        add_dependency(writer, resource);
        return;
    }
    if (has_name(resource) && !writer->as_typed) {
        write_to_section(writer, resource, resource->name);
    }
    if (writer->comparing) {
        write_digest(writer, parent, key, resource);
    } else if (has_name(resource)) {
        write_string(writer, parent, key, resource->name);
    } else if (resource->users > 1 && !matches_its_file(writer, resource)) {
        write_made_up_name(writer, parent, key, resource);
    } else {
        write_definition(writer, parent, key, resource);
    }
}
