// Reads what impostor_card.glsl chose, in the fragment stage.
uniform sampler2D impostor;

in vec4 in_cells;
flat in vec4 cells;

// The uv of the colours in each of the two pictures. Their normals lie half the texture higher.
vec4 impostor_coordinates(float limit)
{
    return (cells + 0.5 * clamp(in_cells, -limit, limit)) / 8.0;
}
