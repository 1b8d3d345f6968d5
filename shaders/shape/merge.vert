#version 330 core

layout(location = 0) in vec2 a_corner;

uniform vec2 u_low_corner; // in normalised device coordinates
uniform vec2 u_high_corner;
uniform vec3 u_depth; // of the shapes' plane, as a function of x, y and 1

void main()
{
    vec2 at = mix(u_low_corner, u_high_corner, a_corner);
    gl_Position = vec4(at, dot(u_depth, vec3(at, 1.0)), 1.0);
}
