// Heightmaps in files: pictures and raw samples, and the key that names one.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/attachment.h"
#include "formats/image_file.h"
#include "terrain/file/keys.h"
#include "terrain/model/edit_fields.h"

const record terrain_heightmap_record = {
    .name = "terrain_heightmap",
    .tables = {&terrain_heightmap_fields},
    .keys =
        (const record_key[]){
            {"file", "{\"type\": \"string\"}",
             "A grey picture, best a 16-bit PNG, or a .r16 or .raw file of 16-bit little-endian samples."},
            {"columns", "{\"type\": \"integer\", \"minimum\": 2}", "The width of a raw file that is not square."},
            {0},
        },
};

// Raw samples have no signature, and any file could pass for them.
static bool has_raw_extension(const char *path)
{
    return text_ends_with_any_case(path, ".r16") || text_ends_with_any_case(path, ".raw");
}

static uint32_t whole_root(size_t number)
{
    const uint32_t root = (uint32_t)sqrt((double)number);
    return (size_t)root * root == number ? root : 0;
}

static tsz_status find_raw_size(owner *owner, size_t bytes, uint32_t columns, uint32_t count[2])
{
    if (columns == 0 && bytes % 2 == 0) {
        columns = whole_root(bytes / 2);
    }
    if (columns == 0) {
        const bool is_8_or_32_bits = whole_root(bytes) > 0;
        return FAIL(owner, TSZ_BAD_FILE,
                    "the size of this raw heightmap cannot be told, since its %zu bytes are no square of 16-bit "
                    "samples; %s",
                    bytes,
                    is_8_or_32_bits ? "if they have 8 or 32 bits, export them with 16, and else give its \"columns\""
                    : bytes % 2 || bytes == 0 ? "it may be cut short"
                                              : "give its \"columns\", unless it is cut short");
    }
    if (bytes % (2 * (uint64_t)columns) != 0) {
        return FAIL(owner, TSZ_BAD_FILE, "its %zu bytes are no whole number of rows of %u 16-bit samples", bytes,
                    columns);
    }
    count[0] = columns;
    count[1] = (uint32_t)(bytes / 2 / columns);
    return TSZ_OK;
}

// Of the two bytes of a real heightmap's samples, the high one changes far less from sample to sample.
static bool looks_big_endian(const heightmap_samples *samples)
{
    enum { CLEAR_RATIO = 4 };
    uint64_t low = 0;
    uint64_t high = 0;
    for (size_t i = 1; i < (size_t)samples->count[0] * samples->count[1]; i++) {
        low += (uint64_t)abs((samples->values[i] & UINT8_MAX) - (samples->values[i - 1] & UINT8_MAX));
        high += (uint64_t)abs((samples->values[i] >> 8) - (samples->values[i - 1] >> 8));
    }
    return low > 0 && high > CLEAR_RATIO * low;
}

static tsz_status decode_raw(loader *loader, const source *file, uint32_t columns, heightmap_samples **decoded)
{
    uint32_t count[2];
    tsz_status status = find_raw_size(loader->owner, file->size, columns, count);
    if (status == TSZ_OK) {
        status = heightmap_make_samples(loader->owner, count[0], count[1], decoded);
    }
    if (status != TSZ_OK) {
        owner_prefix(loader->owner, "%s: ", file->path);
        return status;
    }
    memcpy((*decoded)->values, file->data, file->size);
    if (looks_big_endian(*decoded)) {
        owner_say(loader->owner, "%s: the samples look big-endian; export them in little-endian (Windows) byte order",
                  file->path);
        return scene_warn(loader->scene);
    }
    return TSZ_OK;
}

static tsz_status decode_picture(loader *loader, const source *file, heightmap_samples **decoded)
{
    pixels *picture = NULL;
    bool colored = false;
    tsz_status status = decode_grey_image(loader->owner, file, &picture, &colored);
    const uint32_t count[2] = {picture ? picture->width : 0, picture ? picture->height : 0};
    if (status == TSZ_OK && (status = heightmap_check_size(loader->owner, count[0], count[1])) != TSZ_OK) {
        owner_prefix(loader->owner, "%s: ", file->path);
    }
    // The samples take the pixels' place, or a large heightmap would need both at once.
    _Static_assert(offsetof(pixels, rgba) == offsetof(heightmap_samples, values), "the two start alike");
    const size_t total = (size_t)count[0] * count[1];
    for (size_t i = 0; i < total && status == TSZ_OK; i++) {
        const uint16_t value = (uint16_t)(picture->rgba[4 * i] << 8 | picture->rgba[4 * i + 1]);
        memcpy(picture->rgba + 2 * i, &value, sizeof value);
    }
    *decoded = status == TSZ_OK ? memory_resize(loader->owner, picture, 1, sizeof **decoded + 2 * total) : NULL;
    if (!*decoded) {
        memory_release(picture);
        return status == TSZ_OK ? TSZ_OUT_OF_MEMORY : status;
    }
    memcpy((*decoded)->count, count, sizeof count);
    if (colored) {
        owner_say(loader->owner, "%s: the heightmap is not grey, so its brightness gives the heights", file->path);
        return scene_warn(loader->scene);
    }
    return TSZ_OK;
}

typedef struct heightmap_request {
    tsz_terrain terrain;
    tsz_terrain_heightmap desc;
    uint32_t columns;
    bool is_embedded;
    bool has_no_path; // the host gave the bytes
} heightmap_request;

static tsz_status read_file(loader *loader, const source *file, const heightmap_request *request)
{
    heightmap_samples *samples = NULL;
    char *path = NULL;
    const bool is_raw = request->is_embedded ? request->columns > 0 : has_raw_extension(file->path);
    if (!is_raw && !image_file_is_known(file)) {
        return FAIL(loader->owner, TSZ_BAD_FILE,
                    "%s: this is no picture, and its name does not end in .r16 or .raw; export it as a 16-bit PNG",
                    file->path);
    }
    tsz_status status =
        is_raw ? decode_raw(loader, file, request->columns, &samples) : decode_picture(loader, file, &samples);
    if (status == TSZ_OK && !request->is_embedded && !request->has_no_path) {
        status = loader_keep_path(loader, file->path, &path);
    }
    if (status == TSZ_OK) {
        status = terrain_replace_heightmap(loader->scene, terrain_of(loader, request->terrain), &request->desc, samples,
                                           path);
    }
    memory_release(samples);
    memory_release(path);
    return status;
}

static tsz_status read_first_file(loader *loader, source *file, tsz_handle *result)
{
    heightmap_request *request = loader->context;
    request->has_no_path = loader->options.data != NULL;
    *result = request->terrain;
    tsz_status status = read_file(loader, file, request);
    return status == TSZ_BAD_ARGUMENT ? TSZ_BAD_FILE : status;
}

tsz_status tsz_terrain_load_heightmap(tsz_scene *scene, tsz_terrain terrain, const char *path, uint32_t raw_columns,
                                      const tsz_load_options *options)
{
    heightmap_request request = {.terrain = terrain, .desc.struct_size = sizeof request.desc, .columns = raw_columns};
    TRY(tsz_terrain_get_heightmap(scene, terrain, &request.desc));
    return loader_run_with(scene, path, options, read_first_file, &request, NULL);
}

// Keys that are left out stay as they are.
tsz_status terrain_read_heightmap(const node *at, tsz_terrain handle)
{
    tsz_scene *scene = at->loader->scene;
    heightmap_request request = {.terrain = handle,
                                 .desc = terrain_of(at->loader, handle)->stream.field.heightmap.desc};
    if (node_is_false(at)) {
        return tsz_terrain_set_heightmap_samples(scene, handle, 0, 0, NULL);
    }
    TRY(record_check(at, &terrain_heightmap_record));
    TRY(read_fields(at, &terrain_heightmap_fields, &request.desc));
    const node name = node_member(at, "file");
    const node columns = node_member(at, "columns");
    int64_t width = 0;
    if (columns.value) {
        TRY(node_integer(&columns, 2, TSZ_IMAGE_SIDE_LIMIT, &width));
    }
    if (!name.value) {
        if (!node_is_from_host(at)) {
            TRY(NODE_WARN(at, "it has no \"file\", so it does nothing"));
        }
        return tsz_terrain_set_heightmap(scene, handle, &request.desc);
    }
    request.columns = (uint32_t)width;
    request.is_embedded = attachment_is_embedded(&name);
    source file;
    tsz_status status = attachment_open(&name, &file);
    if (status == TSZ_OK) {
        status = node_locate_error(&name, read_file(at->loader, &file, &request));
    }
    attachment_close(&name, &file);
    return status;
}

static void write_samples(writer *writer, const heightmap *map, json_object *target)
{
    const heightmap_samples *samples = map->samples;
    const size_t size = (size_t)samples->count[0] * samples->count[1] * sizeof *samples->values;
    const bool by_path = map->file && (writer->as_typed || writer_can_refer_to(writer, map->file));
    if (writer->comparing) {
        terrain_write_digest(writer, target, "file", hash_bytes(samples->count[0], samples->values, size));
        return;
    }
    if (by_path) {
        write_path(writer, target, "file", map->file);
    } else if (writer->as_typed) {
        write_string(writer, target, "file", "data:");
    } else {
        byte_array bytes = {0};
        writer_check(writer, ARRAY_APPEND(writer->owner, &bytes, (const uint8_t *)samples->values, size));
        write_attachment(writer, target, "file", &bytes, ".raw", "application/octet-stream");
    }
    if (by_path ? has_raw_extension(map->file) : !writer->as_typed) {
        write_double(writer, target, "columns", samples->count[0]);
    }
}

tsz_status terrain_write_heightmap(writer *writer, const heightmap *map, json_object *target)
{
    tsz_terrain_heightmap defaults;
    tsz_terrain_heightmap_init(&defaults, sizeof defaults);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the struct has no padding, and no NaN.
    if (map->samples || writer->comparing || memcmp(&map->desc, &defaults, sizeof defaults) != 0) {
        json_object *written = write_object(writer, target, "heightmap");
        if (map->samples) {
            write_samples(writer, map, written);
        }
        write_fields(writer, written, &terrain_heightmap_fields, &map->desc);
    }
    return writer->status;
}
