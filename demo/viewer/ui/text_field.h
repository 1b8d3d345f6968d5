// The line of text that holds the keyboard, with its caret and selection. The widgets of entry.c all type through it.
#ifndef VIEWER_UI_TEXT_FIELD_H
#define VIEWER_UI_TEXT_FIELD_H

#include "viewer/ui/ui.h"

// Gives the keyboard to a widget, with all of `text` selected. The text may grow to `size` bytes, its end included.
void text_field_start(ui *ui, uint32_t id, const char *text, size_t size);
void text_field_select(ui *ui, size_t first_byte, size_t end_byte);
// Follows the keys and the mouse, and sketches the field. The key is left for the widget to look at.
void text_field_step(ui *ui, box area, touch touch);
const char *text_field_text(const ui *ui);

#endif
