#include "render/baking.h"

#include <string.h>

enum { TEXEL = 4, LEVEL_GAP = 2 * PICTURE_PADDING + 1 };

typedef struct level {
    uint8_t *rgba;
    int32_t width;
    int32_t height;
    ptrdiff_t stride;
} level;

static int32_t side_at(int32_t side, int32_t number)
{
    return (side + (1 << number) - 1) >> number;
}

// Where a level after the first starts, from the left of level 0.
static int32_t level_start(int32_t width, int32_t number)
{
    return width - side_at(width, number - 1) + LEVEL_GAP * (number - 1);
}

static uint8_t *texel_at(level image, int32_t x, int32_t y)
{
    return image.rgba + y * image.stride + (ptrdiff_t)x * TEXEL;
}

int32_t baked_last_level(int32_t width, int32_t height)
{
    int32_t last = 0;
    while (side_at(width, last) > 1 || side_at(height, last) > 1) {
        last++;
    }
    return last;
}

void baked_size(int32_t width, int32_t height, int32_t baked[2])
{
    int32_t last = baked_last_level(width, height);
    int32_t across = last > 0 ? level_start(width, last) + 1 : 0;
    baked[0] = (across > width ? across : width) + 2 * PICTURE_PADDING;
    baked[1] = height + 2 * PICTURE_PADDING + (last > 0 ? side_at(height, 1) + 2 * PICTURE_PADDING : 0);
}

// Copies texels of one row of the picture, as far as they come from one quarter of the art. Returns how many.
static int32_t copy_span(const picture_recipe *recipe, const pixels *source, int32_t x, int32_t y, int32_t most,
                         uint8_t *rgba)
{
    const uint32_t *size = recipe->art_size;
    uint32_t column = (uint32_t)x % size[0];
    uint32_t row = (uint32_t)y % size[1];
    bool right = column >= size[0] / 2;
    const uint32_t *corner = recipe->sources[right + 2 * (row >= size[1] / 2)];
    size_t from_x = (size_t)corner[0] + column;
    size_t from_y = (size_t)corner[1] + row;
    int32_t count = (int32_t)((right ? size[0] : size[0] / 2) - column);
    count = count < most ? count : most;
    // An atlas may outlive an image, whose handle may at length go to a smaller one.
    if (from_x + (size_t)count <= source->width && from_y < source->height) {
        pixels_premultiply(source->rgba + (from_y * source->width + from_x) * TEXEL, rgba, (size_t)count);
    }
    return count;
}

static void halve(level from, level to)
{
    for (int32_t y = 0; y < to.height; y++) {
        const uint8_t *above = texel_at(from, 0, 2 * y);
        const uint8_t *below = above + from.stride;
        uint8_t *texel = texel_at(to, 0, y);
        for (int32_t x = 0; x < to.width; x++, above += 2 * TEXEL, below += 2 * TEXEL, texel += TEXEL) {
            for (int i = 0; i < TEXEL; i++) {
                texel[i] = (uint8_t)((above[i] + above[TEXEL + i] + below[i] + below[TEXEL + i] + 2) / 4);
            }
        }
    }
}

// How much of texel `index` of a line of `to` texels is covered by texel `source` of a line of `from`, times `from`.
static int64_t overlap(int64_t index, int64_t to, int64_t source, int64_t from)
{
    int64_t low = index * from > source * to ? index * from : source * to;
    int64_t high = (index + 1) * from < (source + 1) * to ? (index + 1) * from : (source + 1) * to;
    return high - low;
}

// A box filter between any two sizes.
static void resample(level from, level to)
{
    if (from.width == 2 * to.width && from.height == 2 * to.height) {
        halve(from, to);
        return;
    }
    double scale = 1 / ((double)from.width * from.height);
    for (int32_t y = 0; y < to.height; y++) {
        for (int32_t x = 0; x < to.width; x++) {
            int64_t sum[TEXEL] = {0};
            for (int32_t row = y * from.height / to.height; row * to.height < (y + 1) * from.height; row++) {
                int64_t height = overlap(y, to.height, row, from.height);
                for (int32_t column = x * from.width / to.width; column * to.width < (x + 1) * from.width; column++) {
                    int64_t weight = height * overlap(x, to.width, column, from.width);
                    for (int i = 0; i < TEXEL; i++) {
                        sum[i] += weight * texel_at(from, column, row)[i];
                    }
                }
            }
            for (int i = 0; i < TEXEL; i++) {
                texel_at(to, x, y)[i] = (uint8_t)lround((double)sum[i] * scale);
            }
        }
    }
}

void pad_texels(uint8_t *rgba, int32_t width, int32_t height, ptrdiff_t stride)
{
    const level image = {rgba, width, height, stride};
    for (int32_t ring = 1; ring <= PICTURE_PADDING; ring++) {
        for (int32_t y = 0; y < height; y++) {
            memcpy(texel_at(image, -ring, y), texel_at(image, 0, y), TEXEL);
            memcpy(texel_at(image, width - 1 + ring, y), texel_at(image, width - 1, y), TEXEL);
        }
    }
    size_t row = (size_t)(width + 2 * PICTURE_PADDING) * TEXEL;
    for (int32_t ring = 1; ring <= PICTURE_PADDING; ring++) {
        memcpy(texel_at(image, -PICTURE_PADDING, -ring), texel_at(image, -PICTURE_PADDING, 0), row);
        memcpy(texel_at(image, -PICTURE_PADDING, height - 1 + ring), texel_at(image, -PICTURE_PADDING, height - 1),
               row);
    }
}

static void find_side_color(level image, int side, uint8_t color[TEXEL])
{
    bool upright = side == SIDE_LEFT || side == SIDE_RIGHT;
    const uint8_t *texel =
        texel_at(image, side == SIDE_RIGHT ? image.width - 1 : 0, side == SIDE_BOTTOM ? image.height - 1 : 0);
    int32_t length = upright ? image.height : image.width;
    for (int i = 0; i < TEXEL; i++) {
        int32_t sum = 0;
        for (int32_t at = 0; at < length; at++) {
            sum += texel[at * (upright ? image.stride : TEXEL) + i];
        }
        color[i] = (uint8_t)((sum + length - 1) / length);
    }
}

// `reduced` is a small level of the picture.
static picture_summary summarize(level full, level reduced)
{
    picture_summary summary = {.opaque = true};
    for (int32_t y = 0; y < full.height; y++) {
        cell_box row = {0, y, full.width, y + 1};
        for (int32_t x = 0; x < full.width && summary.opaque; x++) {
            summary.opaque = texel_at(full, x, y)[3] == UINT8_MAX;
        }
        while (row.left < row.right && texel_at(full, row.left, y)[3] == 0) {
            row.left++;
        }
        while (row.left < row.right && texel_at(full, row.right - 1, y)[3] == 0) {
            row.right--;
        }
        summary.visible = cell_box_unite(summary.visible, row);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        find_side_color(full, side, summary.side_colors[side]);
    }
    for (int32_t detail = THUMBNAIL_DETAIL_LIMIT; detail >= 0; detail--) {
        int32_t side = 1 << detail;
        level averages = {(uint8_t *)summary.thumbnails[1] + thumbnail_start(detail) * TEXEL, side, side,
                          (ptrdiff_t)side * TEXEL};
        resample(reduced, averages);
        reduced = averages;
        for (int32_t i = 0; i < side * side; i++) {
            memcpy(summary.thumbnails[0][thumbnail_start(detail) + i],
                   texel_at(full, (2 * (i % side) + 1) * full.width / (2 * side),
                            (2 * (i / side) + 1) * full.height / (2 * side)),
                   TEXEL);
        }
    }
    return summary;
}

picture_summary bake_picture(const picture_recipe *recipe, const pixels *source, cell_box part, uint8_t *rgba)
{
    const int32_t thumbnail_source_side = 8;
    int32_t baked[2];
    level full = {.width = part.right - part.left, .height = part.bottom - part.top};
    baked_size(full.width, full.height, baked);
    full.stride = (ptrdiff_t)baked[0] * TEXEL;
    full.rgba = rgba + PICTURE_PADDING * (full.stride + TEXEL);
    memset(rgba, 0, (size_t)full.stride * (size_t)baked[1]);
    for (int32_t y = 0; source && y < full.height; y++) {
        for (int32_t x = 0; x < full.width;) {
            x += copy_span(recipe, source, part.left + x, part.top + y, full.width - x, texel_at(full, x, y));
        }
    }
    pad_texels(full.rgba, full.width, full.height, full.stride);
    level last = full;
    level reduced = full;
    for (int32_t number = 1; last.width > 1 || last.height > 1; number++) {
        level next = {texel_at(full, level_start(full.width, number), full.height + 2 * PICTURE_PADDING),
                      side_at(full.width, number), side_at(full.height, number), full.stride};
        resample(last, next);
        pad_texels(next.rgba, next.width, next.height, next.stride);
        last = next;
        reduced = next.width >= thumbnail_source_side || next.height >= thumbnail_source_side ? next : reduced;
    }
    return summarize(full, reduced);
}
