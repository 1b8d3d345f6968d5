// The built-in font, and one of the system's for the Chinese, Japanese and Korean that it lacks.
#ifndef VIEWER_UI_FONTS_H
#define VIEWER_UI_FONTS_H

#include <stdint.h>

#include <stb_truetype.h>

typedef struct fonts fonts;

fonts *fonts_create(void);
void fonts_destroy(fonts *fonts);
// Never null: a character that no font has comes from the built-in one, as a box.
const stbtt_fontinfo *fonts_choose(fonts *fonts, uint32_t code_point);

#endif
