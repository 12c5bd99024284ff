/* Affine transforms in doubles, so that a model far from the origin keeps its detail. */
#ifndef BAKER_MATRIX_H
#define BAKER_MATRIX_H

#include <stdbool.h>

/* Column-major, as tsr_mat4 is. */
typedef struct matrix {
    double m[16];
} matrix;

matrix matrix_identity(void);
matrix matrix_translation(const double offset[3]);

/* Stands a Z-up model upright: +Z becomes +Y, and -Y, its front, becomes +Z. */
matrix matrix_z_up(void);

/* Scales, then rotates by the quaternion x, y, z, w, then translates. */
matrix matrix_compose(const double translation[3], const double rotation[4], const double scale[3]);

/* The reverse, into a translation, a quaternion and a scale. Any shear is lost. */
void matrix_decompose(const matrix *transform, double values[10]);

/* Whether it turns a surface inside out. */
bool matrix_mirrors(const matrix *transform);

matrix matrix_multiply(matrix second, matrix first);
void matrix_point(const matrix *transform, const float point[3], double out[3]);

/* The direction that a surface's normal takes. It is not of unit length. */
void matrix_normal(const matrix *transform, const float normal[3], double out[3]);

#endif
