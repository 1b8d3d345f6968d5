#include "tilemap/draw/textures.h"

// Small pages waste little at the edges. One page as large as any texture stands for no paging.
enum { SMALLEST_PAGE_BITS = 7, WHOLE_PAGE_BITS = 20, TEXEL_LIMIT = 1 << 30 };

static int64_t pages_along(int64_t length, int32_t bits)
{
    return ((length - 1) >> bits) + 1;
}

tsz_status paged_texture_allocate(gl_device *device, paged_texture *paged, gl_format format, int64_t width,
                                  int64_t height)
{
    paged_texture_delete(device, paged);
    if ((double)width * (double)height > TEXEL_LIMIT) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "the tiles in use, in all their shapes and frames, need an atlas over the limit of %d texels",
                    TEXEL_LIMIT);
    }
    int32_t bits =
        width <= device->max_texture_size && height <= device->max_texture_size ? WHOLE_PAGE_BITS : SMALLEST_PAGE_BITS;
    while (pages_along(width, bits) * pages_along(height, bits) > device->max_texture_layers) {
        if (2 << bits > device->max_texture_size) {
            return FAIL(device->owner, TSZ_OVER_LIMIT,
                        "a tile map needs %lld x %lld texels, more than the driver's limit of %d layers of %d x %d",
                        (long long)width, (long long)height, device->max_texture_layers, device->max_texture_size,
                        device->max_texture_size);
        }
        bits++;
    }
    int32_t side = 1 << bits;
    TRY(gl_texture_allocate(device, &paged->texture, format, width < side ? (int32_t)width : side,
                            height < side ? (int32_t)height : side,
                            (int32_t)(pages_along(width, bits) * pages_along(height, bits)), 1));
    paged->size[0] = (int32_t)width;
    paged->size[1] = (int32_t)height;
    paged->paging[0] = bits;
    paged->paging[1] = (int32_t)pages_along(width, bits);
    return TSZ_OK;
}

void paged_texture_write(gl_device *device, const paged_texture *paged, cell_box box, const void *texels,
                         size_t texel_size)
{
    int32_t bits = paged->paging[0];
    int32_t width = box.right - box.left;
    for (int32_t y = box.top >> bits; y << bits < box.bottom; y++) {
        for (int32_t x = box.left >> bits; x << bits < box.right; x++) {
            cell_box page = {x << bits, y << bits, (x + 1) << bits, (y + 1) << bits};
            cell_box part = cell_box_intersect(box, page);
            gl_region region = {.x = part.left - page.left,
                                .y = part.top - page.top,
                                .width = part.right - part.left,
                                .height = part.bottom - part.top,
                                .layer = y * paged->paging[1] + x};
            size_t skipped = (size_t)(part.top - box.top) * (size_t)width + (size_t)(part.left - box.left);
            gl_texture_write(device, &paged->texture, region, (const char *)texels + skipped * texel_size,
                             region.width == width ? 0 : width);
        }
    }
}

void paged_texture_delete(gl_device *device, paged_texture *paged)
{
    gl_texture_delete(device, &paged->texture);
    *paged = (paged_texture){0};
}

tsz_status table_texture_update(gl_device *device, table_texture *table, gl_format format, int32_t row,
                                const void *elements, size_t count, size_t element_size)
{
    if (count > (size_t)table->texture.width * (size_t)table->texture.height) {
        int32_t room = 1;
        while ((size_t)room < count && room < 1 << 30) {
            room *= 2;
        }
        table->uploaded = 0;
        TRY(gl_texture_allocate(device, &table->texture, format, room < row ? room : row, room < row ? 1 : room / row,
                                0, 1));
    }
    while (table->uploaded < count) {
        int32_t x = (int32_t)table->uploaded % row;
        int32_t left = (int32_t)(count - table->uploaded);
        gl_region region = {.x = x,
                            .y = (int32_t)table->uploaded / row,
                            .width = left < row - x ? left : row - x,
                            .height = x == 0 && left >= row ? left / row : 1};
        gl_texture_write(device, &table->texture, region, (const char *)elements + table->uploaded * element_size, 0);
        table->uploaded += (size_t)region.width * (size_t)region.height;
    }
    return TSZ_OK;
}

tsz_status table_texture_update_records(gl_device *device, table_texture *table, const float_array *records)
{
    return table_texture_update(device, table, FORMAT_RGBA32F, RECORD_ROW, records->items,
                                records->count / RECORD_FLOATS, RECORD_FLOATS * sizeof(float));
}

void table_texture_delete(gl_device *device, table_texture *table)
{
    gl_texture_delete(device, &table->texture);
    table->uploaded = 0;
}
