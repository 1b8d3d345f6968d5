uniform sampler2D art;

in vec2 uv;
out vec4 color;

void main()
{
    color = texture(art, uv);
}
