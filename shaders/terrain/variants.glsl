// The specialisation constants of the programs that draw patches. plugin/terrain/draw/shading.c sets them.
layout(constant_id = 0) const int DEPTH_ONLY = 0;
layout(constant_id = 1) const int BAKE = 0; // writes the lit colour into a page
layout(constant_id = 3) const int LINEAR_TARGET = 0;
layout(constant_id = 4) const int FINE_GRAINS = 0; // scales beside the coarsest: none, one, or with 2 all
layout(constant_id = 5) const int GENTLE = 0;      // no steep face, shadow or fog
layout(constant_id = 6) const int OVERLAY = 0;
layout(constant_id = 7) const int SKY = 0;
layout(constant_id = 8) const int OWN_IMAGES = 0;  // a bit for each layer whose image has a sampler of its own
layout(constant_id = 9) const int IMAGE_FLAGS = 0; // two bits for each of those
layout(constant_id = 10) const int LAYER_FEATURES = 0;
layout(constant_id = 11) const int SHADE_MAP = 0; // scatter casts shadows

const bool SEPARATE = (LAYER_FEATURES & 1) != 0; // the palette holds coverages
const bool SLICES = (LAYER_FEATURES & 2) != 0;
const bool RELIEF = (LAYER_FEATURES & 4) != 0;
const bool DETILE = (LAYER_FEATURES & 8) != 0;
const bool MACRO = (LAYER_FEATURES & 16) != 0;
const bool CLIMATE = (LAYER_FEATURES & 32) != 0;
const bool PAINT = (LAYER_FEATURES & 64) != 0;
const bool HOLES = (LAYER_FEATURES & 128) != 0;
const bool OWN_FILTER = (LAYER_FEATURES & 256) != 0; // the driver has no anisotropic one
const bool SHORE = (LAYER_FEATURES & 512) != 0;

const float PAGE_RANGE = 1.5; // the brightest that a page holds
