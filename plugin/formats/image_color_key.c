#include "formats/image_color_key.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

tsz_status image_remove_color(loader *loader, const uint8_t key[4], image **picture)
{
    const pixels *original = (*picture)->pixels;
    size_t size = (size_t)original->width * original->height * 4;
    pixels *keyed = NULL;
    for (size_t i = 0; i < size; i += 4) {
        if (memcmp(&original->rgba[i], key, 4) != 0) {
            continue;
        }
        if (!keyed) {
            TRY(pixels_create(loader->owner, original->width, original->height, &keyed));
            memcpy(keyed->rgba, original->rgba, size);
        }
        memset(&keyed->rgba[i], 0, 4);
    }
    if (keyed) {
        TRY(scene_add_image(loader->scene, keyed, picture));
        loader_adopt(loader, (*picture)->object.handle);
    }
    return TSZ_OK;
}

static const record_key keyed_image_keys[] = {
    {"file", "{\"type\": \"string\"}", "The picture."},
    {"color_key", "{\"$ref\": \"#/$defs/color\"}", "Opaque pixels of this colour become transparent."},
    {0},
};
const record keyed_image_record = {.name = "keyed_image", .keys = keyed_image_keys};

// Each key takes a pass over the pixels, which counts as reading them.
static tsz_status apply_key(loader *loader, const uint8_t rgba[4], image **picture)
{
    const image *original = *picture;
    loader->bytes_read += 4 * (uint64_t)original->pixels->width * original->pixels->height;
    if (loader->bytes_read >> 20 > MEBIBYTES_READ_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT, "the load is over the limit of %d MiB read", MEBIBYTES_READ_LIMIT);
    }
    TRY(image_remove_color(loader, rgba, picture));
    if (*picture == original) {
        return TSZ_OK;
    }
    memcpy((*picture)->color_key, rgba, sizeof(*picture)->color_key);
    (*picture)->object.file = memory_retain(original->object.file);
    (*picture)->object.file_revision = (*picture)->object.revision;
    return TSZ_OK;
}

tsz_status read_keyed_image(const node *at, tsz_handle *handle)
{
    node file = node_member(at, "file");
    node key = node_member(at, "color_key");
    const char *reference;
    float color[4];
    image *picture;
    TRY(record_check(at, &keyed_image_record));
    TRY(node_string(&file, &reference));
    TRY(read_color_value(&key, color));
    TRY(node_locate_error(&file, loader_image(at->loader, at->path, reference, &picture)));
    uint8_t rgba[4] = {0, 0, 0, UINT8_MAX};
    for (int i = 0; i < 3; i++) {
        rgba[i] = (uint8_t)(fminf(fmaxf(color[i], 0), 1) * 255.0f + 0.5f);
    }
    char name[sizeof "scene 4294967295#rrggbb"];
    snprintf(name, sizeof name, "scene %u#%02x%02x%02x", picture->object.handle, rgba[0], rgba[1], rgba[2]);
    *handle = loader_find_shared(at->loader, TSZ_KIND_IMAGE, 'k', name);
    if (*handle) {
        return TSZ_OK;
    }
    TRY(node_locate_error(at, apply_key(at->loader, rgba, &picture)));
    *handle = picture->object.handle;
    return loader_add_shared(at->loader, TSZ_KIND_IMAGE, 'k', name, *handle);
}

void write_keyed_image(writer *writer, json_object *parent, const char *key, const image *picture)
{
    char color[sizeof "#rrggbb"];
    snprintf(color, sizeof color, "#%02x%02x%02x", picture->color_key[0], picture->color_key[1], picture->color_key[2]);
    json_object *target = write_object(writer, parent, key);
    write_path(writer, target, "file", picture->object.file);
    write_string(writer, target, "color_key", color);
}
