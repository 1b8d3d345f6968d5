#version 330 core
// Spreads a depth's 32 bits over four bytes, since GLES cannot read depth back.

uniform sampler2D depths;
out vec4 bytes;

void main()
{
    uint bits = floatBitsToUint(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r);
    bytes = vec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}
