#include "tilemap/import/tiled/decode.h"

#include <stdlib.h>
#include <string.h>

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

// Deflate cannot pack better than this. zstd can, and then gets more room step by step. So a few bytes that claim to
// be a huge layer get little room.
enum { DEFLATE_BEST_RATIO = 1032, ROOM_GROWTH = 16 };

// Both set `size` to the bytes that came out, or to SIZE_MAX if they do not fit in `room`.
// Tiled takes either wrapper under either name.
static tsz_status decompress_deflate(owner *owner, const byte_array *bytes, void *target, size_t room, size_t *size)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    bool gzip = bytes->count >= 2 && bytes->items[0] == 0x1f && bytes->items[1] == 0x8b;
    enum libdeflate_result result = (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
        decompressor, bytes->items, bytes->count, target, room, size);
    libdeflate_free_decompressor(decompressor);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
        *size = SIZE_MAX;
    } else if (result != LIBDEFLATE_SUCCESS) {
        return FAIL(owner, TSZ_BAD_FILE, "the compressed data is damaged or cut short");
    }
    return TSZ_OK;
}

static tsz_status decompress_zstd(owner *owner, const byte_array *bytes, void *target, size_t room, size_t *size)
{
    *size = ZSTD_decompress(target, room, bytes->items, bytes->count);
    switch (ZSTD_getErrorCode(*size)) {
    case ZSTD_error_no_error:
        return TSZ_OK;
    case ZSTD_error_dstSize_tooSmall:
        *size = SIZE_MAX;
        return TSZ_OK;
    case ZSTD_error_memory_allocation:
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "out of memory");
    default:
        return FAIL(owner, TSZ_BAD_FILE, "the compressed data is damaged or cut short: %s", ZSTD_getErrorName(*size));
    }
}

static tsz_status decompress(owner *owner, const byte_array *bytes, uint32_t compression, size_t expected,
                             uint32_array *cells, size_t *size)
{
    if (bytes->count == 0) {
        return FAIL(owner, TSZ_BAD_FILE, "the compressed data is damaged or cut short");
    }
    uint64_t room = (uint64_t)bytes->count * DEFLATE_BEST_RATIO / sizeof *cells->items + 1;
    for (;; room *= ROOM_GROWTH) {
        room = room <= expected ? room : expected + 1;
        TRY(ARRAY_RESERVE(owner, cells, room));
        TRY((compression == COMPRESSION_ZSTD ? decompress_zstd : decompress_deflate)(
            owner, bytes, cells->items, (size_t)room * sizeof *cells->items, size));
        if (*size != SIZE_MAX || room > expected) {
            return TSZ_OK;
        }
    }
}

tsz_status decode_cells(owner *owner, const byte_array *bytes, uint32_t compression, size_t expected,
                        uint32_array *cells, size_t *count)
{
    const size_t cell_size = sizeof *cells->items;
    size_t size = bytes->count;
    if (compression != COMPRESSION_NONE) {
        TRY(decompress(owner, bytes, compression, expected, cells, &size));
    } else if (size == expected * cell_size && size > 0) {
        TRY(ARRAY_RESERVE(owner, cells, expected));
        memcpy(cells->items, bytes->items, size);
    }
    *count = size == SIZE_MAX ? SIZE_MAX : size / cell_size;
    if (size != SIZE_MAX && size % cell_size != 0) {
        return FAIL(owner, TSZ_BAD_FILE, "the data has %zu bytes, but each cell takes 4", size);
    }
    return TSZ_OK;
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "decode_cells takes Tiled's little-endian ids as they are"
#endif
