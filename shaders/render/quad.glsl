// The variants of the quad batch's shader, and the options of a vertex: see plugin/render/quad_batch_state.h.
layout(constant_id = 0) const int ABILITY = 0;
layout(constant_id = 1) const int SOURCES = 1;
layout(constant_id = 2) const int LINEAR_TARGET = 0;
layout(constant_id = 3) const int READS_BACKDROP = 0;

const int ABILITY_TINT = 1;
const int ABILITY_SHARP = 2;
const int ABILITY_MIPMAPS = 3;
const int ABILITY_CUT = 4;
const int ABILITY_IMAGES = 5;

const int OPTION_NEAREST = 1;
const int OPTION_SMOOTH = 2;
const int OPTION_INTERLOCKS = 4;
const int OPTION_CUTS = 8;
const int OPTION_IMAGE = 16;
