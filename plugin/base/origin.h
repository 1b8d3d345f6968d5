// What a file format remembers of how something was read, so that a save can say what has changed since. The format
// embeds it as its own struct's first member. Whatever holds one frees it with itself, and knows no more about it.
#ifndef BASE_ORIGIN_H
#define BASE_ORIGIN_H

typedef struct origin {
    void (*destroy)(struct origin *origin);
} origin;

// Accepts null.
static inline void origin_free(origin *freed)
{
    if (freed) {
        freed->destroy(freed);
    }
}

#endif
