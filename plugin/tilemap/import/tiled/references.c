// The files that a Tiled map refers to.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "formats/image_color_key.h"
#include "tilemap/import/tiled/decode.h"
#include "tilemap/import/tiled/reader.h"

tsz_status tiled_charge_bytes(tiled_reader *reader, const element *at, size_t bytes)
{
    if (bytes > TILED_DATA_LIMIT - reader->data_size) {
        return element_locate_error(at, FAIL(reader->owner, TSZ_OVER_LIMIT,
                                             "objects, properties and frames take more than the limit of %d MiB",
                                             TILED_DATA_LIMIT >> 20));
    }
    reader->data_size += bytes;
    return TSZ_OK;
}

static tsz_status note_folder(document *loaded, const document *referrer, const char *reference)
{
    size_t length = strlen(reference);
    while (length > 0 && reference[length - 1] != '/' && reference[length - 1] != '\\') {
        length--;
    }
    char_array folder = {0};
    tsz_status status = text_format(loaded->loader->owner, &folder, "%s%.*s", referrer->folder ? referrer->folder : "",
                                    (int)length, reference);
    if (status == TSZ_OK && folder.count > 0) {
        status = document_copy(loaded, folder.items, folder.count, &loaded->folder);
    }
    ARRAY_FREE(&folder);
    return status;
}

static tsz_status parse_other(tiled_reader *reader, const document *referrer, const char *reference, source *file,
                              const char *root_name, uint32_t *index)
{
    reader->other_bytes += file->size;
    if (reader->other_bytes > FILE_SIZE_LIMIT) {
        return FAIL(reader->owner, TSZ_OVER_LIMIT, "tilesets and templates take more than the limit of %d MiB",
                    FILE_SIZE_LIMIT >> 20);
    }
    const uint32_t *known = hash_map_find(&reader->other_indices, file->path, strlen(file->path));
    if (known) {
        *index = *known;
        return TSZ_OK;
    }
    TRY(ARRAY_RESERVE(reader->owner, &reader->others, reader->others.count + 1));
    document *loaded = memory_zeroed(reader->owner, 1, sizeof *loaded);
    if (!loaded) {
        return TSZ_OUT_OF_MEMORY;
    }
    *index = (uint32_t)reader->others.count;
    reader->others.items[reader->others.count++] = loaded;
    TRY(document_read(reader->loader, file, root_name, loaded));
    TRY(note_folder(loaded, referrer, reference));
    reader->other_elements += loaded->element_count;
    if (reader->other_elements > ELEMENT_LIMIT) {
        return FAIL(reader->owner, TSZ_OVER_LIMIT, "tilesets and templates hold more than the limit of %d elements",
                    ELEMENT_LIMIT);
    }
    return hash_map_set(reader->owner, &reader->other_indices, file->path, strlen(file->path), *index);
}

static tsz_status find_other(tiled_reader *reader, const document *referrer, const char *reference,
                             const char *root_name, char_array *key, uint32_t *index)
{
    TRY(text_format(reader->owner, key, "%s\n%s", referrer->path, reference));
    const uint32_t *known = hash_map_find(&reader->other_indices, key->items, key->count);
    if (known) {
        *index = *known;
        return TSZ_OK;
    }
    source file;
    TRY(source_open(reader->loader, referrer->path, reference, &file));
    tsz_status status = parse_other(reader, referrer, reference, &file, root_name, index);
    source_close(reader->loader, &file);
    TRY(status);
    return hash_map_set(reader->owner, &reader->other_indices, key->items, key->count, *index);
}

static tsz_status follow(tiled_reader *reader, const element *at, const char *name, const char *root_name,
                         const element **root)
{
    const char *reference = element_text(at, name);
    char_array key = {0};
    uint32_t index = 0;
    tsz_status status = find_other(reader, at->document, reference, root_name, &key, &index);
    ARRAY_FREE(&key);
    TRY(element_locate_error(at, status));
    *root = reader->others.items[index]->root;
    if (!element_is(*root, root_name)) {
        return ELEMENT_FAIL(at, "%s is a %s, not a %s", reference, (*root)->name, root_name);
    }
    if (*element_text(*root, name)) {
        return ELEMENT_FAIL(at, "%s only refers to another file, which Tiled does not allow and could form a cycle",
                            reference);
    }
    return TSZ_OK;
}

tsz_status tiled_follow(tiled_reader *reader, const element *at, const char *name, const char *root_name,
                        const element **root, uint32_t *missing)
{
    *root = NULL;
    *missing = 0;
    tsz_status status = follow(reader, at, name, root_name, root);
    return status == TSZ_NOT_FOUND
               ? missing_art_catch(reader->loader, status, at->document->path, element_text(at, name), missing)
               : status;
}

tsz_status tiled_read_project_file(tiled_reader *reader, const char *reference, const element **root)
{
    char_array key = {0};
    uint32_t index = 0;
    tsz_status status = find_other(reader, &reader->document, reference, "project", &key, &index);
    ARRAY_FREE(&key);
    TRY(status);
    *root = reader->others.items[index]->root;
    return TSZ_OK;
}

static tsz_status read_embedded_image(tiled_reader *reader, text_span base64, image **picture)
{
    TRY(base64_decode(reader->owner, (span){base64.start, base64.start + base64.length}, &reader->bytes));
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.data = reader->bytes.items;
    options.size = reader->bytes.count;
    tsz_image handle;
    object *found;
    TRY(tsz_image_load(reader->scene, "the embedded image", &options, &handle));
    TRY(scene_lookup(reader->scene, handle, TSZ_KIND_IMAGE, &found));
    loader_adopt(reader->loader, handle);
    memory_release(found->file);
    found->file = NULL;
    *picture = (image *)found;
    return TSZ_OK;
}

// Each key makes a copy of its image. The first costs what the image did, but further ones come for a few bytes.
static tsz_status count_color_key(tiled_reader *reader, const image *picture)
{
    const char *handle = (const char *)&picture->object.handle;
    if (!hash_map_find(&reader->keyed_images, handle, sizeof(tsz_image))) {
        return hash_map_set(reader->owner, &reader->keyed_images, handle, sizeof(tsz_image), 0);
    }
    reader->keyed_pixels += (size_t)picture->pixels->width * picture->pixels->height;
    if (reader->keyed_pixels > TILED_KEYED_PIXEL_LIMIT) {
        return FAIL(reader->owner, TSZ_OVER_LIMIT,
                    "images with a further colour key have more than the limit of %d pixels", TILED_KEYED_PIXEL_LIMIT);
    }
    return TSZ_OK;
}

static tsz_status apply_color_key(tiled_reader *reader, const float color[4], image **picture)
{
    uint8_t rgba[4] = {0, 0, 0, UINT8_MAX};
    for (int i = 0; i < 3; i++) {
        rgba[i] = (uint8_t)(color[i] * 255.0f + 0.5f);
    }
    char key[sizeof "4294967295#rrggbb"];
    snprintf(key, sizeof key, "%u#%02x%02x%02x", (*picture)->object.handle, rgba[0], rgba[1], rgba[2]);
    const tsz_image known = loader_find_shared(reader->loader, TSZ_KIND_IMAGE, 'k', key);
    if (known) {
        *picture = (image *)slots_find(&reader->scene->slots, known);
        return TSZ_OK;
    }
    TRY(count_color_key(reader, *picture));
    TRY(image_remove_color(reader->loader, rgba, picture));
    return loader_add_shared(reader->loader, TSZ_KIND_IMAGE, 'k', key, (*picture)->object.handle);
}

tsz_status tiled_mark_image(tiled_reader *reader, const element *at, image **marker)
{
    enum { USUAL_SIDE = 32 };
    uint32_t size[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t side = 0;
        TRY(element_integer(at, axis ? "height" : "width", 0, INT32_MAX, &side));
        size[axis] = side ? (uint32_t)side : USUAL_SIDE;
    }
    return missing_art_marker(reader->loader, size, marker);
}

static tsz_status read_picture_file(tiled_reader *reader, const element *at, const char *reference, image **picture)
{
    if (text_ends_with_any_case(reference, ".tmx") || text_ends_with_any_case(reference, ".tmj")) {
        return FAIL(reader->owner, TSZ_UNSUPPORTED, "%s: a map cannot serve as an image; export it as PNG", reference);
    }
    return loader_image(reader->loader, at->document->path, reference, picture);
}

tsz_status tiled_read_image(tiled_reader *reader, const element *at, image **picture, uint32_t *missing)
{
    static const char marker[] = ";base64,";
    const char *reference = element_text(at, "source");
    const element *data = element_child(at, "data");
    const char *in_place = strncmp(reference, "data:", strlen("data:")) == 0 ? strstr(reference, marker) : NULL;
    *picture = NULL;
    *missing = 0;
    if (in_place) {
        in_place += strlen(marker);
        TRY(element_locate_error(at, read_embedded_image(reader, (text_span){in_place, strlen(in_place)}, picture)));
    } else if (*reference) {
        tsz_status status = element_locate_error(at, read_picture_file(reader, at, reference, picture));
        TRY(missing_art_catch(reader->loader, status, at->document->path, reference, missing));
    } else if (data) {
        TRY(element_locate_error(at, read_embedded_image(reader, data->text, picture)));
    }
    if (!*picture || !*element_text(at, "trans")) {
        return TSZ_OK;
    }
    float color[4] = {0};
    TRY(element_color(at, "trans", color));
    return element_locate_error(at, apply_color_key(reader, color, picture));
}
