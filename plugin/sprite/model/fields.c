#include "sprite/model/sprite.h"

static const field rows[] = {
    {FIELD(tsz_sprite_desc, image, HANDLE), .kind = TSZ_KIND_IMAGE, .help = "The image that holds its frames."},
    {FIELD(tsz_sprite_desc, region, UINT), .maximum = TSZ_IMAGE_SIDE_LIMIT,
     .help = "x, y, width and height of frame 0 in texels; a size of 0 reaches the image's edge."},
    {FIELD(tsz_sprite_desc, pivot, FLOAT), .initial = {0.5, 1}, .minimum = -1e3, .maximum = 1e3,
     .help = "The point that lies at its position, from (0, 0) at the top left to (1, 1)."},
    {FIELD_AS("flip_x", tsz_sprite_desc, flip[0], BOOL), .help = "Mirrors the picture from left to right."},
    {FIELD_AS("flip_y", tsz_sprite_desc, flip[1], BOOL), .help = "Mirrors the picture from top to bottom."},
    {FIELD(tsz_sprite_desc, frames, UINT), .initial = {1}, .minimum = 1, .maximum = TSZ_SPRITE_FRAME_LIMIT,
     .help = "How many frames follow each other in the image, from the region on."},
    {FIELD(tsz_sprite_desc, frame, UINT), .maximum = UINT32_MAX, .help = "The frame that shows at the start time."},
    {FIELD(tsz_sprite_desc, frame_rate, FLOAT), .maximum = 1e3, .help = "Frames in a second; 0 holds the frame."},
    {FIELD(tsz_sprite_desc, loop, BOOL), .initial = {1}, .help = "Whether the first frame follows the last."},
    {FIELD(tsz_sprite_desc, start_time, DOUBLE), .minimum = -1e12, .maximum = 1e12,
     .help = "When its animation starts, on the view's clock."},
    {FIELD(tsz_sprite_desc, filter, CHOICE), .choices = "sharp|nearest|smooth", .help = "How texels become pixels."},
    {FIELD(tsz_sprite_desc, facing, CHOICE), .choices = "fixed|camera|upright",
     .help = "Whether it turns toward the camera, and if upright, about y alone."},
    {FIELD(tsz_sprite_desc, depth, CHOICE), .choices = "automatic|none|test|write",
     .help = "How it uses the depth buffer; automatic is none for a fixed sprite, and write for any other."},
    {FIELD(tsz_sprite_desc, y_sort, BOOL), .help = "Whether the sprites of its order are drawn by their feet."},
};

const field_table sprite_fields = FIELD_TABLE(tsz_sprite_desc, rows);
