// The calls of tsuzura/keys.h that take JSON. The text is read as a file is, so a failure also undoes the resources
// that it brought in. Its fields go through the groups of scene/keys.h, and its other keys through a format's setters.
#include <string.h>

#include "base/text.h"
#include "formats/scene_file.h"
#include "scene/keys.h"
#include "tsuzura/keys.h"

// Stands for the text in the loader, and is taken out of messages again.
#define TEXT_PATH "(text)"

enum { GROUP_LIMIT = 4 }; // for one place

typedef struct request {
    tsz_status (*carry_out)(const node *root, const struct request *request, tsz_handle *result);
    tsz_handle handle;
    const char *part;
    uint32_t kind;
} request;

static tsz_status set_name(const node *at, tsz_handle handle)
{
    const char *name;
    TRY(node_string(at, &name));
    TRY(node_locate_error(at, tsz_object_set_name(at->loader->scene, handle, name)));
    // As with that call from a host, a resource that it names is one that it means to keep.
    slots_find(&at->loader->scene->slots, handle)->automatic &= *name == '\0';
    return TSZ_OK;
}

static const key_setter *find_setter(uint32_t kind, const char *key)
{
    const object_format *format = format_of_kind(kind);
    for (const key_setter *setter = format ? format->setters : NULL; setter && setter->key; setter++) {
        if (strcmp(setter->key, key) == 0) {
            return setter;
        }
    }
    return NULL;
}

static bool is_field(const key_place *place, const char *key)
{
    size_t cursor = 0;
    for (const key_group *group; (group = key_place_next(place, &cursor));) {
        if (fields_find(group->table, key)) {
            return true;
        }
    }
    return false;
}

static tsz_status check_key(const node *member, const key_place *place)
{
    bool is_object = place->handle && !*place->part;
    const key_setter *setter = is_object ? find_setter(place->kind, member->key) : NULL;
    if (is_field(place, member->key) || (setter && setter->set) || strcmp(member->key, "comment") == 0) {
        return member->value ? TSZ_OK : NODE_FAIL(member, "may not be null");
    }
    if (is_object && strcmp(member->key, "name") == 0) {
        const char *name;
        return node_string(member, &name);
    }
    const object_format *format = is_object ? format_of_kind(place->kind) : NULL;
    if (format && record_has_key(format->record, member->key)) {
        owner_say(member->loader->owner, "only a new %s can be given this key%s", kind_noun(place->kind),
                  setter ? "; change or add its elements one by one" : "");
        return node_locate_error(member, TSZ_UNSUPPORTED);
    }
    record known = {.keys = format && format->record ? format->record->keys : NULL};
    size_t cursor = 0;
    for (size_t i = 0; i < GROUP_LIMIT; i++) {
        const key_group *group = key_place_next(place, &cursor);
        known.tables[i] = group ? group->table : NULL;
    }
    return record_refuse_key(member, &known, NULL);
}

// The structs of a place as they were, to put back after a failure.
typedef struct undo_log {
    const key_group *groups[GROUP_LIMIT];
    key_struct before[GROUP_LIMIT];
    size_t count;
    bool incomplete; // a setter has replaced a list, which cannot be put back
} undo_log;

static tsz_status set_group(const node *root, const key_place *place, const key_group *group, undo_log *log)
{
    key_struct whole;
    bool changes = place->indexed;
    TRY(key_place_get(place, group, true, &whole));
    log->before[log->count] = whole;
    for (const field *row = group->table->fields; row < group->table->fields + group->table->count; row++) {
        node member = node_member(root, row->key);
        if (member.value) {
            TRY(read_field(&member, row, &whole));
            changes = true;
        }
    }
    if (changes) {
        TRY(node_locate_error(root, group->transfer(place->scene, place->handle, place->index, &whole, true)));
    }
    log->groups[log->count++] = group;
    return TSZ_OK;
}

static tsz_status set_keys(const node *root, const key_place *place, undo_log *log)
{
    size_t cursor = 0;
    for (const key_group *group; log->count < GROUP_LIMIT && (group = key_place_next(place, &cursor));) {
        TRY(set_group(root, place, group, log));
    }
    if (*place->part) {
        return TSZ_OK;
    }
    for (member_walk walk = node_members(root); node_next_member(&walk);) {
        const key_setter *setter = find_setter(place->kind, walk.member.key);
        if (setter) {
            TRY(setter->set(&walk.member, place->handle));
            log->incomplete = true;
        }
    }
    node name = node_member(root, "name");
    return name.value ? set_name(&name, place->handle) : TSZ_OK;
}

static tsz_status change_place(const node *root, const key_place *place, undo_log *log)
{
    const key_setter *setter = place->indexed ? find_setter(place->kind, place->part) : NULL;
    if (setter && setter->set_element) {
        return setter->set_element(root, place->handle, place->index);
    }
    for (member_walk walk = node_members(root); node_next_member(&walk);) {
        TRY(check_key(&walk.member, place));
    }
    return set_keys(root, place, log);
}

static tsz_status change(const node *root, const request *request, tsz_handle *result)
{
    (void)result;
    tsz_scene *scene = root->loader->scene;
    key_place place;
    TRY(key_place_init(scene, request->handle, request->part, strlen(request->part), &place));
    TRY(key_place_check(&place));
    object *changed = slots_find(&scene->slots, place.handle);
    const bool matched_its_file = changed && changed->file_revision == changed->revision;
    undo_log log;
    log.count = 0;
    log.incomplete = false;
    tsz_status status = change_place(root, &place, &log);
    if (status == TSZ_OK) {
        return TSZ_OK;
    }
    const owner failed = scene->owner;
    while (log.count-- > 0) {
        log.groups[log.count]->transfer(scene, place.handle, place.index, &log.before[log.count], true);
    }
    scene->owner = failed;
    if (matched_its_file && !log.incomplete) {
        changed->file_revision = changed->revision;
    }
    return status;
}

static tsz_status add(const node *root, const request *request, tsz_handle *result)
{
    static const record_key name_keys[] = {{.key = "name"}, {0}};
    static const record name_record = {.keys = name_keys};
    const object_format *format = format_of_kind(request->kind);
    if (request->kind == TSZ_KIND_ANY_ITEM) {
        return read_item(root, NULL, result);
    }
    if (!format || !format->record) {
        return FAIL(root->loader->owner, TSZ_BAD_ARGUMENT, "%u is no kind of object that keys describe", request->kind);
    }
    if (kind_is_item(request->kind)) {
        return read_item(root, format, result);
    }
    TRY(records_check(root, format->record, &name_record));
    TRY(format->read(root, result));
    node name = node_member(root, "name");
    return name.value ? set_name(&name, *result) : TSZ_OK;
}

static tsz_status read_text(loader *loader, source *file, tsz_handle *result)
{
    const request *request = loader->context;
    if (text_valid_length(file->data, file->size) != file->size) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "the text is not UTF-8");
    }
    node root;
    TRY(node_parse(loader, file->path, file->data, file->size, &root));
    loader->host_text_path = file->path;
    tsz_status status = node_object(&root);
    if (status == TSZ_OK) {
        status = request->carry_out(&root, request, result);
    }
    node_free(&root);
    return status;
}

static tsz_status run(tsz_scene *scene, const char *json, const tsz_load_options *options, request *request,
                      tsz_handle *result)
{
    tsz_load_options whole = {.struct_size = sizeof whole};
    TRY(REQUIRE(&scene->owner, json));
    if (options) {
        TRY(struct_accept(&scene->owner, "tsz_load_options", options, &whole, sizeof whole));
    }
    whole.data = json;
    whole.size = strlen(json);
    // Within a call, the loader adds to the warnings of the last load and does not replace them.
    TRY(tsz_scene_begin_edits(scene));
    TRY(scene_enter(scene));
    tsz_status status = scene_leave(scene, loader_run_with(scene, TEXT_PATH, &whole, read_text, request, result));
    tsz_scene_end_edits(scene);
    char *message = scene->owner.message;
    const size_t length = strlen(TEXT_PATH ": ");
    if (status != TSZ_OK && strncmp(message, TEXT_PATH ": ", length) == 0) {
        memmove(message, message + length, strlen(message + length) + 1);
    }
    return status;
}

tsz_status tsz_object_set_json(tsz_scene *scene, tsz_handle handle, const char *part, const char *json,
                               const tsz_load_options *options)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    TRY(REQUIRE(&scene->owner, part));
    return run(scene, json, options, &(request){.carry_out = change, .handle = handle, .part = part}, NULL);
}

tsz_status tsz_scene_add_json(tsz_scene *scene, uint32_t kind, const char *json, const tsz_load_options *options,
                              tsz_handle *handle)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    TRY(REQUIRE(&scene->owner, handle));
    return run(scene, json, options, &(request){.carry_out = add, .kind = kind}, handle);
}
