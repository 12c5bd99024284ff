#include "matrix.h"

#include <math.h>

matrix matrix_identity(void)
{
    return (matrix){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

matrix matrix_translation(const double offset[3])
{
    matrix result = matrix_identity();
    for (int axis = 0; axis < 3; axis++)
        result.m[12 + axis] = offset[axis];
    return result;
}

matrix matrix_z_up(void)
{
    return (matrix){{[0] = 1, [6] = -1, [9] = 1, [15] = 1}};
}

matrix matrix_compose(const double translation[3], const double rotation[4], const double scale[3])
{
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double norm = x * x + y * y + z * z + w * w; /* Quantized quaternions are not quite unit. */
    double s = norm > 0 ? 2 / norm : 0;
    const double columns[3][3] = {
        {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
    };
    matrix result = matrix_translation(translation);
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++)
            result.m[4 * column + row] = columns[column][row] * scale[column];
    }
    return result;
}

bool matrix_mirrors(const matrix *transform)
{
    const double *m = transform->m;
    double third[3];
    matrix_normal(transform, (const float[]){0, 0, 1}, third);
    return third[0] * m[8] + third[1] * m[9] + third[2] * m[10] < 0;
}

void matrix_decompose(const matrix *transform, double values[10])
{
    const double *m = transform->m;
    double *rotation = values + 3, *scale = values + 7, r[3][3];
    bool mirrored = matrix_mirrors(transform);
    for (int column = 0; column < 3; column++) {
        const double *axis = m + 4 * column;
        values[column] = m[12 + column];
        scale[column] = hypot(axis[0], hypot(axis[1], axis[2])) * (mirrored ? -1 : 1);
        for (int row = 0; row < 3; row++)
            r[row][column] = scale[column] ? axis[row] / scale[column] : row == column;
    }

    /* Each row is the quaternion times four of one of its components. The largest is the surest. */
    const double xy = r[0][1] + r[1][0], yz = r[1][2] + r[2][1], zx = r[2][0] + r[0][2];
    const double wx = r[2][1] - r[1][2], wy = r[0][2] - r[2][0], wz = r[1][0] - r[0][1];
    const double rows[4][4] = {{1 + r[0][0] - r[1][1] - r[2][2], xy, zx, wx},
                               {xy, 1 - r[0][0] + r[1][1] - r[2][2], yz, wy},
                               {zx, yz, 1 - r[0][0] - r[1][1] + r[2][2], wz},
                               {wx, wy, wz, 1 + r[0][0] + r[1][1] + r[2][2]}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    for (int i = 0; i < 4; i++)
        rotation[i] = rows[best][i] / (2 * sqrt(rows[best][best]));
}

matrix matrix_multiply(matrix second, matrix first)
{
    matrix result = {{0}};
    for (int i = 0; i < 16; i++) {
        for (int k = 0; k < 4; k++)
            result.m[i] += second.m[4 * k + i % 4] * first.m[i / 4 * 4 + k];
    }
    return result;
}

void matrix_point(const matrix *transform, const float point[3], double out[3])
{
    for (int row = 0; row < 3; row++) {
        const double *m = transform->m + row;
        out[row] = m[0] * point[0] + m[4] * point[1] + m[8] * point[2] + m[12];
    }
}

/* The cofactors are the inverse transpose, but for a factor. */
void matrix_normal(const matrix *transform, const float normal[3], double out[3])
{
    for (int row = 0; row < 3; row++) {
        int next = (row + 1) % 3, last = (row + 2) % 3;
        out[row] = 0;
        for (int column = 0; column < 3; column++) {
            const double *a = transform->m + 4 * ((column + 1) % 3);
            const double *b = transform->m + 4 * ((column + 2) % 3);
            out[row] += (a[next] * b[last] - a[last] * b[next]) * normal[column];
        }
    }
}
