/*
 * Elementary functions, vectors and matrices. A C library's sine differs from one machine to the
 * next, so these use only +, -, x, / and square roots, whose every bit IEEE 754 fixes.
 */
#include <tessera/math.h>

#include "base.h"

#define TWO_PI 6.283185307179586476925
#define LN_2 0.693147180559945309417

float tsr_sqrt(float x)
{
    /* The builtin would call the C library to set errno. */
    __asm__("sqrtss %0, %0" : "+x"(x));
    return x;
}

float tsr_floor(float x)
{
    if (!(__builtin_fabsf(x) < 0x1p23f))
        return x;
    float whole = (float)(int32_t)x;
    return whole > x ? whole - 1.0f : whole;
}

/* Adding 1.5 x 2^52 pushes the fraction out of a double. */
static double nearest_whole(double x)
{
    return (x + 0x1.8p52) - 0x1.8p52;
}

static float sine_of_turns(double turns)
{
    turns -= nearest_whole(turns);
    if (turns > 0.25)
        turns = 0.5 - turns;
    else if (turns < -0.25)
        turns = -0.5 - turns;

    double x = turns * TWO_PI;
    double s = x * x;
    double tail = 1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800));
    return (float)(x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * tail)))));
}

float tsr_sin(float radians)
{
    return sine_of_turns(radians * (1 / TWO_PI));
}

float tsr_cos(float radians)
{
    return sine_of_turns(radians * (1 / TWO_PI) + 0.25);
}

float tsr_exp2(float x)
{
    if (!(x > -150.0f))
        return 0.0f;
    double whole = nearest_whole(MIN(x, 129.0f));
    double t = (MIN(x, 129.0f) - whole) * LN_2;
    double tail = 1.0 / 120 + t * (1.0 / 720 + t * (1.0 / 5040 + t * (1.0 / 40320)));
    double series = 1 + t * (1 + t * (0.5 + t * (1.0 / 6 + t * (1.0 / 24 + t * tail))));

    uint64_t bits = (uint64_t)((int64_t)whole + 1023) << 52;
    double power;
    copy_bytes(&power, &bits, sizeof power);
    return (float)(series * power);
}

float tsr_log2(float x)
{
    double mantissa = x;
    uint64_t bits;
    copy_bytes(&bits, &mantissa, sizeof bits);

    /* Centre the mantissa on 1, where the series for ln((1 + t) / (1 - t)) is quickest. */
    int64_t exponent = (int64_t)(bits - 0x3fe6a09e667f3bcdULL) >> 52;
    bits -= (uint64_t)exponent << 52;
    copy_bytes(&mantissa, &bits, sizeof bits);

    double t = (mantissa - 1) / (mantissa + 1);
    double s = t * t;
    double series = t * (1 + s * (1.0 / 3 + s * (1.0 / 5 + s * (1.0 / 7 + s * (1.0 / 9)))));
    return (float)((double)exponent + series * (2 / LN_2));
}

float tsr_vec3_length(tsr_vec3 a)
{
    return tsr_sqrt(tsr_vec3_dot(a, a));
}

tsr_vec3 tsr_vec3_normalize(tsr_vec3 a)
{
    float length = tsr_vec3_length(a);
    return length > 0 ? (tsr_vec3){a.x / length, a.y / length, a.z / length} : a;
}

static tsr_mat4 from_columns(tsr_vec3 x, tsr_vec3 y, tsr_vec3 z, tsr_vec3 offset)
{
    return (tsr_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, offset.x, offset.y, offset.z, 1}};
}

tsr_mat4 tsr_mat4_identity(void)
{
    return tsr_mat4_scaling((tsr_vec3){1, 1, 1});
}

tsr_mat4 tsr_mat4_translation(tsr_vec3 offset)
{
    return from_columns((tsr_vec3){1, 0, 0}, (tsr_vec3){0, 1, 0}, (tsr_vec3){0, 0, 1}, offset);
}

tsr_mat4 tsr_mat4_scaling(tsr_vec3 factors)
{
    return (tsr_mat4){{[0] = factors.x, [5] = factors.y, [10] = factors.z, [15] = 1}};
}

tsr_mat4 tsr_mat4_rotation(tsr_vec3 axis, float radians)
{
    tsr_vec3 a = tsr_vec3_normalize(axis);
    float cosine = tsr_cos(radians);
    tsr_vec3 s = tsr_vec3_scale(a, tsr_sin(radians));
    tsr_vec3 k = tsr_vec3_scale(a, 1 - cosine);
    return from_columns(tsr_vec3_add(tsr_vec3_scale(k, a.x), (tsr_vec3){cosine, s.z, -s.y}),
                        tsr_vec3_add(tsr_vec3_scale(k, a.y), (tsr_vec3){-s.z, cosine, s.x}),
                        tsr_vec3_add(tsr_vec3_scale(k, a.z), (tsr_vec3){s.y, -s.x, cosine}),
                        (tsr_vec3){0, 0, 0});
}

tsr_mat4 tsr_mat4_multiply(tsr_mat4 second, tsr_mat4 first)
{
    tsr_mat4 product;
    for (size_t column = 0; column < 4; column++) {
        const float *f = &first.m[4 * column];
        for (size_t row = 0; row < 4; row++) {
            const float *s = &second.m[row];
            product.m[4 * column + row] = s[0] * f[0] + s[4] * f[1] + s[8] * f[2] + s[12] * f[3];
        }
    }
    return product;
}

/* Gauss-Jordan, in doubles: a camera's matrix with a close near plane is nearly singular. */
tsr_mat4 tsr_mat4_inverse(tsr_mat4 transform)
{
    double rows[4][8] = {{0}};
    for (size_t i = 0; i < 16; i++)
        rows[i % 4][i / 4] = transform.m[i];
    for (size_t i = 0; i < 4; i++)
        rows[i][4 + i] = 1;

    for (size_t column = 0; column < 4; column++) {
        size_t best = column;
        for (size_t row = column + 1; row < 4; row++)
            best =
                __builtin_fabs(rows[row][column]) > __builtin_fabs(rows[best][column]) ? row : best;
        const double pivot = rows[best][column];
        if (!(__builtin_fabs(pivot) > 0))
            return (tsr_mat4){{0}};
        for (size_t i = 0; i < 8; i++) {
            const double scaled = rows[best][i] / pivot;
            rows[best][i] = rows[column][i];
            rows[column][i] = scaled;
        }
        for (size_t row = 0; row < 4; row++) {
            const double factor = row == column ? 0 : rows[row][column];
            for (size_t i = 0; i < 8; i++)
                rows[row][i] -= factor * rows[column][i];
        }
    }
    tsr_mat4 inverse;
    for (size_t i = 0; i < 16; i++)
        inverse.m[i] = (float)rows[i % 4][4 + i / 4];
    return inverse;
}

tsr_vec3 tsr_mat4_point(tsr_mat4 transform, tsr_vec3 point)
{
    float out[4];
    for (size_t row = 0; row < 4; row++) {
        const float *m = &transform.m[row];
        out[row] = m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
    }
    return (tsr_vec3){out[0] / out[3], out[1] / out[3], out[2] / out[3]};
}

tsr_mat4 tsr_mat4_look_at(tsr_vec3 eye, tsr_vec3 target, tsr_vec3 up)
{
    tsr_vec3 back = tsr_vec3_normalize(tsr_vec3_sub(eye, target));
    tsr_vec3 right = tsr_vec3_normalize(tsr_vec3_cross(up, back));
    if (tsr_vec3_dot(right, right) == 0) {
        /* Looking along `up`: any level direction will do, and +X keeps a plan view upright. */
        tsr_vec3 level = back.y != 0 || back.z != 0 ? (tsr_vec3){1, 0, 0} : (tsr_vec3){0, 0, 1};
        right = tsr_vec3_normalize(tsr_vec3_cross(tsr_vec3_cross(back, level), back));
    }
    tsr_vec3 top = tsr_vec3_cross(back, right);
    return from_columns(
        (tsr_vec3){right.x, top.x, back.x}, (tsr_vec3){right.y, top.y, back.y},
        (tsr_vec3){right.z, top.z, back.z},
        (tsr_vec3){-tsr_vec3_dot(right, eye), -tsr_vec3_dot(top, eye), -tsr_vec3_dot(back, eye)});
}

tsr_mat4 tsr_mat4_perspective(float fov_y_radians, float aspect, float z_near, float z_far)
{
    float focal = tsr_cos(fov_y_radians / 2) / tsr_sin(fov_y_radians / 2);
    return (tsr_mat4){{
        [0] = focal / aspect,
        [5] = focal,
        [10] = (z_far + z_near) / (z_near - z_far),
        [11] = -1,
        [14] = 2 * z_near * (z_far / (z_near - z_far)),
    }};
}

tsr_mat4 tsr_mat4_orthographic(float left, float right, float bottom, float top, float z_near,
                               float z_far)
{
    return (tsr_mat4){{
        [0] = 2 / (right - left),
        [5] = 2 / (top - bottom),
        [10] = 2 / (z_near - z_far),
        [12] = (right + left) / (left - right),
        [13] = (top + bottom) / (bottom - top),
        [14] = (z_far + z_near) / (z_near - z_far),
        [15] = 1,
    }};
}
