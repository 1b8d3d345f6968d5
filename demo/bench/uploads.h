// Mesa's no-op driver copies what is uploaded to a buffer, but drops what goes to a texture. Making that copy here
// keeps its cost in our host time.
#ifndef BENCH_UPLOADS_H
#define BENCH_UPLOADS_H

#include <stdbool.h>

// A GL loader for the plugin, with which all that goes to a texture is also copied, as a driver would stage it.
void *uploads_loader(const char *name);

// Moves on to the next frame's staging memory. False if there was none for this frame's.
bool uploads_end_frame(void);

#endif
