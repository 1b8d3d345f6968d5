#include "formats/tiled/decode.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { NOT_A_DIGIT = 0xff, ZLIB_OR_GZIP_WINDOW = MAX_WBITS + 32 };

tsz_status decode_base64(owner *owner, text_span text, byte_array *bytes)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256];
    memset(values, NOT_A_DIGIT, sizeof values);
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)alphabet[i]] = i;
    }
    TRY(ARRAY_RESERVE(owner, bytes, text.length / 4 * 3 + 3));
    uint8_t *target = bytes->items;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < text.length; i++) {
        uint8_t character = (uint8_t)text.start[i];
        if (values[character] != NOT_A_DIGIT) {
            bits = bits << 6 | values[character];
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                *target++ = (uint8_t)(bits >> bit_count);
            }
        } else if (character == '=') {
            bit_count = 0;
        } else if (character > ' ') {
            return FAIL(owner, TSZ_BAD_FILE, "byte %zu of the data is no base64 digit", i + 1);
        }
    }
    bytes->count = (size_t)(target - bytes->items);
    return TSZ_OK;
}

static void *allocate_for_zlib(void *user, unsigned count, unsigned size)
{
    return memory_uninitialized(user, count, size);
}

static void release_for_zlib(void *user, void *block)
{
    (void)user;
    memory_release(block);
}

static tsz_status unpack_zlib(owner *owner, const byte_array *bytes, void *target, size_t room, size_t *size)
{
    z_stream stream = {
        .next_in = bytes->items,
        .avail_in = (uInt)bytes->count,
        .next_out = target,
        .avail_out = (uInt)room,
        .zalloc = allocate_for_zlib,
        .zfree = release_for_zlib,
        .opaque = owner,
    };
    if (inflateInit2(&stream, ZLIB_OR_GZIP_WINDOW) != Z_OK) {
        return TSZ_OUT_OF_MEMORY;
    }
    int result = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "it ends too early";
    inflateEnd(&stream);
    *size = stream.total_out;
    if (result == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0) {
        *size = SIZE_MAX;
    } else if (result == Z_MEM_ERROR) {
        return TSZ_OUT_OF_MEMORY;
    } else if (result != Z_STREAM_END) {
        return FAIL(owner, TSZ_BAD_FILE, "the compressed data is damaged: %s", cause);
    }
    return TSZ_OK;
}

// In one step zstd needs no window of its own, whatever the data asks for.
static tsz_status unpack_zstd(owner *owner, const byte_array *bytes, void *target, size_t room, size_t *size)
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
        return FAIL(owner, TSZ_BAD_FILE, "the compressed data is damaged: %s", ZSTD_getErrorName(*size));
    }
}

tsz_status decode_cells(owner *owner, const byte_array *bytes, uint32_t compression, uint32_t *cells, size_t capacity,
                        size_t *count)
{
    size_t room = capacity * sizeof *cells;
    size_t size = bytes->count;
    if (compression == COMPRESSION_NONE) {
        memcpy(cells, bytes->items, size < room ? size : room);
    } else {
        TRY((compression == COMPRESSION_ZSTD ? unpack_zstd : unpack_zlib)(owner, bytes, cells, room, &size));
    }
    if (size != SIZE_MAX && size % sizeof *cells != 0) {
        return FAIL(owner, TSZ_BAD_FILE, "the data has %zu bytes, but each cell takes 4", size);
    }
    *count = size == SIZE_MAX ? size : size / sizeof *cells;
    for (size_t i = 0; i < *count && i < capacity; i++) {
        const uint8_t *b = (const uint8_t *)&cells[i];
        cells[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return TSZ_OK;
}
