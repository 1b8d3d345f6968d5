#include "viewer/ui/fonts.h"

#include <stdio.h>
#include <stdlib.h>

#include "viewer/embedded.h"
#include "viewer/support.h"

static const char *const fallback_paths[] = {
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/truetype/fonts-japanese-gothic.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "C:/Windows/Fonts/YuGothR.ttc",
    "C:/Windows/Fonts/msgothic.ttc",
};

struct fonts {
    stbtt_fontinfo built_in;
    stbtt_fontinfo fallback;
    unsigned char *fallback_data; // Read when it is first needed, since it is large.
    size_t paths_tried;
};

fonts *fonts_create(void)
{
    fonts *fonts = allocate(1, sizeof *fonts);
    stbtt_InitFont(&fonts->built_in, embedded_font, 0);
    return fonts;
}

void fonts_destroy(fonts *fonts)
{
    free(fonts->fallback_data);
    free(fonts);
}

static void read_fallback(fonts *fonts, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return;
    }
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    unsigned char *data = allocate(size > 0 ? (size_t)size : 0, 1);
    bool whole = size > 0 && fseek(file, 0, SEEK_SET) == 0 && fread(data, (size_t)size, 1, file) == 1;
    int offset = whole ? stbtt_GetFontOffsetForIndex(data, 0) : -1;
    if (offset >= 0 && stbtt_InitFont(&fonts->fallback, data, offset)) {
        fonts->fallback_data = data;
    } else {
        free(data);
    }
    fclose(file);
}

const stbtt_fontinfo *fonts_choose(fonts *fonts, uint32_t code_point)
{
    if (stbtt_FindGlyphIndex(&fonts->built_in, (int)code_point)) {
        return &fonts->built_in;
    }
    while (!fonts->fallback_data && fonts->paths_tried < COUNT_OF(fallback_paths)) {
        read_fallback(fonts, fallback_paths[fonts->paths_tried++]);
    }
    bool found = fonts->fallback_data && stbtt_FindGlyphIndex(&fonts->fallback, (int)code_point);
    return found ? &fonts->fallback : &fonts->built_in;
}
