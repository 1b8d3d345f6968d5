#version 330 core
// One triangle over the whole view, on the far plane.

layout(location = 0) in vec2 corner;

uniform float far_depth;

void main()
{
    gl_Position = vec4(corner, far_depth, 1.0);
}
