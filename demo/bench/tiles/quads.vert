// The position on the map, and in the art, in texels.
layout(location = 0) in vec4 corner;

// The texel at the top left of the screen, and the size of a texel in clip space.
uniform vec4 camera;
uniform vec2 texel_size;

out vec2 uv;

void main()
{
    vec2 from_top_left = (corner.xy - camera.xy) * camera.zw;
    gl_Position = vec4(from_top_left.x - 1.0, 1.0 - from_top_left.y, 0.0, 1.0);
    uv = corner.zw * texel_size;
}
