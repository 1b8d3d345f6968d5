// A path that gains points at its target and loses them at its source, with its line kept solved as it goes.
//
// Each array has an entry for each point, and the path's first point is at `first`. A corner's record is that of the
// arc at its point and of the leg after it, so the last point has none. A new point changes only the last few entries.
// Frames and distances go on from those that have expired, so the strands stay where they are in the world. When the
// arrays are full, the entries move to their start and the distances are counted from there.
#ifndef BEAM_MODEL_TRAIL_H
#define BEAM_MODEL_TRAIL_H

#include "beam/model/paths.h"
#include "beam/model/profile.h"

// How many entries before its old end a change may reach.
enum { TRAIL_UNSETTLED = 3 };

typedef struct trail {
    double_array times;
    side_array sides; // their distances hold in any trail; the first's is where the line starts
    ARRAY(line_corner) corners;
    size_t capacity;
    size_t first;
    bool oriented;        // its points have sides
    bool rearranged;      // more than its ends has changed; the caller clears this
    float min_radius;     // of any corner since it was last rearranged
    double lost_distance; // that its distances have been lowered by
} trail;

typedef struct trail_rules {
    line_rounding rounding;
    const line_axes *axes; // may be null
    bool upright;
    float spacing; // the newest point gives way to the next until it is this far from the one before
} trail_rules;

// Makes room for `added` more points. A path that is no trail yet must be given to trail_begin next.
tsz_status trail_reserve(owner *owner, trail *held, path *points, uint32_t added);
// Makes a path a trail, whose points all have `time`. The last of the sides, if there are any, holds for the rest.
void trail_begin(trail *held, path *points, const side_array *sides, double time, const trail_rules *rules);
// Solves the whole line, for new rules.
void trail_solve(trail *held, const path *points, const trail_rules *rules);
void trail_add(trail *held, path *points, const tsz_beam_point *added, const trail_rules *rules);
void trail_expire(trail *held, path *points, double time);
// It may be null.
void trail_free(trail *held);

#endif
