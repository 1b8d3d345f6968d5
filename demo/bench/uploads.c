#include "bench/uploads.h"

#include <stdlib.h>
#include <string.h>

#include "common/headless.h"

static struct {
    PFNGLBUFFERDATAPROC buffer_data;
    PFNGLBUFFERSUBDATAPROC buffer_sub_data;
    uint64_t buffer_bytes;
    size_t capacity;
    uint8_t *bytes; // The source of the copy, and then its target.
} uploads;

static void count_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    uploads.buffer_bytes += data ? (uint64_t)size : 0;
    uploads.buffer_data(target, size, data, usage);
}

static void count_sub_data(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    uploads.buffer_bytes += (uint64_t)size;
    uploads.buffer_sub_data(target, offset, size, data);
}

// ISO C has no cast between object and function pointers.
void *uploads_loader(const char *name)
{
    void *address = headless_loader(name);
    if (strcmp(name, "glBufferData") == 0) {
        memcpy(&uploads.buffer_data, &address, sizeof address);
        memcpy(&address, &(PFNGLBUFFERDATAPROC){count_data}, sizeof address);
    } else if (strcmp(name, "glBufferSubData") == 0) {
        memcpy(&uploads.buffer_sub_data, &address, sizeof address);
        memcpy(&address, &(PFNGLBUFFERSUBDATAPROC){count_sub_data}, sizeof address);
    }
    return address;
}

bool uploads_repeat(uint64_t uploaded_bytes)
{
    size_t size = uploaded_bytes > uploads.buffer_bytes ? (size_t)(uploaded_bytes - uploads.buffer_bytes) : 0;
    uploads.buffer_bytes = 0;
    if (size > uploads.capacity) {
        free(uploads.bytes);
        uploads.bytes = malloc(2 * size);
        uploads.capacity = uploads.bytes ? size : 0;
        if (!uploads.bytes) {
            return false;
        }
        memset(uploads.bytes, 1, size);
    }
    if (size > 0) {
        memcpy(uploads.bytes + uploads.capacity, uploads.bytes, size);
    }
    return true;
}
