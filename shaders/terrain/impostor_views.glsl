// An impostor holds pictures of a mesh from all around and above: a column for each heading, and a row for each
// elevation. The lower half of the texture has their colours, and the upper half their normals.
// These functions work in the mesh's own coordinates, from the middle of its `shape`.
const int IMPOSTOR_HEADINGS = 8;
const int IMPOSTOR_ELEVATIONS = 4;
const float HEADING_STEP = 6.2831853 / float(IMPOSTOR_HEADINGS);
const float ELEVATION_STEP = 1.5707963 / float(IMPOSTOR_ELEVATIONS - 1);
const float IMPOSTOR_FILL = 0.9; // the share of a cell's side that its picture takes

// The columns point to the right, up, and toward the viewer.
mat3 view_axes(float heading, float elevation)
{
    vec2 around = vec2(sin(heading), cos(heading));
    float rise = sin(elevation);
    float run = cos(elevation);
    return mat3(around.y, 0.0, -around.x,
                -rise * around.x, run, -rise * around.y,
                run * around.x, rise, run * around.y);
}

// Half the width and half the height of the picture of the cylinder around a mesh.
vec2 view_extent(vec3 shape, mat3 axes)
{
    return vec2(shape.x, 0.5 * (shape.z - shape.y) * axes[1].y + shape.x * abs(axes[2].y)) + 1e-9;
}

mat3 cell_axes(vec2 cell)
{
    return view_axes(cell.x * HEADING_STEP, cell.y * ELEVATION_STEP);
}

// Where a point shows in a cell, from -1 to 1.
vec2 project_to_cell(vec3 shape, vec2 cell, vec3 point)
{
    mat3 axes = cell_axes(cell);
    return IMPOSTOR_FILL * (point * axes).xy / view_extent(shape, axes);
}
