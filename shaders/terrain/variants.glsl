// The specialisation constants of the programs that draw patches. plugin/terrain/draw/shading.c sets them.
layout(constant_id = 0) const int DEPTH_ONLY = 0;
layout(constant_id = 1) const int BAKE = 0; // writes the lit colour into a page
layout(constant_id = 3) const int LINEAR_TARGET = 0;
layout(constant_id = 4) const int FINE_GRAINS = 0; // scales beside the coarsest: none, one, or with 2 all
layout(constant_id = 5) const int GENTLE = 0;      // no steep face, shadow or fog
layout(constant_id = 6) const int OVERLAY = 0;
layout(constant_id = 7) const int SKY = 0;
layout(constant_id = 8) const int IMAGE_MASK = 0;  // a bit for each layer
layout(constant_id = 9) const int IMAGE_FLAGS = 0; // two bits for each

const float PAGE_RANGE = 1.5; // the brightest that a page holds
