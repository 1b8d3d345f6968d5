#include "viewer/ui/atlas.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"
#include "viewer/ui/fonts.h"

enum { SLOT_COUNT = 8192, SHIFT_STEPS = 3 };

struct atlas {
    fonts *fonts;
    uint8_t pixels[ATLAS_SIDE][ATLAS_SIDE][4];
    sprite slots[SLOT_COUNT]; // A hash table; key 0 is a free slot.
    int sprite_count;
    int shelf_x, shelf_y, shelf_height;
    bool full;
    bool changed;
};

atlas *atlas_create(void)
{
    atlas *atlas = allocate(1, sizeof *atlas);
    atlas->fonts = fonts_create();
    atlas->changed = true;
    return atlas;
}

void atlas_destroy(atlas *atlas)
{
    fonts_destroy(atlas->fonts);
    free(atlas);
}

bool atlas_is_full(const atlas *atlas)
{
    return atlas->full;
}

void atlas_tidy(atlas *atlas)
{
    if (atlas->full) {
        fonts *fonts = atlas->fonts;
        memset(atlas, 0, sizeof *atlas);
        atlas->fonts = fonts;
    }
}

static sprite *find_slot(atlas *atlas, uint64_t key)
{
    size_t index = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 40) % SLOT_COUNT;
    while (atlas->slots[index].key && atlas->slots[index].key != key) {
        index = (index + 1) % SLOT_COUNT;
    }
    return &atlas->slots[index];
}

// Finds room for a sprite whose size is set, with a clear pixel between it and the next.
static bool place(atlas *atlas, sprite *sprite)
{
    if (atlas->shelf_x + sprite->width > ATLAS_SIDE) {
        atlas->shelf_y += atlas->shelf_height + 1;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if (atlas->shelf_y + sprite->height > ATLAS_SIDE || atlas->sprite_count >= SLOT_COUNT / 2) {
        atlas->full = true;
        return false;
    }
    sprite->x = atlas->shelf_x;
    sprite->y = atlas->shelf_y;
    atlas->shelf_x += sprite->width + 1;
    atlas->shelf_height = sprite->height > atlas->shelf_height ? sprite->height : atlas->shelf_height;
    atlas->sprite_count++;
    atlas->changed = true;
    return true;
}

sprite atlas_glyph(atlas *atlas, uint32_t code_point, int size, float shift)
{
    int step = (int)(shift * SHIFT_STEPS);
    sprite glyph = {.key = (uint64_t)size << 32 | (uint64_t)step << 24 | code_point};
    sprite *slot = find_slot(atlas, glyph.key);
    if (slot->key) {
        return *slot;
    }
    const stbtt_fontinfo *font = fonts_choose(atlas->fonts, code_point);
    float scale = stbtt_ScaleForMappingEmToPixels(font, (float)size);
    float offset = (float)step / SHIFT_STEPS;
    int index = stbtt_FindGlyphIndex(font, (int)code_point);
    int advance, right, bottom;
    stbtt_GetGlyphHMetrics(font, index, &advance, NULL);
    stbtt_GetGlyphBitmapBoxSubpixel(font, index, scale, scale, offset, 0, &glyph.left, &glyph.top, &right, &bottom);
    glyph.advance = (float)advance * scale;
    glyph.width = (int)clamp(right - glyph.left, 0, MAX_SPRITE_SIDE);
    glyph.height = (int)clamp(bottom - glyph.top, 0, MAX_SPRITE_SIDE);
    if (!place(atlas, &glyph)) {
        return (sprite){.advance = glyph.advance};
    }
    uint8_t coverage[MAX_SPRITE_SIDE][MAX_SPRITE_SIDE] = {{0}};
    stbtt_MakeGlyphBitmapSubpixel(font, &coverage[0][0], glyph.width, glyph.height, MAX_SPRITE_SIDE, scale, scale,
                                  offset, 0, index);
    for (int y = 0; y < glyph.height; y++) {
        for (int x = 0; x < glyph.width; x++) {
            memset(atlas->pixels[glyph.y + y][glyph.x + x], coverage[y][x], 4);
        }
    }
    return *slot = glyph;
}

static const uint8_t *sample(const uint8_t *rgba, uint32_t image_width, const uint32_t part[4], int side, int x, int y)
{
    size_t column = part[0] + (size_t)((x + 0.5) * part[2] / side);
    size_t row = part[1] + (size_t)((y + 0.5) * part[3] / side);
    return rgba + (row * image_width + column) * 4;
}

sprite atlas_thumbnail(atlas *atlas, const uint8_t *rgba, uint32_t image_width, const uint32_t part[4], int side)
{
    // The pixels are the key, so that a reloaded image needs no notice.
    side = (int)clamp(side, 1, MAX_SPRITE_SIDE);
    uint64_t hash = (uint64_t)side;
    for (int i = 0; i < side * side; i++) {
        uint32_t pixel;
        memcpy(&pixel, sample(rgba, image_width, part, side, i % side, i / side), sizeof pixel);
        hash = (hash ^ pixel) * UINT64_C(0x100000001b3);
    }
    sprite thumbnail = {.key = hash | UINT64_C(1) << 63, .width = side, .height = side};
    sprite *slot = find_slot(atlas, thumbnail.key);
    if (slot->key) {
        return *slot;
    }
    if (!place(atlas, &thumbnail)) {
        return (sprite){0};
    }
    for (int i = 0; i < side * side; i++) {
        const uint8_t *from = sample(rgba, image_width, part, side, i % side, i / side);
        uint8_t *to = atlas->pixels[thumbnail.y + i / side][thumbnail.x + i % side];
        for (int channel = 0; channel < 3; channel++) {
            to[channel] = (uint8_t)(from[channel] * from[3] / 255);
        }
        to[3] = from[3];
    }
    return *slot = thumbnail;
}

const uint8_t *atlas_take_changes(atlas *atlas)
{
    bool changed = atlas->changed;
    atlas->changed = false;
    return changed ? &atlas->pixels[0][0][0] : NULL;
}
