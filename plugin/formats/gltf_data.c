// The bytes of a glTF file: its container, buffers, views, accessors and images.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/base64.h"
#include "formats/gltf.h"
#include "formats/image_file.h"

enum { STRIDE_LIMIT = 252 };

// ---- The container ----

static uint32_t word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static tsz_status split_chunks(owner *owner, const source *file, span *json, span *binary)
{
    if (file->size < GLB_HEADER_SIZE || word_at(file->data + 8) > file->size) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the GLB file is cut short, at %zu bytes", file->path, file->size);
    }
    if (word_at(file->data + 4) != 2) {
        return FAIL(owner, TSZ_UNSUPPORTED, "%s: this is GLB version %u; export it as glTF 2", file->path,
                    word_at(file->data + 4));
    }
    const size_t size = word_at(file->data + 8);
    for (size_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= size;) {
        const size_t length = word_at(file->data + at);
        const uint32_t type = word_at(file->data + at + 4);
        at += GLB_CHUNK_HEADER_SIZE;
        if (length > size - at) {
            return FAIL(owner, TSZ_BAD_FILE, "%s: the chunk at byte %zu runs past the end of the file", file->path, at);
        }
        span *chunk = type == GLB_JSON_CHUNK ? json : type == GLB_BINARY_CHUNK ? binary : NULL;
        if (chunk && !chunk->start) {
            *chunk = (span){file->data + at, file->data + at + length};
        }
        at += length;
    }
    return json->start ? TSZ_OK : FAIL(owner, TSZ_BAD_FILE, "%s: the GLB file has no JSON chunk", file->path);
}

static tsz_status parse_glb(const source *file, gltf *opened)
{
    span json = {0};
    TRY(split_chunks(opened->loader->owner, file, &json, &opened->binary_chunk));
    char *text = text_copy_part(opened->loader->owner, json.start, (size_t)(json.end - json.start));
    if (!text) {
        return TSZ_OUT_OF_MEMORY;
    }
    // Some exporters pad the chunk with zeros.
    tsz_status status = node_parse(opened->loader, file->path, text, strlen(text), &opened->root);
    memory_release(text);
    return status;
}

static size_t list_length(const gltf *file, const char *key)
{
    node list = node_member(&file->root, key);
    return node_is(&list, json_type_array) ? json_object_array_length(list.value) : 0;
}

tsz_status gltf_open(loader *loader, source *file, gltf *opened)
{
    *opened = (gltf){.loader = loader};
    if (file->size >= sizeof(uint32_t) && word_at(file->data) == GLB_MAGIC) {
        TRY(parse_glb(file, opened));
    } else {
        TRY(source_apply_bom(loader, file));
        if (source_first_character(file) == '{') {
            TRY(node_parse(loader, file->path, file->data, file->size, &opened->root));
        }
    }
    node asset = node_member(&opened->root, "asset");
    node version = node_member(&asset, "version");
    if (!version.value) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: this is no glTF or GLB file; export the mesh as one", file->path);
    }
    const char *text;
    TRY(node_string(&version, &text));
    if (strncmp(text, "2.", 2) != 0) {
        return node_locate_error(&version,
                                 FAIL(loader->owner, TSZ_UNSUPPORTED, "this is glTF %.20s; export it as glTF 2", text));
    }
    TRY(ARRAY_RESIZE(loader->owner, &opened->buffers, list_length(opened, "buffers")));
    return ARRAY_RESIZE(loader->owner, &opened->images, list_length(opened, "images"));
}

void gltf_close(gltf *closed)
{
    for (size_t i = 0; i < closed->buffers.count; i++) {
        ARRAY_FREE(&closed->buffers.items[i]);
    }
    ARRAY_FREE(&closed->buffers);
    ARRAY_FREE(&closed->images);
    node_free(&closed->root);
}

// ---- Values ----

tsz_status gltf_follow(const gltf *file, const node *reference, const char *list, gltf_entry *entry)
{
    int64_t index;
    TRY(node_integer(reference, 0, INT32_MAX, &index));
    if ((size_t)index >= list_length(file, list)) {
        return NODE_FAIL(reference, "is %d, but the file has %zu %s", (int)index, list_length(file, list), list);
    }
    entry->list = node_member(&file->root, list);
    entry->at = node_element(&entry->list, (size_t)index);
    return node_object(&entry->at);
}

tsz_status gltf_integer(const node *parent, const char *key, int64_t most, int64_t *value)
{
    node member = node_member(parent, key);
    return member.value ? node_integer(&member, 0, most, value) : TSZ_OK;
}

tsz_status gltf_numbers(const node *parent, const char *key, size_t count, double *values)
{
    node member = node_member(parent, key);
    if (!member.value) {
        return TSZ_OK;
    }
    return count == 1 ? node_number(&member, values) : node_numbers(&member, count, count, values);
}

tsz_status gltf_bool(const node *parent, const char *key, bool *value)
{
    node member = node_member(parent, key);
    return member.value ? node_bool(&member, value) : TSZ_OK;
}

// ---- Buffers ----

// Gives either the digits of a data URI, or a path without its percent escapes.
static tsz_status read_uri(const node *at, span *digits, char path[PATH_LIMIT])
{
    static const char marker[] = ";base64,";
    static const char hexadecimal[] = "0123456789abcdefABCDEF";
    const char *uri;
    TRY(node_string(at, &uri));
    *digits = (span){0};
    if (strncmp(uri, "data:", 5) == 0) {
        const char *found = strstr(uri, marker);
        if (!found) {
            return NODE_FAIL(at, "a data URI must be in base64");
        }
        *digits = (span){found + strlen(marker), found + strlen(found)};
        return TSZ_OK;
    }
    if (strlen(uri) >= PATH_LIMIT) {
        return NODE_FAIL(at, "the path is over the limit of %d bytes", PATH_LIMIT - 1);
    }
    for (; *uri; uri++) {
        const bool escaped = *uri == '%' && strspn(uri + 1, hexadecimal) >= 2;
        *path++ = (char)(escaped ? strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri);
        uri += escaped ? 2 : 0;
    }
    *path = '\0';
    return TSZ_OK;
}

static bool has_buffer_extension(const char *path)
{
    return text_ends_with_any_case(path, ".bin") || text_ends_with_any_case(path, ".glbin") ||
           text_ends_with_any_case(path, ".glbuf");
}

// Any bytes are a valid buffer, so the rule for plain text says where one may lie, as seen from the glTF file.
static tsz_status check_buffer_place(const loader *loader, const node *uri, const source *buffer)
{
    const source naming = {.path = (char *)uri->path};
    const source named = {.path = buffer->path, .outer = &naming};
    if (source_check_plain_text(loader, &named, has_buffer_extension) == TSZ_OK) {
        return TSZ_OK;
    }
    return FAIL(loader->owner, TSZ_IO_ERROR,
                "%s: a buffer must be a .bin file near the glTF file; to read it, set the load option root",
                buffer->path);
}

static tsz_status load_buffer(loader *loader, const node *uri, byte_array *bytes)
{
    span digits;
    char path[PATH_LIMIT];
    TRY(read_uri(uri, &digits, path));
    if (digits.start) {
        return node_locate_error(uri, base64_decode(loader->owner, digits, bytes));
    }
    source opened;
    TRY(node_locate_error(uri, source_open(loader, uri->path, path, &opened)));
    tsz_status status = check_buffer_place(loader, uri, &opened);
    *bytes = (byte_array){memory_retain(opened.data), opened.size, opened.size};
    source_close(loader, &opened);
    return node_locate_error(uri, status);
}

static tsz_status read_buffer(gltf *file, const node *reference, span *bytes)
{
    gltf_entry buffer;
    int64_t length = 0;
    TRY(gltf_follow(file, reference, "buffers", &buffer));
    TRY(gltf_integer(&buffer.at, "byteLength", UINT32_MAX, &length));
    node uri = node_member(&buffer.at, "uri");
    byte_array *kept = &file->buffers.items[buffer.at.index];
    if (uri.value && !kept->items) {
        TRY(load_buffer(file->loader, &uri, kept));
    }
    *bytes = buffer.at.index == 0 ? file->binary_chunk : (span){0};
    if (kept->items) {
        *bytes = (span){(char *)kept->items, (char *)ARRAY_END(kept)};
    }
    if (!bytes->start) {
        return NODE_FAIL(&buffer.at, "it has no data");
    }
    if (bytes->end - bytes->start < length) {
        return NODE_FAIL(&buffer.at, "its data is cut short, at %zu of %lld bytes", (size_t)(bytes->end - bytes->start),
                         (long long)length);
    }
    return TSZ_OK;
}

// The bytes of the "bufferView" of an object. `stride` stays as it is if the view has none.
static tsz_status read_view(gltf *file, const node *user, span *bytes, int64_t *stride)
{
    gltf_entry view;
    int64_t offset = 0;
    int64_t length = 0;
    node reference = node_member(user, "bufferView");
    TRY(gltf_follow(file, &reference, "bufferViews", &view));
    TRY(gltf_integer(&view.at, "byteOffset", UINT32_MAX, &offset));
    TRY(gltf_integer(&view.at, "byteLength", UINT32_MAX, &length));
    TRY(gltf_integer(&view.at, "byteStride", STRIDE_LIMIT, stride));
    node buffer = node_member(&view.at, "buffer");
    TRY(read_buffer(file, &buffer, bytes));
    if (offset + length > bytes->end - bytes->start) {
        return NODE_FAIL(&view.at, "it ends at byte %lld, but its buffer has %zu", (long long)(offset + length),
                         (size_t)(bytes->end - bytes->start));
    }
    *bytes = (span){bytes->start + offset, bytes->start + offset + length};
    return TSZ_OK;
}

// ---- Accessors ----

typedef struct component_type {
    int64_t code;
    size_t size;
    double largest; // which a normalised number is divided by
} component_type;

static tsz_status read_component_type(const node *parent, component_type *type)
{
    static const component_type types[] = {{GLTF_BYTE, 1, INT8_MAX},   {GLTF_UNSIGNED_BYTE, 1, UINT8_MAX},
                                           {GLTF_SHORT, 2, INT16_MAX}, {GLTF_UNSIGNED_SHORT, 2, UINT16_MAX},
                                           {GLTF_FLOAT, 4, 1},         {GLTF_UNSIGNED_INT, 4, UINT32_MAX}};
    int64_t code;
    bool normalized = false;
    node member = node_member(parent, "componentType");
    TRY(node_integer(&member, 0, INT32_MAX, &code));
    TRY(gltf_bool(parent, "normalized", &normalized));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].code == code) {
            *type = (component_type){code, types[i].size, normalized ? types[i].largest : 1};
            return TSZ_OK;
        }
    }
    return NODE_FAIL(&member, "%d is no type of component", (int)code);
}

static float decode_number(const char *bytes, const component_type *type)
{
    union {
        uint32_t whole;
        int16_t halves[2];
        int8_t bytes[4];
        float real;
    } bits = {0};
    memcpy(&bits, bytes, type->size);
    if (type->code == GLTF_FLOAT) {
        return bits.real;
    }
    const double value = type->code == GLTF_BYTE    ? bits.bytes[0]
                         : type->code == GLTF_SHORT ? bits.halves[0]
                                                    : (double)bits.whole;
    return (float)(type->largest > 1 ? fmax(value / type->largest, -1) : value);
}

// Decodes `count` elements of `width` numbers from the view of `user`, at its offset.
static tsz_status decode_elements(gltf *file, const node *user, const component_type *type, size_t count, size_t width,
                                  float *numbers)
{
    span bytes;
    const int64_t size = (int64_t)(width * type->size);
    int64_t stride = 0;
    int64_t offset = 0;
    TRY(read_view(file, user, &bytes, &stride));
    TRY(gltf_integer(user, "byteOffset", UINT32_MAX, &offset));
    stride = stride > 0 ? stride : size;
    if (count > 0 && offset + ((int64_t)count - 1) * stride + size > bytes.end - bytes.start) {
        return NODE_FAIL(user, "its %zu elements run past the end of its view, which has %zu bytes", count,
                         (size_t)(bytes.end - bytes.start));
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < width; k++) {
            *numbers++ = decode_number(bytes.start + offset + i * (size_t)stride + k * type->size, type);
        }
    }
    return TSZ_OK;
}

// `scratch` has room for the indices and then the values.
static tsz_status lay_sparse_over(gltf *file, const node *sparse, const component_type *type, size_t count,
                                  float *scratch, gltf_elements *elements)
{
    node indices = node_member(sparse, "indices");
    node values = node_member(sparse, "values");
    component_type index_type;
    const size_t width = elements->width;
    TRY(read_component_type(&indices, &index_type));
    TRY(decode_elements(file, &indices, &index_type, count, 1, scratch));
    TRY(decode_elements(file, &values, type, count, width, scratch + count));
    for (size_t i = 0; i < count; i++) {
        if (!(scratch[i] >= 0 && scratch[i] < (float)elements->count)) {
            return NODE_FAIL(&indices, "index %zu names none of the accessor's %zu elements", i, elements->count);
        }
        memcpy(elements->numbers.items + (size_t)scratch[i] * width, scratch + count + i * width,
               width * sizeof(float));
    }
    return TSZ_OK;
}

static tsz_status read_sparse(gltf *file, const node *accessor, const component_type *type, gltf_elements *elements)
{
    node sparse = node_member(accessor, "sparse");
    int64_t count = 0;
    TRY(gltf_integer(&sparse, "count", (int64_t)elements->count, &count));
    if (count == 0) {
        return TSZ_OK;
    }
    float *scratch = memory_zeroed(file->loader->owner, (size_t)count, (1 + elements->width) * sizeof *scratch);
    tsz_status status =
        scratch ? lay_sparse_over(file, &sparse, type, (size_t)count, scratch, elements) : TSZ_OUT_OF_MEMORY;
    memory_release(scratch);
    return status;
}

static tsz_status read_width(const node *accessor, size_t least, size_t *width)
{
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    node type = node_member(accessor, "type");
    const char *name;
    TRY(node_string(&type, &name));
    for (*width = least; *width <= COUNT_OF(names); ++*width) {
        if (strcmp(name, names[*width - 1]) == 0) {
            return TSZ_OK;
        }
    }
    return NODE_FAIL(&type, "must be %s here, but is \"%.20s\"", names[least - 1], name);
}

tsz_status gltf_read_accessor(gltf *file, const node *reference, size_t least_width, size_t most_elements,
                              gltf_elements *elements)
{
    owner *owner = file->loader->owner;
    gltf_entry accessor;
    component_type type;
    int64_t count = 0;
    TRY(gltf_follow(file, reference, "accessors", &accessor));
    TRY(read_component_type(&accessor.at, &type));
    TRY(read_width(&accessor.at, least_width, &elements->width));
    TRY(gltf_integer(&accessor.at, "count", UINT32_MAX, &count));
    if ((uint64_t)count > most_elements) {
        return node_locate_error(reference, FAIL(owner, TSZ_OVER_LIMIT,
                                                 "its %lld elements are over the limit of %zu that are left",
                                                 (long long)count, most_elements));
    }
    elements->count = (size_t)count;
    elements->numbers.count = 0;
    TRY(ARRAY_RESIZE(owner, &elements->numbers, elements->count * elements->width));
    if (node_member(&accessor.at, "bufferView").value) {
        TRY(decode_elements(file, &accessor.at, &type, elements->count, elements->width, elements->numbers.items));
    }
    return read_sparse(file, &accessor.at, &type, elements);
}

// ---- Images ----

// `bytes` is for the file of an image that is embedded.
static tsz_status load_image(gltf *file, const node *at, byte_array *bytes, tsz_image *handle)
{
    loader *loader = file->loader;
    node uri = node_member(at, "uri");
    span content;
    if (uri.value) {
        char path[PATH_LIMIT];
        TRY(read_uri(&uri, &content, path));
        if (!content.start) {
            return node_locate_error(&uri,
                                     loader_resource(loader, at->path, path, TSZ_KIND_IMAGE, read_image_file, handle));
        }
        TRY(node_locate_error(&uri, base64_decode(loader->owner, content, bytes)));
    } else {
        TRY(read_view(file, at, &content, &(int64_t){0}));
        TRY(ARRAY_APPEND(loader->owner, bytes, (const uint8_t *)content.start, (size_t)(content.end - content.start)));
    }
    return node_locate_error(at, read_embedded_resource(loader, bytes, TSZ_KIND_IMAGE, handle));
}

tsz_status gltf_read_image(gltf *file, const node *reference, tsz_image *handle)
{
    gltf_entry picture;
    TRY(gltf_follow(file, reference, "images", &picture));
    tsz_image *kept = &file->images.items[picture.at.index];
    byte_array bytes = {0};
    tsz_status status = *kept ? TSZ_OK : load_image(file, &picture.at, &bytes, kept);
    ARRAY_FREE(&bytes);
    *handle = *kept;
    return status;
}
