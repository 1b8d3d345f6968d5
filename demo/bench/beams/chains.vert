// Ogre binds these attributes by their names.
in vec4 vertex;
in vec2 uv0;

uniform mat4 to_clip;

out vec2 v_place;

void main()
{
    v_place = uv0;
    gl_Position = to_clip * vertex;
}
