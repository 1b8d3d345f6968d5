#include "helpers.h"

#include <stdio.h>

enum { TEXT_SIZE = 4096 };

static void swap_quotes(char *text)
{
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
}

tsz_scene *scene_with_y(uint32_t y_axis)
{
    tsz_scene *scene = new_scene();
    tsz_scene_settings settings;
    tsz_scene_settings_init(&settings, sizeof settings);
    settings.y_axis = y_axis;
    assert_ok(scene, tsz_scene_set_settings(scene, &settings));
    return scene;
}

tsz_item add_item(tsz_scene *scene, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized): it is started
    va_end(arguments);
    swap_quotes(text);
    tsz_item item;
    assert_ok(scene, tsz_scene_add_json(scene, TSZ_KIND_ANY_ITEM, text, NULL, &item));
    return item;
}

void set_keys(tsz_scene *scene, tsz_handle handle, const char *part, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized): it is started
    va_end(arguments);
    swap_quotes(text);
    assert_ok(scene, tsz_object_set_json(scene, handle, part, text, NULL));
}

uint32_t texel_color(int x, int y)
{
    return (uint32_t)(x * 16 % 256) << 24 | (uint32_t)(y * 16 % 256) << 16 | 0x80ff;
}

// A `color` of 0 numbers the texels.
tsz_image plain_image(tsz_scene *scene, uint32_t width, uint32_t height, uint32_t color)
{
    uint8_t *rgba = malloc((size_t)width * height * 4);
    assert_non_null(rgba);
    for (uint32_t i = 0; i < width * height * 4; i++) {
        uint32_t own = color ? color : texel_color((int)(i / 4 % width), (int)(i / 4 / width));
        rgba[i] = (uint8_t)(own >> (24 - i % 4 * 8));
    }
    tsz_image image;
    assert_ok(scene, tsz_image_create(scene, width, height, rgba, &image));
    free(rgba);
    return image;
}

tsz_image numbered_image(tsz_scene *scene, uint32_t width, uint32_t height)
{
    return plain_image(scene, width, height, 0);
}

uint32_t color_at(const canvas *picture, int x, int y)
{
    const uint8_t *pixel = canvas_pixel(picture, x, y);
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}
