#include "base/matrix.h"

#include <math.h>
#include <string.h>

void matrix_apply(const double matrix[16], const double vector[4], double result[4])
{
    double sums[4];
    for (int row = 0; row < 4; row++) {
        sums[row] = matrix[row] * vector[0] + matrix[4 + row] * vector[1] + matrix[8 + row] * vector[2] +
                    matrix[12 + row] * vector[3];
    }
    memcpy(result, sums, sizeof sums);
}

void matrix_multiply(const double a[16], const double b[16], double product[16])
{
    double columns[16];
    for (int column = 0; column < 16; column += 4) {
        matrix_apply(a, b + column, columns + column);
    }
    memcpy(product, columns, sizeof columns);
}

static double cofactor(const double matrix[16], int column, int row)
{
    double minor[3][3];
    for (int c = 0; c < 3; c++) {
        for (int r = 0; r < 3; r++) {
            minor[c][r] = matrix[4 * (c + (c >= column)) + r + (r >= row)];
        }
    }
    double normal[3];
    vector_cross(minor[0], minor[1], normal);
    return (column + row) % 2 ? -vector_dot(normal, minor[2]) : vector_dot(normal, minor[2]);
}

static double determinant(const double matrix[16])
{
    double sum = 0;
    for (int row = 0; row < 4; row++) {
        sum += matrix[row] * cofactor(matrix, 0, row);
    }
    return sum;
}

bool matrix_invert(const double matrix[16], double inverse[16])
{
    double scale = 1 / determinant(matrix);
    if (!isfinite(scale) || scale == 0) {
        return false;
    }
    double result[16];
    for (int i = 0; i < 16; i++) {
        result[i] = cofactor(matrix, i % 4, i / 4) * scale;
    }
    memcpy(inverse, result, sizeof result);
    return true;
}

void matrix_from_floats(const float source[16], double matrix[16])
{
    for (int i = 0; i < 16; i++) {
        matrix[i] = source[i];
    }
}

void matrix_to_floats(const double matrix[16], float target[16])
{
    for (int i = 0; i < 16; i++) {
        target[i] = (float)matrix[i];
    }
}

double vector_dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void vector_cross(const double a[3], const double b[3], double product[3])
{
    double result[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    memcpy(product, result, sizeof result);
}

double vector_normalize(double vector[3])
{
    double length = sqrt(vector_dot(vector, vector));
    for (int i = 0; i < 3 && length > 0; i++) {
        vector[i] /= length;
    }
    return length;
}
