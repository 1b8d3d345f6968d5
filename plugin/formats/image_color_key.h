// Colour keys, by which art without an alpha channel marks what is transparent.
#ifndef FORMATS_IMAGE_COLOR_KEY_H
#define FORMATS_IMAGE_COLOR_KEY_H

#include "formats/object_format.h"

// Gives a copy without the pixels of an opaque colour. An image that has none stays as it is.
tsz_status image_remove_color(loader *loader, const uint8_t key[4], image **picture);

// A scene file's {"file": ..., "color_key": ...}.
extern const record keyed_image_record;
tsz_status read_keyed_image(const node *at, tsz_handle *handle);
void write_keyed_image(writer *writer, json_object *parent, const char *key, const image *picture);

#endif
