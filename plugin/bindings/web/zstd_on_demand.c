// Stands in for zstd's decoder, which few maps need. It is in the second module, with the rare image decoders.
#include <zstd.h>

// In host_library.js.
size_t web_decompress(void *target, size_t capacity, const void *bytes, size_t size);

size_t ZSTD_decompress(void *target, size_t capacity, const void *bytes, size_t size)
{
    return web_decompress(target, capacity, bytes, size);
}
