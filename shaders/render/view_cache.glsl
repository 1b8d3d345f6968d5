// The variants of the view cache's shader.
layout(constant_id = 0) const int LOOKUP = 0;
const int LOOKUP_PLAIN = 0;
const int LOOKUP_SHARP = 1;          // keeps enlarged texels crisp
const int LOOKUP_FADING = 2;         // is plain, and fades into a coarser surface
const int LOOKUP_BOUNDED = 3;        // is sharp, and ends at the content's edges
const int LOOKUP_BOUNDED_FADING = 4; // does all of that

uniform vec2 texel_sizes[2]; // of the surface, and of the coarser one
uniform vec3 sharpness_and_fade;
