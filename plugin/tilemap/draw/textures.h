// Two kinds of texture that hold more than the driver's limit allows in a row. Zeroed, each is empty.
#ifndef TILEMAP_DRAW_TEXTURES_H
#define TILEMAP_DRAW_TEXTURES_H

#include "gl/storage.h"
#include "tilemap/model/cell_grid.h"

// A 2D texture of any size, cut into square pages that are the layers of an array. See shaders/tilemap/lookup.glsl.
typedef struct paged_texture {
    gl_texture texture;
    int32_t size[2];
    int32_t paging[2]; // the bits of a page's side, and the pages in a row
} paged_texture;

tsz_status paged_texture_allocate(gl_device *device, paged_texture *paged, gl_format format, int64_t width,
                                  int64_t height);
// The rows of `texels` are as long as the box is wide.
void paged_texture_write(gl_device *device, const paged_texture *paged, cell_box box, const void *texels,
                         size_t texel_size);
void paged_texture_delete(gl_device *device, paged_texture *paged);

// A list of elements of one texel each, in rows.
typedef struct table_texture {
    gl_texture texture;
    size_t uploaded; // elements; lower it to upload the rest again
} table_texture;

enum { RECORD_FLOATS = 4, RECORD_ROW = 2048 };

// Uploads the elements that were added. `row` is a power of two.
tsz_status table_texture_update(gl_device *device, table_texture *table, gl_format format, int32_t row,
                                const void *elements, size_t count, size_t element_size);
// The same, for records of four floats.
tsz_status table_texture_update_records(gl_device *device, table_texture *table, const float_array *records);
void table_texture_delete(gl_device *device, table_texture *table);

#endif
