uniform vec4 color;

out vec4 target;

void main()
{
    target = color;
}
