// Edits the list of items in a scene file's text, which keeps its comments and its layout. Items are drawn and saved in
// the order in which they were made, so a scene gets another order by being loaded from another text.
#ifndef VIEWER_WORKBENCH_ITEM_TEXT_H
#define VIEWER_WORKBENCH_ITEM_TEXT_H

#include <stdint.h>

// Each takes a text that loads, and returns a new one for the caller to free, or null if there is no such item.
char *text_with_item_doubled(const char *text, uint32_t index);
// Swaps an item with the next. Their comments go with them.
char *text_with_items_swapped(const char *text, uint32_t index);

#endif
