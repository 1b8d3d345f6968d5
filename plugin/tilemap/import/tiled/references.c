// The files that a Tiled map refers to.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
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

static tsz_status parse_other(tiled_reader *reader, const element *at, const char *reference, source *file,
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
    TRY(note_folder(loaded, at->document, reference));
    reader->other_elements += loaded->element_count;
    if (reader->other_elements > ELEMENT_LIMIT) {
        return FAIL(reader->owner, TSZ_OVER_LIMIT, "tilesets and templates hold more than the limit of %d elements",
                    ELEMENT_LIMIT);
    }
    return hash_map_set(reader->owner, &reader->other_indices, file->path, strlen(file->path), *index);
}

static tsz_status find_other(tiled_reader *reader, const element *at, const char *reference, const char *root_name,
                             char_array *key, uint32_t *index)
{
    TRY(text_format(reader->owner, key, "%s\n%s", at->document->path, reference));
    const uint32_t *known = hash_map_find(&reader->other_indices, key->items, key->count);
    if (known) {
        *index = *known;
        return TSZ_OK;
    }
    source file;
    TRY(source_open(reader->loader, at->document->path, reference, &file));
    tsz_status status = parse_other(reader, at, reference, &file, root_name, index);
    source_close(reader->loader, &file);
    TRY(status);
    return hash_map_set(reader->owner, &reader->other_indices, key->items, key->count, *index);
}

tsz_status tiled_follow(tiled_reader *reader, const element *at, const char *name, const char *root_name,
                        const element **root)
{
    const char *reference = element_text(at, name);
    char_array key = {0};
    uint32_t index = 0;
    tsz_status status = find_other(reader, at, reference, root_name, &key, &index);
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

// As in Tiled, only opaque pixels of the colour go. An image without any stays as it is.
static tsz_status remove_color(tiled_reader *reader, const uint8_t key[4], image **picture)
{
    const pixels *original = (*picture)->pixels;
    size_t size = (size_t)original->width * original->height * 4;
    pixels *keyed = NULL;
    for (size_t i = 0; i < size; i += 4) {
        if (memcmp(&original->rgba[i], key, 4) != 0) {
            continue;
        }
        if (!keyed) {
            TRY(pixels_create(reader->owner, original->width, original->height, &keyed));
            memcpy(keyed->rgba, original->rgba, size);
        }
        memset(&keyed->rgba[i], 0, 4);
    }
    if (keyed) {
        TRY(scene_add_image(reader->scene, keyed, picture));
        loader_adopt(reader->loader, (*picture)->object.handle);
    }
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
    TRY(remove_color(reader, rgba, picture));
    return loader_add_shared(reader->loader, TSZ_KIND_IMAGE, 'k', key, (*picture)->object.handle);
}

tsz_status tiled_read_image(tiled_reader *reader, const element *at, image **picture)
{
    static const char marker[] = ";base64,";
    const char *reference = element_text(at, "source");
    const element *data = element_child(at, "data");
    const char *in_place = strncmp(reference, "data:", strlen("data:")) == 0 ? strstr(reference, marker) : NULL;
    *picture = NULL;
    if (in_place) {
        in_place += strlen(marker);
        TRY(element_locate_error(at, read_embedded_image(reader, (text_span){in_place, strlen(in_place)}, picture)));
    } else if (*reference) {
        TRY(element_locate_error(at, loader_image(reader->loader, at->document->path, reference, picture)));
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
