// Resources in scene files: their sections, and references to them by name, by file or in place.
#include <string.h>

#include "base/text.h"
#include "formats/attachment.h"
#include "formats/gltf.h"
#include "formats/image_color_key.h"
#include "formats/image_file.h"
#include "formats/scene_file.h"
#include "formats/shader_file.h"
#include "registry.h"

#define DECLARE(name) extern const object_format name;
#define ADDRESS(name) &(name),
OBJECT_FORMATS(DECLARE)

// An image is always a file, so it has no record.
static const object_format image_format = {.kind = TSZ_KIND_IMAGE,
                                           .type = "image",
                                           .section = "images",
                                           .encode = encode_image,
                                           .extension = ".png",
                                           .media_type = "image/png"};

static tsz_status name_mesh_images(writer *writer, object *written, json_object *target)
{
    const mesh *user = (mesh *)written;
    for (uint32_t i = 0; i < user->part_count; i++) {
        write_resource(writer, target, "image", user->parts[i].image);
    }
    return writer->status;
}

static const object_format mesh_format = {.kind = TSZ_KIND_MESH,
                                          .type = "mesh",
                                          .section = "meshes",
                                          .write = name_mesh_images,
                                          .encode = encode_mesh,
                                          .extension = ".glb",
                                          .media_type = "model/gltf-binary"};

const object_format *const object_formats[] = {&image_format, &mesh_format, &shader_format,
                                               OBJECT_FORMATS(ADDRESS) NULL};

const object_format *format_of_kind(uint32_t kind)
{
    const object_format *const *format = object_formats;
    while (*format && (*format)->kind != kind) {
        format++;
    }
    return *format;
}

tsz_status check_format_version(const node *root)
{
    node version = node_member(root, "tsuzura");
    int64_t number = SCENE_FORMAT_VERSION;
    if (version.value) {
        TRY(node_integer(&version, 1, INT32_MAX, &number));
    }
    if (number > SCENE_FORMAT_VERSION) {
        owner_say(root->loader->owner,
                  "the file has format version %d, which needs a newer tsuzura; this one reads up "
                  "to version %d",
                  (int)number, SCENE_FORMAT_VERSION);
        return node_locate_error(&version, TSZ_UNSUPPORTED);
    }
    return TSZ_OK;
}

int node_format_version(const node *at)
{
    while (at->parent) {
        at = at->parent;
    }
    node version = node_member(at, "tsuzura");
    return version.value ? json_object_get_int(version.value) : 1;
}

static tsz_status read_resource_root(const node *root, const object_format *format, tsz_handle *handle)
{
    static const record_key keys[] = {{.key = "tsuzura"}, {.key = "$schema"}, {0}};
    static const record file_record = {.keys = keys};
    TRY(check_format_version(root));
    TRY(records_check(root, format->record, &file_record));
    TRY(format->read(root, handle));
    TRY(loader_set_file(root->loader, *handle, root->path));
    return record_dependencies(root->loader->scene, slots_find(&root->loader->scene->slots, *handle));
}

static tsz_status read_mesh_file(loader *loader, source *file, tsz_handle *handle)
{
    TRY(read_gltf_file(loader, file, handle));
    return record_dependencies(loader->scene, slots_find(&loader->scene->slots, *handle));
}

tsz_status read_resource_file(loader *loader, source *file, uint32_t kind, tsz_handle *handle)
{
    if (kind == TSZ_KIND_IMAGE) {
        return read_image_file(loader, file, handle);
    }
    if (kind == TSZ_KIND_MESH) {
        return read_mesh_file(loader, file, handle);
    }
    if (kind == TSZ_KIND_SHADER) {
        TRY(read_shader_file(loader, file, handle));
        return record_dependencies(loader->scene, slots_find(&loader->scene->slots, *handle));
    }
    node root;
    TRY(source_apply_bom(loader, file)); // and no more: release 1.0 took comments in any encoding here
    TRY(node_parse(loader, file->path, file->data, file->size, &root));
    tsz_status status = read_resource_root(&root, format_of_kind(kind), handle);
    node_free(&root);
    return status;
}

static tsz_status read_wanted_resource(loader *loader, source *file, tsz_handle *handle)
{
    return read_resource_file(loader, file, loader->wanted_kind, handle);
}

tsz_status tsz_mesh_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_mesh *mesh)
{
    TRY(scene ? REQUIRE(&scene->owner, mesh) : TSZ_BAD_ARGUMENT);
    return loader_run(scene, path, options, read_mesh_file, mesh);
}

tsz_status read_embedded_resource(loader *loader, byte_array *bytes, uint32_t kind, tsz_handle *handle)
{
    TRY(ARRAY_PUSH(loader->owner, bytes, 0));
    source file = {.path = "the embedded file", .data = (const char *)bytes->items, .size = bytes->count - 1};
    TRY(read_resource_file(loader, &file, kind, handle));
    loader_adopt(loader, *handle);
    object *made = slots_find(&loader->scene->slots, *handle);
    memory_release(made->file);
    made->file = NULL;
    return TSZ_OK;
}

// A file's bytes in a data URI (RFC 2397).
static tsz_status read_embedded(const node *at, const object_format *format, tsz_handle *handle)
{
    byte_array bytes = {0};
    *handle = 0;
    tsz_status status = attachment_decode(at, &bytes);
    if (status == TSZ_OK) {
        status = read_embedded_resource(at->loader, &bytes, format->kind, handle);
    }
    ARRAY_FREE(&bytes);
    return node_locate_error(at, status);
}

// A file, or a description in place.
static tsz_status read_definition(const node *at, const object_format *format, tsz_handle *handle)
{
    if (node_is(at, json_type_object) && format->kind == TSZ_KIND_IMAGE) {
        return read_keyed_image(at, handle);
    }
    if (node_is(at, json_type_object) && format->record) {
        TRY(record_check(at, format->record));
        TRY(format->read(at, handle));
        loader_adopt(at->loader, *handle);
        return TSZ_OK;
    }
    const char *reference;
    if (node_string(at, &reference) != TSZ_OK) {
        return NODE_FAIL(at, "must be the name of %s",
                         format->record                   ? "a file, or an object"
                         : format->kind == TSZ_KIND_IMAGE ? "an image or a file"
                                                          : "a mesh or a file");
    }
    if (format->encode && attachment_is_embedded(at)) {
        return read_embedded(at, format, handle);
    }
    at->loader->wanted_kind = format->kind;
    return node_locate_error(
        at, loader_resource(at->loader, at->path, reference, format->kind, read_wanted_resource, handle));
}

static tsz_status read_handle(const node *at, uint32_t kind, tsz_handle *handle)
{
    int64_t number = 0;
    object *found;
    if (!node_is(at, json_type_boolean) || json_object_get_boolean(at->value)) {
        TRY(node_integer(at, 0, UINT32_MAX, &number));
    }
    *handle = (tsz_handle)number;
    return node_locate_error(at, scene_lookup_optional(at->loader->scene, *handle, kind, &found));
}

tsz_status read_resource(const node *at, uint32_t kind, tsz_handle *handle)
{
    const object_format *format = format_of_kind(kind);
    if (node_is_from_host(at) && !node_is(at, json_type_string) && !node_is(at, json_type_object)) {
        return read_handle(at, kind, handle);
    }
    if (!node_is(at, json_type_string)) {
        return read_definition(at, format, handle);
    }
    const char *name = json_object_get_string(at->value);
    bool like_a_file = strpbrk(name, "./\\") != NULL;
    *handle = loader_find_shared(at->loader, kind, 'n', name);
    if (*handle != 0) {
        return TSZ_OK;
    }
    if (!like_a_file && tsz_scene_find(at->loader->scene, kind, name, handle) == TSZ_OK) {
        return loader_add_shared(at->loader, kind, 'n', name, *handle); // a find looks through the whole scene
    }
    tsz_status status = read_definition(at, format, handle);
    if (status == TSZ_NOT_FOUND && !like_a_file) {
        return NODE_FAIL(at, "\"%.100s\" is neither one of the \"%s\" nor a file", name, format->section);
    }
    return status;
}

static tsz_status read_named(const node *at, const object_format *format)
{
    loader *loader = at->loader;
    tsz_handle handle;
    TRY(read_definition(at, format, &handle));
    object *named = slots_find(&loader->scene->slots, handle);
    // An object has one name, so a second name for a file gets an object of its own. Images share their pixels.
    if (named->name && named->file && format->kind == TSZ_KIND_IMAGE) {
        image *twin;
        TRY(scene_add_image(loader->scene, memory_retain(((image *)named)->pixels), &twin));
        handle = twin->object.handle;
        memcpy(twin->color_key, ((image *)named)->color_key, sizeof twin->color_key);
        TRY(loader_set_file(loader, handle, named->file));
        named = &twin->object;
    } else if (named->name && named->file) {
        TRY(loader_add_shared(loader, format->kind, 'f', named->file, 0));
        TRY(read_definition(at, format, &handle));
        named = slots_find(&loader->scene->slots, handle);
    }
    named->automatic = false;
    TRY(node_locate_error(at, tsz_object_set_name(loader->scene, handle, at->key)));
    return loader_add_shared(loader, format->kind, 'n', at->key, handle);
}

tsz_status read_section(const node *root, const object_format *format)
{
    node section = node_member(root, format->section);
    if (section.value) {
        TRY(node_object(&section));
    }
    for (member_walk walk = node_members(&section); node_next_member(&walk);) {
        TRY(*walk.member.key ? read_named(&walk.member, format) : NODE_FAIL(&section, "a name may not be empty"));
    }
    return TSZ_OK;
}
