#include "bench/uploads.h"

#include <stdlib.h>
#include <string.h>

#include "bench/peer.h"
#include "common/headless.h"

typedef struct staging_buffer {
    uint8_t *bytes;
    size_t capacity;
} staging_buffer;

// A driver cannot use its staging memory again while a frame in flight reads it, so that memory is seldom in a cache.
static struct {
    PFNGLTEXSUBIMAGE2DPROC write_2d;
    PFNGLTEXSUBIMAGE3DPROC write_3d;
    staging_buffer buffers[PEER_FRAMES_IN_FLIGHT + 1];
    size_t current;
    size_t used;
    bool failed;
} uploads;

static size_t texel_bytes(GLenum format, GLenum type)
{
    size_t channels = format == GL_RGBA || format == GL_RGBA_INTEGER ? 4
                      : format == GL_RG || format == GL_RG_INTEGER   ? 2
                                                                     : 1;
    return channels * (type == GL_UNSIGNED_BYTE ? 1 : type == GL_UNSIGNED_SHORT ? 2 : 4);
}

// Rows with gaps between them are taken as if they had none, which is as many bytes.
static void stage(const void *texels, size_t size)
{
    staging_buffer *buffer = &uploads.buffers[uploads.current];
    if (uploads.used + size > buffer->capacity) {
        uint8_t *larger = realloc(buffer->bytes, 2 * (uploads.used + size));
        if (!larger) {
            uploads.failed = true;
            return;
        }
        *buffer = (staging_buffer){larger, 2 * (uploads.used + size)};
    }
    // Null is an offset into a pixel buffer, whose copy the driver has made.
    if (texels) {
        memcpy(buffer->bytes + uploads.used, texels, size);
        uploads.used += size;
    }
}

static void write_2d(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                     GLenum type, const void *texels)
{
    stage(texels, texel_bytes(format, type) * (size_t)width * (size_t)height);
    uploads.write_2d(target, level, x, y, width, height, format, type, texels);
}

static void write_3d(GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height,
                     GLsizei depth, GLenum format, GLenum type, const void *texels)
{
    stage(texels, texel_bytes(format, type) * (size_t)width * (size_t)height * (size_t)depth);
    uploads.write_3d(target, level, x, y, z, width, height, depth, format, type, texels);
}

// ISO C has no cast between object and function pointers.
void *uploads_loader(const char *name)
{
    void *address = headless_loader(name);
    if (strcmp(name, "glTexSubImage2D") == 0) {
        memcpy(&uploads.write_2d, &address, sizeof address);
        memcpy(&address, &(PFNGLTEXSUBIMAGE2DPROC){write_2d}, sizeof address);
    } else if (strcmp(name, "glTexSubImage3D") == 0) {
        memcpy(&uploads.write_3d, &address, sizeof address);
        memcpy(&address, &(PFNGLTEXSUBIMAGE3DPROC){write_3d}, sizeof address);
    }
    return address;
}

bool uploads_end_frame(void)
{
    uploads.used = 0;
    uploads.current = (uploads.current + 1) % (PEER_FRAMES_IN_FLIGHT + 1);
    return !uploads.failed;
}
