// The constants of every tile map shader, in the order of tile_variant in plugin/tilemap/draw/drawing.h.
layout(constant_id = 0) const int CHANNELS = 1; // of the index texture, as bits; with none, it is not read
layout(constant_id = 1) const int ANIMATED = 0; // channels, as bits
layout(constant_id = 2) const int TINTED = 0;
layout(constant_id = 3) const int FILTERED = 0;
layout(constant_id = 4) const int PERSPECTIVE = 0;
layout(constant_id = 5) const int PAGED = 0;
layout(constant_id = 6) const int LINEAR_TARGET = 0;
layout(constant_id = 7) const int DEPTH_ONLY = 0;
layout(constant_id = 8) const int INTERLOCKING = 0; // sprites meet along edges that are cut out of their art
