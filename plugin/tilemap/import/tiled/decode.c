#include "tilemap/import/tiled/decode.h"

#include <stdlib.h>
#include <string.h>

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { NOT_A_DIGIT = 0xff };

// Deflate cannot pack better than this. zstd can, and then gets more room step by step. So a few bytes that claim to
// be a huge layer get little room.
enum { DEFLATE_BEST_RATIO = 1032, ROOM_GROWTH = 16 };

// JSON writers escape "/", and some also "+", "=" and line breaks. `at` moves to the escape's last byte.
static uint8_t read_escape(text_span text, size_t *at)
{
    const char *escape = text.start + *at;
    size_t left = text.length - *at;
    if (left >= 6 && memcmp(escape, "\\u00", 4) == 0) {
        *at += 5;
        char digits[] = {escape[4], escape[5], '\0'};
        char *end;
        unsigned long code = strtoul(digits, &end, 16);
        return *end ? '\\' : (uint8_t)code;
    }
    if (left >= 2 && escape[1] && strchr("/nrt", escape[1])) {
        *at += 1;
        return escape[1] == '/' ? '/' : ' ';
    }
    return '\\';
}

// Whole groups of four digits, which is nearly all of a layer. Returns how many characters it took.
static size_t decode_groups(const uint8_t values[256], const uint8_t *text, size_t length, uint8_t **target)
{
    uint8_t *out = *target;
    size_t at = 0;
    for (; length - at >= 4; at += 4, out += 3) {
        uint32_t a = values[text[at]], b = values[text[at + 1]], c = values[text[at + 2]], d = values[text[at + 3]];
        if ((a | b | c | d) == NOT_A_DIGIT) {
            break;
        }
        uint32_t group = a << 18 | b << 12 | c << 6 | d;
        out[0] = (uint8_t)(group >> 16);
        out[1] = (uint8_t)(group >> 8);
        out[2] = (uint8_t)group;
    }
    *target = out;
    return at;
}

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
        if (bit_count == 0) { // the last character is left for the code below
            i += decode_groups(values, (const uint8_t *)text.start + i, text.length - i - 1, &target);
        }
        uint8_t character = text.start[i] == '\\' ? read_escape(text, &i) : (uint8_t)text.start[i];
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
