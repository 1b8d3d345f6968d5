#include "tilemap/import/tiled/decode.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { NOT_A_DIGIT = 0xff, ZLIB_OR_GZIP_WINDOW = MAX_WBITS + 32 };

// More cells than a layer of 4096 x 4096 has are counted first, in a small buffer, before room is made for them.
enum { TRUSTED_CELLS = 1 << 24, COUNTING_CELLS = 1 << 16 };

// Output that is longer than its room starts over at `target`.
typedef struct decompression {
    void *target;
    size_t room;
    size_t most;
    size_t size; // the result: past `most` if the data has more
} decompression;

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

static void *allocate_for_zlib(void *user, unsigned count, unsigned size)
{
    return memory_uninitialized(user, count, size);
}

static void release_for_zlib(void *user, void *block)
{
    (void)user;
    memory_release(block);
}

static tsz_status decompress_zlib(owner *owner, const byte_array *bytes, decompression *job)
{
    z_stream stream = {
        .next_in = bytes->items,
        .avail_in = (uInt)bytes->count,
        .zalloc = allocate_for_zlib,
        .zfree = release_for_zlib,
        .opaque = owner,
    };
    int result = inflateInit2(&stream, ZLIB_OR_GZIP_WINDOW);
    while (result == Z_OK && stream.avail_out == 0 && stream.total_out <= job->most) {
        stream.next_out = job->target;
        stream.avail_out = (uInt)job->room;
        result = inflate(&stream, Z_NO_FLUSH);
    }
    const char *cause = stream.msg ? stream.msg : "it ends too early";
    job->size = stream.total_out;
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR) {
        return TSZ_OUT_OF_MEMORY;
    }
    return result == Z_STREAM_END || job->size > job->most
               ? TSZ_OK
               : FAIL(owner, TSZ_BAD_FILE, "the compressed data is damaged: %s", cause);
}

// zstd refuses a frame that asks for a window of more than 128 MiB.
static tsz_status decompress_zstd(owner *owner, const byte_array *bytes, decompression *job)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    ZSTD_inBuffer input = {bytes->items, bytes->count, 0};
    ZSTD_outBuffer output = {job->target, job->room, 0};
    size_t result; // 0 at the end of a frame, which another may follow
    job->size = 0;
    do {
        size_t before = output.pos = output.pos % output.size;
        result = ZSTD_decompressStream(context, &output, &input);
        job->size += output.pos - before;
    } while (!ZSTD_isError(result) && job->size <= job->most &&
             (input.pos < input.size || (result != 0 && output.pos == output.size)));
    ZSTD_freeDCtx(context);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    return result == 0 || job->size > job->most
               ? TSZ_OK
               : FAIL(owner, TSZ_BAD_FILE, "the compressed data is damaged: %s",
                      ZSTD_isError(result) ? ZSTD_getErrorName(result) : "it ends too early");
}

static tsz_status decompress(owner *owner, const byte_array *bytes, uint32_t compression, size_t room,
                             uint32_array *cells, decompression *job)
{
    TRY(ARRAY_RESERVE(owner, cells, room));
    job->target = cells->items;
    job->room = room * sizeof *cells->items;
    return (compression == COMPRESSION_ZSTD ? decompress_zstd : decompress_zlib)(owner, bytes, job);
}

tsz_status decode_cells(owner *owner, const byte_array *bytes, uint32_t compression, size_t expected,
                        uint32_array *cells, size_t *count)
{
    const size_t cell_size = sizeof *cells->items;
    const bool compressed = compression != COMPRESSION_NONE;
    decompression job = {.most = expected * cell_size, .size = compressed ? expected * cell_size : bytes->count};
    if (compressed && expected > TRUSTED_CELLS) {
        TRY(decompress(owner, bytes, compression, COUNTING_CELLS, cells, &job));
    }
    if (compressed && job.size == job.most) {
        TRY(decompress(owner, bytes, compression, expected + 1, cells, &job));
    }
    *count = compressed && job.size > job.most ? SIZE_MAX : job.size / cell_size;
    if (*count != SIZE_MAX && job.size % cell_size != 0) {
        return FAIL(owner, TSZ_BAD_FILE, "the data has %zu bytes, but each cell takes 4", job.size);
    }
    if (*count != expected) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESERVE(owner, cells, expected));
    const uint8_t *b = compressed ? (const uint8_t *)cells->items : bytes->items;
    for (size_t i = 0; i < expected; i++, b += cell_size) {
        cells->items[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return TSZ_OK;
}
