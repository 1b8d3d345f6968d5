// Keeps the strands from rolling when the source steps past a corner.
//
// A line's frames start from a normal that depends on its first leg alone. Once that leg is gone, the next starts
// afresh, and its normal is not the one that was carried round the corner. The queried frames must stay a function of
// the path, so the strands are drawn ahead of them by the sum of all those differences: the beam's roll.
#ifndef BEAM_MODEL_ROLL_H
#define BEAM_MODEL_ROLL_H

#include "beam/model/line.h"

// The most corners that the source may pass in one step.
enum { ROLL_CORNER_LIMIT = 6 };

typedef struct path_change {
    const float *old_xyz;
    uint32_t old_count;
    const float *new_xyz;
    uint32_t new_count;
} path_change;

// A quick test that rules out most changes: the path has as many points, and its first corner is no later one's.
static inline bool roll_may_change(const path_change *change)
{
    bool may = change->old_count != change->new_count;
    for (uint32_t i = 2; !may && i + 1 < change->old_count && i < ROLL_CORNER_LIMIT + 2; i++) {
        may = change->old_xyz[3 * i] == change->new_xyz[3];
    }
    return may;
}

// The roll, in turns, after a change. A path that does not continue the old one has none. `axes` may be null, and
// `size` is as for line_needs_smoothing.
float roll_after_change(float roll, const path_change *change, const line_axes *axes, float size);

#endif
