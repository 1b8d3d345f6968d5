// Reads a scene file.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "formats/document.h"
#include "formats/scene_file.h"
#include "scene/shader.h"

static const record_key scene_keys[] = {
    {"tsuzura", "{\"enum\": [1, 2]}", "The version of the format."},
    {"$schema", "{\"type\": \"string\"}", "Where an editor finds this schema."},
    {"camera", "{\"$ref\": \"#/$defs/camera\"}", "Without one, the viewer frames the items."},
    {"items", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/item\"}}", "What is drawn."},
    {0},
};

static const record_key item_keys[] = {
    {"type", "{\"type\": \"string\"}", "The kind of item."},
    {"name", "{\"type\": \"string\"}", "For the game to find it by."},
    {0},
};

const record scene_record = {.name = "scene", .tables = {&settings_fields}, .keys = scene_keys};
const record camera_record = {.name = "camera", .tables = {&camera_fields}};
const record item_record = {.name = "item", .tables = {&placement_fields, &shading_fields}, .keys = item_keys};

static bool has_any(const node *at, const char *const *keys)
{
    while (*keys && !node_member(at, *keys).value) {
        keys++;
    }
    return *keys != NULL;
}

// A camera's keys say which type it is.
static tsz_status read_camera(const node *at, tsz_camera *camera)
{
    static const char *const keys_2d[] = {"center", "zoom", NULL};
    static const char *const keys_3d[] = {"eye", "target", NULL};
    fields_init(&camera_fields, camera, sizeof *camera);
    if (!at->value) {
        return TSZ_OK;
    }
    TRY(record_check(at, &camera_record));
    TRY(read_fields(at, &camera_fields, camera));
    bool is_2d = has_any(at, keys_2d);
    bool is_3d = has_any(at, keys_3d);
    if (is_2d && is_3d) {
        return NODE_FAIL(at,
                         "a camera is 2D, with \"center\" and \"zoom\", or 3D, with \"eye\" and \"target\"; not both");
    }
    camera->type = is_2d ? TSZ_CAMERA_2D : is_3d ? TSZ_CAMERA_3D : TSZ_CAMERA_AUTOMATIC;
    return TSZ_OK;
}

static tsz_status read_settings(const node *root)
{
    tsz_scene *scene = root->loader->scene;
    tsz_scene_settings settings;
    tsz_camera camera;
    node camera_node = node_member(root, "camera");
    fields_init(&settings_fields, &settings, sizeof settings);
    TRY(read_fields(root, &settings_fields, &settings));
    TRY(read_camera(&camera_node, &camera));
    if (root->loader->options.flags & TSZ_LOAD_KEEP_SETTINGS) {
        return TSZ_OK;
    }
    TRY(node_locate_error(&camera_node, tsz_scene_set_camera(scene, &camera)));
    return node_locate_error(root, tsz_scene_set_settings(scene, &settings));
}

static tsz_status find_item_format(const node *at, const object_format **found)
{
    node type = node_member(at, "type");
    const char *name = node_is(&type, json_type_string) ? json_object_get_string(type.value) : "";
    char known[256] = "";
    for (const object_format *const *format = object_formats; *format; format++) {
        if (!kind_is_item((*format)->kind)) {
            continue;
        }
        if (text_equal_any_case(name, (*format)->type)) {
            *found = *format;
            return TSZ_OK;
        }
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s\"%s\"", used > 0 ? ", " : "", (*format)->type);
    }
    if (!*name) {
        return NODE_FAIL(&type, "an item needs a type: one of %s", known);
    }
    return NODE_FAIL(&type, "unknown type \"%.60s\"; the types are %s", name, known);
}

tsz_status read_item(const node *at, const object_format *format, tsz_item *handle)
{
    tsz_scene *scene = at->loader->scene;
    TRY(node_object(at));
    if (!format) {
        TRY(find_item_format(at, &format));
    }
    TRY(records_check(at, format->record, &item_record));
    TRY(format->read(at, handle));

    node name = node_member(at, "name");
    if (name.value) {
        const char *text;
        TRY(node_string(&name, &text));
        TRY(node_locate_error(&name, tsz_object_set_name(scene, *handle, text)));
    }
    tsz_shading shading = {.struct_size = sizeof shading};
    TRY(tsz_item_get_shading(scene, *handle, &shading));
    TRY(read_fields(at, &shading_fields, &shading));
    TRY(node_locate_error(at, tsz_item_set_shading(scene, *handle, &shading)));
    tsz_placement placement = {.struct_size = sizeof placement};
    TRY(tsz_item_get_placement(scene, *handle, &placement));
    TRY(read_fields(at, &placement_fields, &placement));
    return node_locate_error(at, tsz_item_set_placement(scene, *handle, &placement));
}

static tsz_status read_items(const node *items, size_t count, tsz_item *handles)
{
    for (size_t i = 0; i < count; i++) {
        node element = node_element(items, i);
        TRY(read_item(&element, NULL, &handles[i]));
    }
    for (size_t i = 0; i < count && node_format_version(items) == 1; i++) {
        node element = node_element(items, i);
        const object_format *format = NULL;
        TRY(find_item_format(&element, &format));
        if (format->migrate) {
            TRY(format->migrate(&element, handles[i]));
        }
    }
    return TSZ_OK;
}

static tsz_status read_root(const node *root, tsz_item *first)
{
    TRY(node_object(root));
    TRY(check_format_version(root));
    TRY(record_check(root, &scene_record));
    for (const object_format *const *format = object_formats; *format; format++) {
        if ((*format)->section) {
            TRY(read_section(root, *format));
        }
    }
    TRY(read_settings(root));
    node items = node_member(root, "items");
    size_t count = 0;
    if (items.value) {
        TRY(node_array(&items, &count));
    }
    tsz_item *handles = memory_uninitialized(root->loader->owner, count, sizeof *handles);
    tsz_status status = handles ? read_items(&items, count, handles) : TSZ_OUT_OF_MEMORY;
    *first = status == TSZ_OK && count > 0 ? handles[0] : *first;
    memory_release(handles);
    return status;
}

// Whether a file with decoded text is to be read as a scene file.
static bool is_scene_file(const source *file)
{
    enum { SURE_OF_AN_IMPORTER = 50 };
    const span root = {json_skip_blanks(file->data, file->data + file->size), file->data + file->size};
    if (*root.start == '{') {
        for (json_part part = {0}; json_next_part(root, &part);) {
            if (strncmp(part.key.start, "tsuzura\"", 8) == 0 || strncmp(part.key.start, "items\"", 6) == 0) {
                return true;
            }
        }
    }
    int certainty;
    loader_find_importer(file, &certainty);
    return certainty < SURE_OF_AN_IMPORTER && (*root.start == '{' || text_ends_with_any_case(file->path, ".json"));
}

// Much else is JSON too. Without our version key, it takes an object whose keys are at least like ours.
static tsz_status check_kind(const source *file, const node *root)
{
    if (!node_is(root, json_type_object)) {
        (void)loader_refuse_kind(root->loader, file, "scene file");
        return FAIL(root->loader->owner, TSZ_BAD_FILE, "%s: it must be an object, but is %s",
                    root->loader->owner->message, node_is(root, json_type_array) ? "a list" : "a plain value");
    }
    for (member_walk walk = node_members(root); !node_member(root, "tsuzura").value && node_next_member(&walk);) {
        if (!record_has_similar_key(&scene_record, walk.member.key)) {
            (void)loader_refuse_kind(root->loader, file, "scene file");
            const char *message = root->loader->owner->message;
            const char *kinds = strstr(message, "this is no ");
            return NODE_FAIL(&walk.member, "unknown key, so %s", kinds ? kinds : message);
        }
    }
    return TSZ_OK;
}

static tsz_status read_any_file(loader *loader, source *file, tsz_handle *first)
{
    TRY(source_apply_bom(loader, file));
    if (!is_scene_file(file)) {
        int certainty;
        if (!loader_find_importer(file, &certainty)) {
            return loader_refuse_kind(loader, file, "scene file");
        }
        return loader_import(loader, file, first);
    }
    // Only a file that is the whole scene can be saved over its own text.
    uint32_t cursor = 0;
    bool whole_scene =
        !(loader->options.flags & TSZ_LOAD_KEEP_SETTINGS) && !scene_next(loader->scene, TSZ_KIND_ANY_ITEM, &cursor);
    const uint64_t first_serial = loader->scene->next_serial;
    node root;
    TRY(source_decode_text(loader, file));
    TRY(node_parse(loader, file->path, file->data, file->size, &root));
    tsz_status status = check_kind(file, &root);
    if (status == TSZ_OK) {
        status = read_root(&root, first);
    }
    node_free(&root);
    TRY(status);
    // Missing art fails the load later, and the scene must then not keep this text.
    return whole_scene && !missing_art_is_fatal(loader) ? document_keep_text(loader->scene, file, first_serial)
                                                        : TSZ_OK;
}

static bool reads_from_host(const tsz_load_options *options)
{
    return options && options->struct_size >= offsetof(tsz_load_options, notify) && options->read;
}

// Paths in a file that is reached through a link may start from the link, or from where the file really lies.
tsz_status tsz_scene_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_item *first)
{
    tsz_status status = loader_run(scene, path, options, read_any_file, first);
    char real_path[PATH_LIMIT];
    if (status != TSZ_NOT_FOUND || reads_from_host(options) || !disk_path_through_links(path, real_path)) {
        return status;
    }
    const owner first_failure = scene->owner;
    status = loader_run(scene, real_path, options, read_any_file, first);
    if (status == TSZ_NOT_FOUND) {
        scene->owner = first_failure;
    }
    return status;
}
