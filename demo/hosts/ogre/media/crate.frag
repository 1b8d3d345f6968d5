#version 330 core

uniform sampler2D picture;
uniform vec4 paint;

in vec2 place;
in float light;

out vec4 color;

void main()
{
    vec4 decal = texture(picture, place);
    color = vec4(light * mix(paint.rgb, decal.rgb, decal.a), paint.a);
}
