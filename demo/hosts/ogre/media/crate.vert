#version 330 core

uniform mat4 to_clip;

in vec4 vertex;
in vec3 normal;
in vec2 uv0;

out vec2 place;
out float light;

void main()
{
    place = uv0;
    light = 0.7 + 0.3 * dot(normal, normalize(vec3(0.3, 0.8, 0.5)));
    gl_Position = to_clip * vertex;
}
