// A list of records for shaders to read, in a 2D texture, since GLES 3.0 has no buffer that they can index. The texels
// run on from row to row. shaders/common/records.glsl reads them. The caller keeps the records; zeroed, this is empty.
#ifndef RENDER_RECORD_TEXTURE_H
#define RENDER_RECORD_TEXTURE_H

#include "gl/storage.h"

typedef struct record_texture {
    gl_texture texture;
    int32_t row_shift; // a row holds 2 to this power texels; the shader needs it as a uniform
    size_t uploaded;   // records at the start of the list that the texture has; lower it to send the rest again
} record_texture;

typedef struct record_list {
    gl_format format;
    uint32_t record_texels;
    const void *records;
    size_t count;
    size_t capacity; // how many to make room for when the texture must grow; it may be 0
} record_list;

// Uploads the records from `uploaded` on. If they do not fit, it first makes a larger texture and uploads all.
// Afterwards there is a texture to bind, even for an empty list.
tsz_status record_texture_sync(gl_device *device, record_texture *table, const record_list *list);
// Uploads records that have changed in place. Those from `uploaded` on are left for the next sync.
void record_texture_rewrite(gl_device *device, const record_texture *table, const record_list *list, size_t first,
                            size_t count);
void record_texture_delete(gl_device *device, record_texture *table);

#endif
