// The GLSL of a user's shader: how it joins one of our programs, and how the driver's messages lead back to it.
#ifndef GL_USER_TEXT_H
#define GL_USER_TEXT_H

#include "base/array.h"

// In the order in which they run.
typedef enum user_stage { STAGE_OF_ITEM, STAGE_OF_VIEW, USER_STAGES } user_stage;

// What the item's names get in front where the view's text has them too.
#define ITEM_PREFIX "tsz_item_"

// One text, which any number of shaders may have.
typedef struct user_text {
    const char *text;  // these two are blocks, with a reference each
    const char *label; // for messages: a file's name
    uint64_t hash;
    uint32_t users;
    bool reads_place;
    bool broken; // the driver has refused it, so it is left out
} user_text;

// Whether a word occurs outside comments.
bool user_text_mentions(const char *text, const char *word, size_t length);

// Appends both texts, of which either may be null, so that neither sees the other's names.
tsz_status user_texts_join(owner *owner, user_text *const texts[USER_STAGES], char_array *joined);

// Makes the owner's message of a driver's log about joined texts, and gives the text that is at fault.
user_text *user_texts_explain(owner *owner, user_text *const texts[USER_STAGES], const char *log);

#endif
