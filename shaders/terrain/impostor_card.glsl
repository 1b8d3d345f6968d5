// A card that shows an impostor to a viewer, for the vertex stage. It reads the nearest picture, and blends it with the
// next one only around where they change places.
#include "terrain/impostor_views.glsl"

uniform float impostor_handedness; // -1 if its pictures are mirrored

out vec4 in_cells; // in each of the two, from -1 to 1
flat out vec4 cells;

const float PICTURE_BLEND = 0.15; // of a step

struct card {
    vec3 point;       // in the mesh's own coordinates
    vec2 extent;      // as the viewer sees it
    float next_share; // of the second picture
};

// `toward` points to the viewer, and `corner` runs from -1 to 1.
card place_card(vec3 shape, vec3 toward, vec2 corner)
{
    float heading = atan(toward.x, abs(toward.z) > 1e-6 ? toward.z : 1e-6);
    float elevation = asin(clamp(toward.y, -1.0, 1.0));
    // It stays upright for a low viewer, so that a trunk meets the ground at the same place in every picture.
    float tilt = elevation * smoothstep(0.6, 1.3, abs(elevation));
    mat3 axes = view_axes(heading, tilt);
    card found;
    found.extent = view_extent(shape, view_axes(heading, elevation));
    vec3 point = axes * vec3(corner * found.extent / vec2(1.0, cos(elevation - tilt)), 0.0);
    found.point = point + vec3(0.0, 0.5 * (shape.y + shape.z), 0.0);

    vec2 steps = vec2(heading / HEADING_STEP, max(elevation, 0.0) / ELEVATION_STEP);
    vec2 nearest = floor(steps + 0.5);
    vec2 beyond = steps - nearest;
    vec2 next = nearest + sign(beyond) * (abs(beyond.x) > abs(beyond.y) ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
    found.next_share = 0.5 * max(max(abs(beyond.x), abs(beyond.y)) - (0.5 - PICTURE_BLEND), 0.0) / PICTURE_BLEND;
    in_cells = vec4(project_to_cell(shape, nearest, point), project_to_cell(shape, next, point));
    in_cells.xz *= impostor_handedness;
    cells = vec4(nearest, next) + 0.5;
    cells.xz = mod(cells.xz, float(IMPOSTOR_HEADINGS));
    return found;
}
