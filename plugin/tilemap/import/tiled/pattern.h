// The regular expressions by which a world finds its maps. Windows has no library for them, and these need little:
// literals, ".", classes, \d, \w and \s, anchors, repeats of one character, and groups with "|" or "?".
#ifndef TILEMAP_IMPORT_TILED_PATTERN_H
#define TILEMAP_IMPORT_TILED_PATTERN_H

#include "base/owner.h"

enum { PATTERN_LENGTH_LIMIT = 256, PATTERN_STEP_LIMIT = 10000000 };

typedef struct pattern_step {
    char kind;       // 'c' for characters, or one of ( | ) ^ $
    uint8_t set[32]; // the bytes that 'c' takes, as bits
    uint32_t least;  // repeats; 0 for a group that may be absent
    uint32_t most;
    bool lazy;
    uint32_t next;    // of ( and |: the group's next | or its )
    uint32_t capture; // of ( and ): the group's number from 1, or 0
} pattern_step;

typedef struct pattern {
    pattern_step steps[PATTERN_LENGTH_LIMIT + 2];
    uint32_t count;
} pattern;

// The messages have no place.
tsz_status pattern_compile(owner *owner, const char *text, pattern *compiled);
// Searches a name, and gives the numbers that the first two groups hold. `steps` counts toward the limit over all
// calls.
tsz_status pattern_match(owner *owner, const pattern *compiled, const char *name, uint32_t *steps, bool *matched,
                         double numbers[2]);

#endif
