// Lights the G-buffer.

uniform highp sampler2D g_buffer[5]; // the outputs of deferred.glsl, and then the depth
uniform mat4 clip_to_world;

in vec2 uv;
out vec4 color;

void main()
{
    vec4 point = clip_to_world * vec4(2.0 * vec3(uv, texture(g_buffer[4], uv).r) - 1.0, 1.0);
    color = add_lights(texture(g_buffer[0], uv), texture(g_buffer[1], uv).rgb, texture(g_buffer[2], uv).rgb,
                       2.0 * texture(g_buffer[3], uv).rgb - 1.0, point.xyz / point.w);
}
