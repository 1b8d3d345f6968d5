// JPEG, through libjpeg-turbo.
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "formats/image_file.h"

// A progressive file can hold thousands of scans, each a pass over the whole image. Real ones have about ten.
enum { SCAN_LIMIT = 200 };

typedef struct jpeg_reading {
    struct jpeg_decompress_struct jpeg; // first, so that callbacks find the rest
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf way_out;
    owner *owner;
    const source *file;
} jpeg_reading;

static void on_error(j_common_ptr jpeg)
{
    jpeg_reading *reading = (jpeg_reading *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    owner_say(reading->owner, "%s: the JPEG cannot be read: %s", reading->file->path, message);
    longjmp(reading->way_out, 1);
}

// libjpeg only warns of missing data, and fills the picture with grey.
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg)
{
    jpeg_reading *reading = (jpeg_reading *)jpeg;
    if (reading->jpeg.input_scan_number > SCAN_LIMIT) {
        owner_say(reading->owner, "%s: the JPEG has more than the limit of %d scans", reading->file->path, SCAN_LIMIT);
        longjmp(reading->way_out, 1);
    }
}

static tsz_status read_rows(jpeg_reading *reading, pixels **decoded)
{
    struct jpeg_decompress_struct *jpeg = &reading->jpeg;
    jpeg_create_decompress(jpeg);
    reading->progress.progress_monitor = on_progress;
    jpeg->progress = &reading->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)reading->file->data, (unsigned long)reading->file->size);
    jpeg_read_header(jpeg, TRUE);
    TRY(image_file_pixels(reading->owner, reading->file, jpeg->image_width, jpeg->image_height, decoded));
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (*decoded)->rgba + (size_t)jpeg->output_scanline * jpeg->output_width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_decompress(jpeg);
    return TSZ_OK;
}

static tsz_status read_or_jump_back(jpeg_reading *reading, pixels **decoded)
{
    if (setjmp(reading->way_out) != 0) {
        return reading->errors.msg_code == JERR_OUT_OF_MEMORY ? TSZ_OUT_OF_MEMORY : TSZ_BAD_FILE;
    }
    return read_rows(reading, decoded);
}

tsz_status decode_jpeg(owner *owner, const source *file, pixels **decoded)
{
    jpeg_reading reading = {.owner = owner, .file = file};
    reading.jpeg.err = jpeg_std_error(&reading.errors);
    reading.errors.error_exit = on_error;
    reading.errors.emit_message = on_message;
    tsz_status status = read_or_jump_back(&reading, decoded);
    jpeg_destroy_decompress(&reading.jpeg);
    return status;
}
