// The average of the texels under a pixel. Enlarged, that is the sharp filter; reduced, it reads a mipmap that each
// picture has to itself. Every tap is looked up on its own, so none can stray into another picture of the atlas.

// The narrowest that a pixel counts, in texels. 1 makes the filter bilinear.
uniform float least_width;

const float WIDEST_FILTER = 4.0;

// Levels lie side by side under the picture, as plugin/tilemap/draw/baking.c puts them.
struct mip_level {
    ivec2 corner;
    vec2 size;
    vec2 scale; // of lengths, from the full picture's
};

mip_level full_level(vec2 size)
{
    return mip_level(ivec2(0), size, vec2(1.0));
}

// The finest level on which a pixel is less than two texels wide, or the last. Along a slope in 3D it may be longer,
// which keeps the picture sharp across the slope.
mip_level choose_level(vec2 size, vec2 width)
{
    mip_level level = full_level(size);
    for (int i = 0; i < 16; i++) {
        vec2 reduced = width * level.scale * step(1.5, level.size);
        if (min(reduced.x, reduced.y) < 1.999 && max(reduced.x, reduced.y) < WIDEST_FILTER) {
            break;
        }
        level.corner = i == 0 ? ivec2(0, size.y) : level.corner + ivec2(level.size.x, 0);
        level.size = ceil(0.5 * level.size);
        level.scale = level.size / size;
    }
    return level;
}

// The shader's own: the colour of the texel of a level that holds a point.
vec4 fetch_tap(vec2 point, mip_level level);

// `place` and `width` are in the level's texels.
vec4 box_filter(vec2 place, vec2 width, mip_level level)
{
    width = clamp(width, level.corner.y > 0 ? 1.0 : least_width, WIDEST_FILTER);
    vec2 first = floor(place - 0.5 * width);
    vec2 low = place - first - 0.5 * width;
    vec2 high = min(low + width, WIDEST_FILTER + 1.0);
    vec4 sum = vec4(0.0);
    for (float y = 0.0; y < high.y; y += 1.0) {
        float row_weight = min(high.y, y + 1.0) - max(low.y, y);
        for (float x = 0.0; x < high.x; x += 1.0) {
            sum += row_weight * (min(high.x, x + 1.0) - max(low.x, x)) * fetch_tap(first + vec2(x, y) + 0.5, level);
        }
    }
    return sum / max((high.x - low.x) * (high.y - low.y), 1e-12);
}
