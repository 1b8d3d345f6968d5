// Where a texel of a list lies in a texture of plugin/render/record_texture.h: give the result to texelFetch.
ivec2 record_texel(int index, int row_shift)
{
    return ivec2(index & ((1 << row_shift) - 1), index >> row_shift);
}
