// What the vertex stages of scatter's meshes and impostors both pass on. Define VARYING as `in` or `out`.
VARYING vec3 position;        // from the anchor
VARYING vec3 in_shade_map;    // as locate_shadow gives it
flat VARYING vec4 conditions; // how sunlit it is, its open sky, and between which values of the dither it shows
