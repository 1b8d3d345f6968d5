// One triangle over the whole target.

layout(location = 0) in float vertex;

out vec2 uv;

void main()
{
    uv = 2.0 * vec2(vertex == 1.0, vertex == 2.0);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
