#version 330 core
// The part of a layer that is in view.

layout(location = 0) in float vertex_number;

uniform vec4 corners[4]; // in clip space

void main()
{
    gl_Position = corners[int(vertex_number)];
}
