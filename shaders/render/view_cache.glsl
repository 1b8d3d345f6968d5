// The variants of the view cache's shader. Each does all that the one before does.
layout(constant_id = 0) const int LOOKUP = 0;
const int LOOKUP_PLAIN = 0;
const int LOOKUP_SHARP = 1;   // keeps enlarged texels crisp
const int LOOKUP_BOUNDED = 2; // ends at the content's edges
const int LOOKUP_FADING = 3;  // fades into a coarser surface

uniform vec2 texel_sizes[2]; // of the surface, and of the coarser one
