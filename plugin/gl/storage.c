#include "gl/storage.h"

enum { UPLOAD_UNIT = GUARD_TEXTURE_UNITS - 1 };
enum { STREAM_BYTES = 256 << 10, STREAM_ALIGNMENT = 16 };

static const struct format_row {
    GLint internal;
    GLenum layout;
    GLenum type;
    uint32_t bytes;
} formats[] = {
    [FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [FORMAT_SRGB8_ALPHA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [FORMAT_DEPTH24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
    [FORMAT_RGB8] = {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3},
    [FORMAT_RGB565] = {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2},
    [FORMAT_RGB10_A2] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4},
    [FORMAT_R11F_G11F_B10F] = {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 4},
    [FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
};

// Errors that the host left in the queue would be taken for ours. A lost context gives errors without end.
static void drop_queued_errors(const gl_device *device)
{
    for (int i = 0; i < 16 && device->gl.GetError() != GL_NO_ERROR; i++) {
    }
}

static tsz_status check_limit(const gl_device *device, const char *what, uint64_t bytes, uint64_t replaced)
{
    if (device->memory_limit != 0 && device->stats.gpu_bytes - replaced + bytes > device->memory_limit) {
        return FAIL(device->owner, TSZ_OUT_OF_MEMORY,
                    "out of memory: a %s of %llu bytes would pass the renderer's gpu_memory_limit of %llu", what,
                    (unsigned long long)bytes, (unsigned long long)device->memory_limit);
    }
    return TSZ_OK;
}

static int32_t side_at_level(int32_t side, int32_t level)
{
    return side >> level > 1 ? side >> level : 1;
}

static tsz_status check_allocation(const gl_device *device, const char *what, uint64_t bytes)
{
    GLenum error = device->gl.GetError();
    if (error == GL_NO_ERROR) {
        return TSZ_OK;
    }
    drop_queued_errors(device);
    if (error == GL_OUT_OF_MEMORY) {
        return FAIL(device->owner, TSZ_OUT_OF_MEMORY, "GL is out of memory for a %s of %llu bytes", what,
                    (unsigned long long)bytes);
    }
    return FAIL(device->owner, TSZ_GL_ERROR, "GL refused a %s of %llu bytes with error 0x%04X", what,
                (unsigned long long)bytes, error);
}

static void bind_for_upload(gl_device *device, const gl_texture *texture)
{
    gl_guard_uploads(device);
    gl_guard_select_unit(device, UPLOAD_UNIT);
    device->gl.BindTexture(texture->target, texture->name);
}

static tsz_status open_stream(gl_device *device)
{
    if (device->stream.name != 0) {
        return TSZ_OK;
    }
    gl_buffer made = {0};
    gl_guard_uploads(device);
    tsz_status status = gl_buffer_allocate(device, &made, GL_PIXEL_UNPACK_BUFFER, STREAM_BYTES, NULL, GL_STREAM_DRAW);
    device->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    device->stream.name = made.name;
    return status;
}

// Copies bytes to a part of the bound stream that no command has used, and gives their offset.
static const void *stream_bytes(gl_device *device, const void *data, size_t bytes)
{
    if (device->stream.used + bytes > STREAM_BYTES) {
        device->gl.BufferData(GL_PIXEL_UNPACK_BUFFER, STREAM_BYTES, NULL, GL_STREAM_DRAW);
        device->stream.used = 0;
    }
    size_t offset = device->stream.used;
    device->gl.BufferSubData(GL_PIXEL_UNPACK_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
    device->stream.used += (bytes + STREAM_ALIGNMENT - 1) / STREAM_ALIGNMENT * STREAM_ALIGNMENT;
    return gl_offset(offset);
}

tsz_status gl_texture_allocate(gl_device *device, gl_texture *texture, gl_format format, int32_t width, int32_t height,
                               int32_t layers, int32_t levels)
{
    const GladGLContext *gl = &device->gl;
    const struct format_row *row = &formats[format];
    gl_texture_delete(device, texture);
    if (width > device->max_texture_size || height > device->max_texture_size || layers > device->max_texture_layers) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "a texture of %d x %d with %d layers is over the driver's limit of %d texels and %d layers", width,
                    height, layers, device->max_texture_size, device->max_texture_layers);
    }
    levels = levels > 1 ? levels : 1;
    uint64_t bytes = 0;
    for (int32_t level = 0; level < levels; level++) {
        bytes += (uint64_t)side_at_level(width, level) * (uint64_t)side_at_level(height, level) * row->bytes;
    }
    bytes *= (uint64_t)(layers > 0 ? layers : 1);
    TRY(open_stream(device));
    TRY(check_limit(device, "texture", bytes, 0));
    *texture = (gl_texture){0,
                            layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                            format,
                            width,
                            height,
                            layers,
                            levels,
                            bytes,
                            device->draw_number};
    drop_queued_errors(device);
    gl->GenTextures(1, &texture->name);
    bind_for_upload(device, texture);
    gl->TexParameteri(texture->target, GL_TEXTURE_MAX_LEVEL, levels - 1);
    // Drivers look at these when they choose the storage, though sampler objects override them.
    gl->TexParameteri(texture->target, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    gl->TexParameteri(texture->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int32_t level = 0; level < levels; level++) {
        if (layers > 0) {
            gl->TexImage3D(texture->target, level, row->internal, width, height, layers, 0, row->layout, row->type,
                           NULL);
        } else {
            gl->TexImage2D(texture->target, level, row->internal, width, height, 0, row->layout, row->type, NULL);
        }
        width = side_at_level(width, 1);
        height = side_at_level(height, 1);
    }
    device->stats.gpu_bytes += texture->bytes;
    tsz_status status = check_allocation(device, "texture", texture->bytes);
    if (status != TSZ_OK) {
        gl_texture_delete(device, texture);
    }
    return status;
}

tsz_status gl_texture_allocate_depth_for_host(gl_device *device, GLuint name, int32_t width, int32_t height)
{
    const struct format_row *row = &formats[FORMAT_DEPTH24];
    if (!device->gl.IsTexture(name)) {
        return FAIL(device->owner, TSZ_BAD_ARGUMENT, "%u is no texture of this GL context", name);
    }
    drop_queued_errors(device);
    bind_for_upload(device, &(gl_texture){.name = name, .target = GL_TEXTURE_2D});
    device->gl.TexImage2D(GL_TEXTURE_2D, 0, row->internal, width, height, 0, row->layout, row->type, NULL);
    return check_allocation(device, "depth texture", (uint64_t)width * (uint64_t)height * row->bytes);
}

static void write_region(const gl_device *device, const gl_texture *texture, gl_region region, const void *texels)
{
    const struct format_row *row = &formats[texture->format];
    if (texture->layers > 0) {
        device->gl.TexSubImage3D(texture->target, region.level, region.x, region.y, region.layer, region.width,
                                 region.height, 1, row->layout, row->type, texels);
    } else {
        device->gl.TexSubImage2D(texture->target, region.level, region.x, region.y, region.width, region.height,
                                 row->layout, row->type, texels);
    }
}

// Frames in flight may still read a texture of an earlier draw. A write from our memory would then have the driver wait
// for them, or copy the whole texture. From a pixel buffer it is a command like any other, which the GPU runs in turn.
static void stream_region(gl_device *device, const gl_texture *texture, gl_region region, const char *texels,
                          size_t row_bytes, size_t stride)
{
    const int32_t end = region.y + region.height;
    const int32_t rows_at_once = (int32_t)((STREAM_BYTES - row_bytes) / stride) + 1;
    device->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, device->stream.name);
    for (size_t done = 0; region.y < end; region.y += region.height, done += (size_t)region.height) {
        region.height = end - region.y < rows_at_once ? end - region.y : rows_at_once;
        size_t bytes = (size_t)(region.height - 1) * stride + row_bytes;
        write_region(device, texture, region, stream_bytes(device, texels + done * stride, bytes));
    }
    device->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void gl_texture_write(gl_device *device, const gl_texture *texture, gl_region region, const void *texels,
                      int32_t row_length)
{
    const size_t texel_bytes = formats[texture->format].bytes;
    const size_t row_bytes = (size_t)region.width * texel_bytes;
    bind_for_upload(device, texture);
    if (row_length != 0) {
        device->gl.PixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    }
    if (texture->draw_number != device->draw_number && row_bytes > 0 && row_bytes <= STREAM_BYTES) {
        stream_region(device, texture, region, texels, row_bytes, row_length ? row_length * texel_bytes : row_bytes);
    } else {
        write_region(device, texture, region, texels);
    }
    if (row_length != 0) {
        device->gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }
    device->stats.uploaded_bytes += (uint64_t)region.height * row_bytes;
}

void gl_texture_make_mipmaps(gl_device *device, const gl_texture *texture)
{
    bind_for_upload(device, texture);
    device->gl.GenerateMipmap(texture->target);
}

void gl_texture_delete(gl_device *device, gl_texture *texture)
{
    if (texture->name != 0 && !device->lost) {
        device->gl.DeleteTextures(1, &texture->name);
    }
    device->stats.gpu_bytes -= texture->bytes;
    *texture = (gl_texture){0};
}

void gl_texture_bind(gl_device *device, uint32_t unit, const gl_texture *texture, uint32_t sampler)
{
    gl_guard_select_unit(device, unit);
    device->gl.BindTexture(texture->target ? texture->target : GL_TEXTURE_2D, texture->name);
    device->gl.BindSampler(unit, device->samplers[sampler]);
}

tsz_status gl_buffer_allocate(gl_device *device, gl_buffer *buffer, GLenum target, size_t bytes, const void *data,
                              GLenum usage)
{
    bool resized = buffer->name == 0 || buffer->bytes != bytes;
    if (check_limit(device, "buffer", bytes, buffer->bytes) != TSZ_OK) {
        gl_buffer_delete(device, buffer);
        return TSZ_OUT_OF_MEMORY;
    }
    if (resized) {
        drop_queued_errors(device);
    }
    if (buffer->name == 0) {
        device->gl.GenBuffers(1, &buffer->name);
    }
    device->stats.gpu_bytes += (uint64_t)bytes - buffer->bytes;
    device->stats.uploaded_bytes += data ? bytes : 0;
    buffer->target = target;
    buffer->bytes = bytes;
    gl_buffer_bind(device, buffer);
    device->gl.BufferData(target, (GLsizeiptr)bytes, data, usage);
    tsz_status status = resized ? check_allocation(device, "buffer", bytes) : TSZ_OK;
    if (status != TSZ_OK) {
        gl_buffer_delete(device, buffer);
    }
    return status;
}

void gl_buffer_write(gl_device *device, const gl_buffer *buffer, size_t offset, size_t bytes, const void *data)
{
    gl_buffer_bind(device, buffer);
    device->gl.BufferSubData(buffer->target, (GLintptr)offset, (GLsizeiptr)bytes, data);
    device->stats.uploaded_bytes += bytes;
}

void gl_buffer_bind(gl_device *device, const gl_buffer *buffer)
{
    device->gl.BindBuffer(buffer->target, buffer->name);
}

void gl_buffer_delete(gl_device *device, gl_buffer *buffer)
{
    if (buffer->name != 0 && !device->lost) {
        device->gl.DeleteBuffers(1, &buffer->name);
    }
    device->stats.gpu_bytes -= buffer->bytes;
    *buffer = (gl_buffer){0};
}
