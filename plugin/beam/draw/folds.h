// Whether the strip of a wide strand may fold over, which it does where the strand turns more tightly on screen than it
// is wide. The answer holds for every phase of the helix, so animation never changes it.
#ifndef BEAM_DRAW_FOLDS_H
#define BEAM_DRAW_FOLDS_H

#include "beam/draw/lod.h"
#include "beam/model/line.h"

// For section `i` of a block that has been measured. It lies along `count` corners from `corners` on.
bool section_may_fold(const lod_rules *rules, const lod_block *block, int i, const line_corner *corners,
                      uint32_t count);

#endif
