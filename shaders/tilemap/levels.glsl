// The variants of the tile shader, and how it chooses mipmap levels.
#include "common/atlas.glsl"

layout(constant_id = 0) const int SAMPLING = 0;
layout(constant_id = 1) const int TINTED = 0;
layout(constant_id = 2) const int INTERLOCKING = 0; // tiles meet along edges that are cut out of their art
layout(constant_id = 3) const int DEPTH_ONLY = 0;
layout(constant_id = 4) const int LINEAR_TARGET = 0;
layout(constant_id = 5) const int CELL_TINTS = 0;
layout(constant_id = 6) const int READS_BACKDROP = 0;
layout(constant_id = 7) const int OPEN_SIDES = 0; // quads may fade out at their sides
layout(constant_id = 8) const int AFFINE = 0;     // the view is flat, and the quads are upright, with a texel to a unit

const int SAMPLING_PLAIN = 0;       // one lookup
const int SAMPLING_SHARP = 1;       // which keeps enlarged texels crisp
const int SAMPLING_BLENDED = 2;     // and is blended with one in a coarser level
const int SAMPLING_PERSPECTIVE = 3; // the levels are chosen for each pixel

uniform float sharpness_limit; // 1 makes the filter bilinear

struct level_choice {
    int finer;
    int coarser;
    float blend;
    float sharpness;
};

// For a pixel that is `width` texels of level 0 wide.
level_choice choose_levels(float width, float last_level)
{
    float finer = clamp(floor(log2(max(width, 1.0)) + 1e-4), 0.0, last_level);
    return level_choice(int(finer), int(min(finer + 1.0, last_level)), clamp(width * exp2(-finer) - 1.0, 0.0, 1.0),
                        clamp(1.0 / max(width, 1e-6), 1.0, sharpness_limit));
}
