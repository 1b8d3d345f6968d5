// Textures and buffers, with their bytes counted. Zeroed, each is empty. Only calls that allocate ask GL for errors,
// so a steady frame never does.
#ifndef GL_STORAGE_H
#define GL_STORAGE_H

#include "gl/device.h"

typedef enum gl_format {
    FORMAT_RGBA8,
    FORMAT_SRGB8_ALPHA8,
    FORMAT_RGBA32UI,
    FORMAT_R32F, // GLES 3.0 neither filters the float formats nor draws into them
    FORMAT_RGBA32F,
    FORMAT_DEPTH24,
    FORMAT_RGB8, // these are for copies of the host's target
    FORMAT_RGB565,
    FORMAT_RGB10_A2,
    FORMAT_R11F_G11F_B10F,
    FORMAT_RGBA16F,
} gl_format;

typedef struct gl_texture {
    GLuint name;
    GLenum target;
    gl_format format;
    int32_t width;
    int32_t height;
    int32_t layers; // 0 for a 2D texture, else an array
    int32_t levels;
    uint64_t bytes;
    uint64_t draw_number; // the device's, when it was allocated
} gl_texture;

typedef struct gl_region {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
    int32_t layer;
    int32_t level;
} gl_region;

// Gives the texture new storage with undefined content; after a failure it is empty. This and the next two
// functions use the last texture unit, GUARD_TEXTURE_UNITS - 1.
tsz_status gl_texture_allocate(gl_device *device, gl_texture *texture, gl_format format, int32_t width, int32_t height,
                               int32_t layers, int32_t levels);
// `row_length` is the distance between rows of `texels`, in texels; 0 means the region's width.
void gl_texture_write(gl_device *device, const gl_texture *texture, gl_region region, const void *texels,
                      int32_t row_length);
// Gives a texture of the host's the storage of a depth texture. Its bytes are the host's to count.
tsz_status gl_texture_allocate_depth_for_host(gl_device *device, GLuint name, int32_t width, int32_t height);
void gl_texture_make_mipmaps(gl_device *device, const gl_texture *texture);
void gl_texture_delete(gl_device *device, gl_texture *texture);
// `unit` is below GUARD_TEXTURE_UNITS; `sampler` is a SAMPLER_ value.
void gl_texture_bind(gl_device *device, uint32_t unit, const gl_texture *texture, uint32_t sampler);

typedef struct gl_buffer {
    GLuint name;
    GLenum target; // GL_ARRAY_BUFFER or GL_ELEMENT_ARRAY_BUFFER
    size_t bytes;
} gl_buffer;

// Gives the buffer new storage; `data` may be null. With the size that it had, this orphans the old storage and
// asks for no errors, which is the way to refill a buffer each frame. These three leave the buffer bound.
tsz_status gl_buffer_allocate(gl_device *device, gl_buffer *buffer, GLenum target, size_t bytes, const void *data,
                              GLenum usage);
void gl_buffer_write(gl_device *device, const gl_buffer *buffer, size_t offset, size_t bytes, const void *data);
void gl_buffer_bind(gl_device *device, const gl_buffer *buffer);
void gl_buffer_delete(gl_device *device, gl_buffer *buffer);

#endif
