#include "render/record_texture.h"

// Rows are never shorter, so that a record of 2, 4, 8 or 16 texels lies in one row.
enum { MIN_ROW_SHIFT = 4 };

static size_t texel_capacity(const gl_texture *texture)
{
    return (size_t)texture->width * (size_t)texture->height;
}

// The texture is about square. It takes half as much again as before, or the list's capacity, if the driver allows.
static tsz_status grow(gl_device *device, record_texture *table, const record_list *list)
{
    size_t limit = (size_t)device->max_texture_size;
    size_t needed = list->count * list->record_texels;
    size_t wanted = list->capacity * list->record_texels;
    size_t grown = texel_capacity(&table->texture) + texel_capacity(&table->texture) / 2;
    wanted = wanted > grown ? wanted : grown;
    wanted = wanted > needed ? wanted : needed;
    int32_t shift = MIN_ROW_SHIFT;
    while ((wanted >> shift >> shift) > 0 && (size_t)2 << shift <= limit) {
        shift++;
    }
    if (needed > limit << shift || needed > INT32_MAX) {
        return FAIL(device->owner, TSZ_OVER_LIMIT, "%zu records need more than this driver's limit of %zu x %zu texels",
                    list->count, limit, limit);
    }
    size_t rows = (wanted >> shift) + 1;
    table->uploaded = 0;
    table->row_shift = shift;
    return gl_texture_allocate(device, &table->texture, list->format, 1 << shift,
                               (int32_t)(rows < limit ? rows : limit), 0, 1);
}

// It takes three writes at most: the rest of a row, whole rows, and the start of one.
static void write_records(gl_device *device, const record_texture *table, const record_list *list, size_t first,
                          size_t end)
{
    size_t row = (size_t)table->texture.width;
    size_t texel_bytes = (size_t)(table->texture.bytes / texel_capacity(&table->texture));
    for (size_t texel = first * list->record_texels; texel < end * list->record_texels;) {
        size_t left = end * list->record_texels - texel;
        size_t width = left < row - texel % row ? left : row - texel % row;
        size_t height = width == row ? left / row : 1;
        gl_region region = {.x = (int32_t)(texel % row),
                            .y = (int32_t)(texel / row),
                            .width = (int32_t)width,
                            .height = (int32_t)height};
        gl_texture_write(device, &table->texture, region, (const char *)list->records + texel * texel_bytes, 0);
        texel += width * height;
    }
}

tsz_status record_texture_sync(gl_device *device, record_texture *table, const record_list *list)
{
    if (table->texture.name == 0 || list->count * list->record_texels > texel_capacity(&table->texture)) {
        TRY(grow(device, table, list));
    }
    write_records(device, table, list, table->uploaded, list->count);
    table->uploaded = list->count;
    return TSZ_OK;
}

void record_texture_rewrite(gl_device *device, const record_texture *table, const record_list *list, size_t first,
                            size_t count)
{
    if (first < table->uploaded) {
        write_records(device, table, list, first, first + count < table->uploaded ? first + count : table->uploaded);
    }
}

void record_texture_delete(gl_device *device, record_texture *table)
{
    gl_texture_delete(device, &table->texture);
    *table = (record_texture){0};
}
