// Column-major 4x4 matrices and vectors in doubles, for the steps where floats would jitter.
#ifndef BASE_MATRIX_H
#define BASE_MATRIX_H

#include <stdbool.h>

// `product` may be either factor.
void matrix_multiply(const double a[16], const double b[16], double product[16]);
void matrix_apply(const double matrix[16], const double vector[4], double result[4]);
// False if it has no inverse.
bool matrix_invert(const double matrix[16], double inverse[16]);
void matrix_from_floats(const float source[16], double matrix[16]);
void matrix_to_floats(const double matrix[16], float target[16]);

double vector_dot(const double a[3], const double b[3]);
void vector_cross(const double a[3], const double b[3], double product[3]);
// Returns the length that it had. A vector of length 0 stays.
double vector_normalize(double vector[3]);

#endif
