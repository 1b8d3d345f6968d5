#include "formats/shader_file.h"

#include <string.h>

#include "base/text.h"
#include "scene/shader.h"

static const record_key shader_keys[] = {
    {"file", "{\"type\": \"string\"}", "A .glsl file that defines tsz_shade."},
    {"text", "{\"type\": \"string\"}", "The GLSL itself, in place of a file."},
    {"uniforms",
     "{\"type\": \"object\", \"additionalProperties\": {\"type\": [\"number\", \"boolean\", \"array\", \"string\"]}}",
     "Values by the uniforms' names: numbers, lists of them, or images."},
    {0},
};
static const record shader_record = {.name = "shader", .keys = shader_keys};

static shader *shader_of(const loader *loader, tsz_handle handle)
{
    return (shader *)slots_find(&loader->scene->slots, handle);
}

// `path` is of the file that holds or names the shader. A host's own text needs no leave.
static tsz_status check_allowed(const loader *loader, const char *path)
{
    if (path == loader->host_text_path || (loader->options.flags & TSZ_LOAD_SHADERS)) {
        return TSZ_OK;
    }
    return FAIL(loader->owner, TSZ_IO_ERROR,
                "a shader can hang the GPU, so this load takes none; to trust the file, "
                "load it with the flag TSZ_LOAD_SHADERS");
}

static bool has_shader_extension(const char *path)
{
    return text_ends_with_any_case(path, ".glsl") || text_ends_with_any_case(path, ".frag");
}

// It changes the shader that `handle` names, or makes one if that is 0.
static tsz_status put_text(tsz_scene *scene, const char *text, tsz_handle *handle)
{
    return *handle ? tsz_shader_set_text(scene, *handle, text) : tsz_shader_create(scene, text, handle);
}

static tsz_status put_file(loader *loader, source *file, tsz_handle *handle)
{
    TRY(check_allowed(loader, file->outer ? file->outer->path : file->path));
    // The driver's messages quote the text.
    if (!has_shader_extension(file->path)) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: the name of a shader's file must end in .glsl or .frag",
                    file->path);
    }
    TRY(source_decode_text(loader, file));
    if (strlen(file->data) != file->size) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: this is no text, since it holds a zero byte", file->path);
    }
    char *path;
    TRY(loader_keep_path(loader, file->path, &path));
    tsz_status status = put_text(loader->scene, file->data, handle);
    if (status != TSZ_OK) {
        memory_release(path);
        owner_prefix(loader->owner, "%s: ", file->path);
        return status == TSZ_BAD_ARGUMENT ? TSZ_BAD_FILE : status;
    }
    shader_of(loader, *handle)->text_file = path;
    return TSZ_OK;
}

tsz_status read_shader_file(loader *loader, source *file, tsz_handle *handle)
{
    *handle = 0;
    TRY(put_file(loader, file, handle));
    return loader_set_file(loader, *handle, file->path);
}

static tsz_status read_file_key(const node *at, tsz_handle *handle)
{
    const char *reference;
    source file;
    TRY(node_string(at, &reference));
    TRY(node_locate_error(at, check_allowed(at->loader, at->path)));
    TRY(node_locate_error(at, source_open(at->loader, at->path, reference, &file)));
    tsz_status status = put_file(at->loader, &file, handle);
    source_close(at->loader, &file);
    return node_locate_error(at, status);
}

static tsz_status read_text_key(const node *at, tsz_handle *handle)
{
    const char *text;
    TRY(node_string(at, &text));
    TRY(node_locate_error(at, check_allowed(at->loader, at->path)));
    return node_locate_error(at, put_text(at->loader->scene, text, handle));
}

// ---- Uniforms ----

// Lists may nest, as for an array of vectors.
static tsz_status gather_numbers(const node *at, double_array *numbers)
{
    size_t count;
    double number = json_object_get_boolean(at->value);
    if (node_is(at, json_type_array)) {
        TRY(node_array(at, &count));
        for (size_t i = 0; i < count; i++) {
            node element = node_element(at, i);
            TRY(gather_numbers(&element, numbers));
        }
        return TSZ_OK;
    }
    if (!node_is(at, json_type_boolean)) {
        TRY(node_number(at, &number));
    }
    return ARRAY_PUSH(at->loader->owner, numbers, number);
}

static bool declares_sampler(const char *text, const char *name)
{
    const char *const breaks = " \t\r\n,;()";
    for (const char *at = text; (at = strstr(at, "sampler2D"));) {
        for (const char *end = at + strcspn(at, ";)"); at < end; at += strspn(at, breaks)) {
            size_t length = strcspn(at, breaks);
            if (length == strlen(name) && strncmp(at, name, length) == 0) {
                return true;
            }
            at += length;
        }
    }
    return false;
}

static tsz_status read_uniform(const node *at, tsz_shader handle)
{
    tsz_scene *scene = at->loader->scene;
    // A host gives an image as its handle, which is a number too.
    if (node_is(at, json_type_string) ||
        (node_is_from_host(at) && declares_sampler(shader_of(at->loader, handle)->text, at->key))) {
        tsz_image image;
        TRY(read_resource(at, TSZ_KIND_IMAGE, &image));
        return node_locate_error(at, tsz_shader_set_image(scene, handle, at->key, image));
    }
    double_array numbers = {0};
    tsz_status status = gather_numbers(at, &numbers);
    if (status == TSZ_OK) {
        status = node_locate_error(
            at, tsz_shader_set_uniform(scene, handle, at->key, numbers.items, (uint32_t)numbers.count));
    }
    ARRAY_FREE(&numbers);
    return status;
}

static bool text_mentions(const char *text, const char *name)
{
    char stem[TSZ_SHADER_NAME_LIMIT + 1] = "";
    memcpy(stem, name, strcspn(name, ".["));
    return strstr(text, stem) != NULL;
}

static tsz_status read_uniforms(const node *at, tsz_shader handle)
{
    TRY(node_object(at));
    for (member_walk walk = node_members(at); node_next_member(&walk);) {
        TRY(read_uniform(&walk.member, handle));
        if (!node_is_from_host(at) && !text_mentions(shader_of(at->loader, handle)->text, walk.member.key)) {
            TRY(NODE_WARN(&walk.member, "the shader has no uniform of this name"));
        }
    }
    return TSZ_OK;
}

// ---- The format ----

static tsz_status read_shader(const node *at, tsz_handle *handle)
{
    node file = node_member(at, "file");
    node text = node_member(at, "text");
    node uniforms = node_member(at, "uniforms");
    if (!file.value == !text.value) {
        return NODE_FAIL(at, "a shader has either a \"file\" or a \"text\"");
    }
    *handle = 0;
    TRY(file.value ? read_file_key(&file, handle) : read_text_key(&text, handle));
    return uniforms.value ? read_uniforms(&uniforms, *handle) : TSZ_OK;
}

static void write_value(writer *writer, json_object *uniforms, const shader_value *value)
{
    if (value->image) {
        write_resource(writer, uniforms, value->name, value->image);
        return;
    }
    json_object *list = value->count > 1 ? write_array(writer, uniforms, value->name) : NULL;
    for (uint32_t i = 0; i < value->count; i++) {
        write_double(writer, list ? list : uniforms, list ? NULL : value->name, value->numbers[i]);
    }
}

static tsz_status write_shader(writer *writer, object *written, json_object *target)
{
    const shader *held = (shader *)written;
    if (text_valid_length(held->text, strlen(held->text)) != strlen(held->text)) {
        return FAIL(writer->owner, TSZ_UNSUPPORTED, "a scene file cannot hold a shader whose text is not UTF-8");
    }
    if (held->text_file && !writer->comparing) {
        write_path(writer, target, "file", held->text_file);
    } else {
        write_string(writer, target, "text", held->text);
    }
    json_object *uniforms = held->values.count > 0 ? write_object(writer, target, "uniforms") : NULL;
    for (size_t i = 0; i < held->values.count; i++) {
        write_value(writer, uniforms, &held->values.items[i]);
    }
    return writer->status;
}

static tsz_status set_file(const node *at, tsz_handle handle)
{
    return read_file_key(at, &handle);
}

static tsz_status set_text(const node *at, tsz_handle handle)
{
    return read_text_key(at, &handle);
}

// Values that the text leaves out stay. The values are tried on a copy first, so that a failure changes nothing.
static tsz_status set_uniforms(const node *at, tsz_handle handle)
{
    tsz_scene *scene = at->loader->scene;
    shader *changed = shader_of(at->loader, handle);
    tsz_shader trial;
    TRY(tsz_shader_create(scene, changed->text, &trial));
    loader_adopt(at->loader, trial);
    for (size_t i = 0; i < changed->values.count; i++) {
        const shader_value *value = &changed->values.items[i];
        TRY(value->image ? tsz_shader_set_image(scene, trial, value->name, value->image)
                         : tsz_shader_set_uniform(scene, trial, value->name, value->numbers, value->count));
    }
    TRY(read_uniforms(at, trial));
    shader_value_array before = changed->values;
    changed->values = shader_of(at->loader, trial)->values;
    shader_of(at->loader, trial)->values = before;
    scene_touch(scene, &changed->object);
    return TSZ_OK;
}

static const key_setter shader_setters[] = {
    {"file", set_file, NULL}, {"text", set_text, NULL}, {"uniforms", set_uniforms, NULL}, {0}};

const object_format shader_format = {.kind = TSZ_KIND_SHADER,
                                     .type = "shader",
                                     .section = "shaders",
                                     .record = &shader_record,
                                     .setters = shader_setters,
                                     .read = read_shader,
                                     .write = write_shader};
