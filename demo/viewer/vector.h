// Points in the world, in doubles like the plugin's.
#ifndef VIEWER_VECTOR_H
#define VIEWER_VECTOR_H

#include <math.h>

typedef struct vector {
    double x, y, z;
} vector;

static inline vector vector_of(const double *xyz)
{
    return (vector){xyz[0], xyz[1], xyz[2]};
}

static inline vector vector_of_floats(const float *xyz)
{
    return (vector){xyz[0], xyz[1], xyz[2]};
}

static inline void vector_store(vector v, double *xyz)
{
    xyz[0] = v.x;
    xyz[1] = v.y;
    xyz[2] = v.z;
}

static inline void vector_store_floats(vector v, float *xyz)
{
    xyz[0] = (float)v.x;
    xyz[1] = (float)v.y;
    xyz[2] = (float)v.z;
}

// `from`, moved by `amount` times `direction`.
static inline vector vector_step(vector from, vector direction, double amount)
{
    return (vector){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static inline vector vector_add(vector a, vector b)
{
    return vector_step(a, b, 1);
}

static inline vector vector_subtract(vector a, vector b)
{
    return vector_step(a, b, -1);
}

static inline vector vector_scale(vector v, double factor)
{
    return vector_step((vector){0}, v, factor);
}

static inline vector vector_mix(vector a, vector b, double share)
{
    return vector_step(a, vector_subtract(b, a), share);
}

static inline double vector_dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector vector_cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(vector v)
{
    return sqrt(vector_dot(v, v));
}

static inline double vector_distance(vector a, vector b)
{
    return vector_length(vector_subtract(a, b));
}

// Zero stays zero.
static inline vector vector_unit(vector v)
{
    double length = vector_length(v);
    return length > 0 ? vector_scale(v, 1 / length) : v;
}

// Column `index` of a 4 x 4 matrix: an axis, or for 3 the translation.
static inline vector matrix_column(const double *matrix, int index)
{
    return vector_of(matrix + 4 * index);
}

static inline vector transform_direction(const double *matrix, vector v)
{
    vector sum = vector_step(vector_scale(matrix_column(matrix, 0), v.x), matrix_column(matrix, 1), v.y);
    return vector_step(sum, matrix_column(matrix, 2), v.z);
}

static inline vector transform_point(const double *matrix, vector v)
{
    return vector_add(transform_direction(matrix, v), matrix_column(matrix, 3));
}

// Undoes transform_point for a placement's matrix, whose axes are at right angles. A flattened axis gives 0.
static inline vector untransform_point(const double *matrix, vector v)
{
    vector offset = vector_subtract(v, matrix_column(matrix, 3));
    double local[3];
    for (int i = 0; i < 3; i++) {
        vector axis = matrix_column(matrix, i);
        double square = vector_dot(axis, axis);
        local[i] = square > 0 ? vector_dot(offset, axis) / square : 0;
    }
    return vector_of(local);
}

#endif
