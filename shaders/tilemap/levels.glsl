// The variants of the tile shader, and where a picture's mipmap levels lie: see plugin/tilemap/draw/baking.h.
layout(constant_id = 0) const int SAMPLING = 0;
layout(constant_id = 1) const int TINTED = 0;
layout(constant_id = 2) const int INTERLOCKING = 0; // tiles meet along edges that are cut out of their art
layout(constant_id = 3) const int DEPTH_ONLY = 0;
layout(constant_id = 4) const int LINEAR_TARGET = 0;

const int SAMPLING_PLAIN = 0;       // one lookup
const int SAMPLING_SHARP = 1;       // which keeps enlarged texels crisp
const int SAMPLING_BLENDED = 2;     // and is blended with one in a coarser level
const int SAMPLING_PERSPECTIVE = 3; // the levels are chosen for each pixel

uniform vec2 texel_size;       // of the atlas
uniform float sharpness_limit; // 1 makes the filter bilinear

struct mip_level {
    vec2 corner; // in the atlas
    vec2 size;
};

// `piece` is the corner and the size of level 0.
mip_level find_level(vec4 piece, int number)
{
    ivec2 full = ivec2(piece.zw);
    int before = max(number - 1, 0);
    ivec2 corner = ivec2(full.x - ((full.x + (1 << before) - 1) >> before) + 5 * before, number > 0 ? full.y + 4 : 0);
    return mip_level(piece.xy + vec2(corner), vec2((full + (1 << number) - 1) >> number));
}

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
