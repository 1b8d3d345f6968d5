// An item's placement, and the affine transform in doubles that follows from it.
#ifndef BASE_PLACEMENT_H
#define BASE_PLACEMENT_H

#include "base/box.h"
#include "base/fields.h"

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180.0)

// The farthest that a position may lie from the origin. A double still resolves 1e-4 units there.
#define WORLD_LIMIT 1e12
// Item orders and layer orders each lie within this, so that their sum fits 32 bits.
#define ORDER_LIMIT 1000000000

extern const field_table placement_fields;

typedef struct transform {
    double axes[3][3]; // where the item's x, y and z unit vectors go
    double position[3];
} transform;

transform transform_from_placement(const tsz_placement *placement);
void transform_point(const transform *transform, const double local[3], double world[3]);
// False if a scale is zero.
bool transform_point_back(const transform *transform, const double world[3], double local[3]);
void transform_to_matrix(const transform *transform, double matrix[16]);
bounds transform_bounds(const transform *transform, const bounds *local);

#endif
