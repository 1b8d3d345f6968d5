// Where the mipmap levels of a picture lie in an atlas: see plugin/render/baking.h.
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
