// Whether a whole text is UTF-8, for readers that must otherwise find its encoding.
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/text.h"

static inline bool text_is_utf8(const char *text, size_t size)
{
    for (size_t at = 0, step; at < size; at += step) {
        uint32_t code_point;
        step = (uint8_t)text[at] < 0x80 ? 1 : text_decode(text + at, size - at, &code_point);
        if (step == 0) {
            return false;
        }
    }
    return true;
}

#endif
