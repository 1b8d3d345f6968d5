// Mesa's no-op driver copies what is uploaded to a buffer, but drops what goes to a texture. Making that copy here
// keeps its cost in our host time.
#ifndef BENCH_UPLOADS_H
#define BENCH_UPLOADS_H

#include <stdbool.h>
#include <stdint.h>

// A GL loader for the plugin, which counts the bytes that go to buffers.
void *uploads_loader(const char *name);

// Copies as much as went to textures since the last call. False if there is no memory.
bool uploads_repeat(uint64_t uploaded_bytes);

#endif
