#include "base/placement.h"

#include <math.h>

#include "base/matrix.h"

static const field rows[] = {
    {FIELD(tsz_placement, position, DOUBLE), .flags = FIELD_LAST_OPTIONAL, .minimum = -WORLD_LIMIT,
     .maximum = WORLD_LIMIT, .help = "Where the item's origin lies in the world."},
    {FIELD(tsz_placement, rotation, FLOAT), .flags = FIELD_ONE_FOR_LAST, .minimum = -1e9, .maximum = 1e9,
     .help = "Degrees from +x toward +y, or three angles about x, y and z."},
    {FIELD(tsz_placement, scale, FLOAT), .flags = FIELD_LAST_OPTIONAL | FIELD_ONE_FOR_ALL, .initial = {1, 1, 1},
     .minimum = -1e9, .maximum = 1e9, .help = "Along the item's own axes. A negative scale mirrors."},
    {FIELD(tsz_placement, order, INT), .minimum = -ORDER_LIMIT, .maximum = ORDER_LIMIT,
     .help = "Higher orders are drawn later."},
    {FIELD(tsz_placement, visible, BOOL), .initial = {1}, .help = "Whether the item is drawn."},
    {FIELD(tsz_placement, transient, BOOL), .flags = FIELD_NOT_IN_FILES, .help = "Whether a save leaves the item out."},
};

const field_table placement_fields = FIELD_TABLE(tsz_placement, rows);

// Exact at quarter turns, so that a map turned by one stays on the pixel grid.
static void sine_and_cosine(double degrees, double *sine, double *cosine)
{
    double radians = fmod(degrees, 360) * RADIANS_PER_DEGREE;
    bool quarter = fmod(degrees, 90) == 0;
    *sine = quarter ? round(sin(radians)) + 0.0 : sin(radians);
    *cosine = quarter ? round(cos(radians)) + 0.0 : cos(radians);
}

static void rotate_about(transform *rotated, int axis, double degrees)
{
    if (degrees == 0) {
        return;
    }
    double sine;
    double cosine;
    sine_and_cosine(degrees, &sine, &cosine);
    int from = (axis + 1) % 3;
    int toward = (axis + 2) % 3;
    for (int i = 0; i < 3; i++) {
        double a = rotated->axes[i][from];
        double b = rotated->axes[i][toward];
        rotated->axes[i][from] = a * cosine - b * sine;
        rotated->axes[i][toward] = a * sine + b * cosine;
    }
}

transform transform_from_placement(const tsz_placement *placement)
{
    transform result = {0};
    for (int i = 0; i < 3; i++) {
        result.axes[i][i] = placement->scale[i];
        result.position[i] = placement->position[i];
    }
    rotate_about(&result, 2, placement->rotation[2]);
    rotate_about(&result, 0, placement->rotation[0]);
    rotate_about(&result, 1, placement->rotation[1]);
    return result;
}

void transform_point(const transform *transform, const double local[3], double world[3])
{
    const double x = local[0];
    const double y = local[1];
    const double z = local[2];
    for (int i = 0; i < 3; i++) {
        world[i] = transform->position[i] +
                   (transform->axes[0][i] * x + transform->axes[1][i] * y + transform->axes[2][i] * z);
    }
}

// The axes are at right angles, so the inverse is a projection onto each.
bool transform_point_back(const transform *transform, const double world[3], double local[3])
{
    double offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = world[i] - transform->position[i];
    }
    for (int i = 0; i < 3; i++) {
        const double *axis = transform->axes[i];
        double squared = vector_dot(axis, axis);
        if (squared == 0) {
            return false;
        }
        local[i] = vector_dot(axis, offset) / squared;
    }
    return true;
}

void transform_to_matrix(const transform *transform, double matrix[16])
{
    for (int i = 0; i < 3; i++) {
        for (int column = 0; column < 3; column++) {
            matrix[4 * column + i] = transform->axes[column][i];
        }
        matrix[12 + i] = transform->position[i];
        matrix[4 * i + 3] = 0;
    }
    matrix[15] = 1;
}

bounds transform_bounds(const transform *transform, const bounds *local)
{
    bounds world = bounds_empty();
    for (int corner = 0; corner < 8 && !bounds_is_empty(local); corner++) {
        double point[3];
        bounds_corner(local, corner, point);
        transform_point(transform, point, point);
        bounds_add(&world, point);
    }
    return world;
}
