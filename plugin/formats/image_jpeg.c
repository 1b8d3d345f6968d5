// JPEG, through libjpeg-turbo.
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

#include "formats/image_file.h"

// A progressive file can hold thousands of scans, each a pass over the whole image. Real ones have about ten.
enum { SCAN_LIMIT = 200 };

// A Huffman code takes a bit at least for a block of 8 x 8. An arithmetic one has no such floor, and is rare.
enum { HUFFMAN_PIXELS_PER_BYTE = 8 * 64, ARITHMETIC_PIXELS_PER_BYTE = 1 << 16 };

enum { MARKER_FIRST_FRAME = 0xC0, MARKER_START_OF_SCAN = 0xDA };

typedef struct jpeg_reading {
    struct jpeg_decompress_struct jpeg; // first, so that callbacks find the rest
    struct jpeg_error_mgr errors;
    jmp_buf error_jump;
    owner *owner;
    const source *file;
    bool lacks_end_marker;
} jpeg_reading;

static void on_error(j_common_ptr jpeg)
{
    jpeg_reading *reading = (jpeg_reading *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    owner_say(reading->owner, "%s: the JPEG cannot be read: %s", reading->file->path, message);
    longjmp(reading->error_jump, 1);
}

// libjpeg only warns of missing data, and fills the picture with grey. A file that lacks only its end marker is whole.
// Where Huffman codes run out before that, a second warning follows.
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    jpeg_reading *reading = (jpeg_reading *)jpeg;
    if (level < 0 && code == JWRN_JPEG_EOF && reading->jpeg.output_height > 0 && !reading->jpeg.arith_code) {
        reading->lacks_end_marker = true;
    } else if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                             code == JWRN_MUST_RESYNC)) {
        on_error(jpeg);
    }
}

// Walks the markers (ITU-T T.81, B.1.1), past the segments that they start, which may hold a thumbnail.
static size_t count_scans(const source *file)
{
    const uint8_t *at = (const uint8_t *)file->data;
    const uint8_t *end = at + file->size;
    size_t scans = 0;
    while ((at = memchr(at, 0xFF, (size_t)(end - at))) && end - at >= 4 && at[1] != JPEG_EOI) {
        uint8_t marker = at[1];
        bool alone = marker < MARKER_FIRST_FRAME || marker == 0xFF || (marker >= JPEG_RST0 && marker < JPEG_EOI);
        ptrdiff_t length = alone ? 1 : 2 + (at[2] << 8 | at[3]);
        scans += marker == MARKER_START_OF_SCAN;
        at += length < end - at ? length : end - at;
    }
    return scans;
}

static tsz_status make_pixels(const jpeg_reading *reading, pixels **decoded)
{
    const struct jpeg_decompress_struct *jpeg = &reading->jpeg;
    return image_file_pixels(reading->owner, reading->file, jpeg->image_width, jpeg->image_height,
                             jpeg->arith_code ? ARITHMETIC_PIXELS_PER_BYTE : HUFFMAN_PIXELS_PER_BYTE, decoded);
}

// Without an end marker, a file may also have been cut between two scans.
static bool has_all_scans(struct jpeg_decompress_struct *jpeg)
{
    for (int component = 0; component < jpeg->num_components; component++) {
        if (!jpeg->comp_info[component].quant_table) {
            return false;
        }
        for (int i = 0; jpeg->progressive_mode && i < DCTSIZE2; i++) {
            if (jpeg->coef_bits[component][i] != 0) {
                return false;
            }
        }
    }
    return true;
}

static tsz_status read_rows(jpeg_reading *reading, pixels **decoded)
{
    struct jpeg_decompress_struct *jpeg = &reading->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const unsigned char *)reading->file->data, (unsigned long)reading->file->size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_CMYK) {
        return FAIL(reading->owner, TSZ_UNSUPPORTED, "%s: the JPEG is in CMYK; save it in RGB", reading->file->path);
    }
    TRY(make_pixels(reading, decoded));
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (*decoded)->rgba + (size_t)jpeg->output_scanline * jpeg->output_width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (reading->lacks_end_marker && !has_all_scans(jpeg)) {
        return FAIL(reading->owner, TSZ_BAD_FILE, "%s: the JPEG is cut short", reading->file->path);
    }
    jpeg_finish_decompress(jpeg);
    return TSZ_OK;
}

static tsz_status read_catching_errors(jpeg_reading *reading, pixels **decoded)
{
    if (setjmp(reading->error_jump) != 0) {
        if (reading->errors.msg_code == JERR_IMAGE_TOO_BIG) {
            return make_pixels(reading, decoded); // which names the lower limit that holds for all images
        }
        return reading->errors.msg_code == JERR_OUT_OF_MEMORY ? TSZ_OUT_OF_MEMORY : TSZ_BAD_FILE;
    }
    return read_rows(reading, decoded);
}

tsz_status decode_jpeg(owner *owner, const source *file, pixels **decoded)
{
    if (count_scans(file) > SCAN_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%s: the JPEG has more than the limit of %d scans", file->path, SCAN_LIMIT);
    }
    jpeg_reading reading = {.owner = owner, .file = file};
    reading.jpeg.err = jpeg_std_error(&reading.errors);
    reading.errors.error_exit = on_error;
    reading.errors.emit_message = on_message;
    tsz_status status = read_catching_errors(&reading, decoded);
    jpeg_destroy_decompress(&reading.jpeg);
    return status;
}
