layout(location = 0) in vec2 position;

uniform mat4 view;
uniform mat4 projection;
uniform vec2 origin;

void main()
{
    gl_Position = projection * (view * vec4(position - origin, 0.0, 1.0));
}
