/* Vectors, matrices and elementary functions that give the same bits on every machine. */
#ifndef TESSERA_MATH_H
#define TESSERA_MATH_H

#ifdef __cplusplus
extern "C" {
#endif

#define TSR_PI 3.14159265358979323846f

typedef struct tsr_vec3 {
    float x, y, z;
} tsr_vec3;

/* Column-major, as in OpenGL and glTF: m[4 * column + row]. Points are columns on the right. */
typedef struct tsr_mat4 {
    float m[16];
} tsr_mat4;

/* An axis-aligned box. One that is all zero means "unknown", and is never culled. */
typedef struct tsr_bounds {
    tsr_vec3 min, max;
} tsr_bounds;

float tsr_sqrt(float x);
float tsr_floor(float x);
float tsr_sin(float radians);
float tsr_cos(float radians);
float tsr_exp2(float x);
float tsr_log2(float x); /* x > 0 */

static inline float tsr_radians(float degrees)
{
    return degrees * (TSR_PI / 180.0f);
}

static inline tsr_vec3 tsr_vec3_add(tsr_vec3 a, tsr_vec3 b)
{
    return (tsr_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tsr_vec3 tsr_vec3_sub(tsr_vec3 a, tsr_vec3 b)
{
    return (tsr_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline tsr_vec3 tsr_vec3_scale(tsr_vec3 a, float factor)
{
    return (tsr_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float tsr_vec3_dot(tsr_vec3 a, tsr_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tsr_vec3 tsr_vec3_cross(tsr_vec3 a, tsr_vec3 b)
{
    return (tsr_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

float tsr_vec3_length(tsr_vec3 a);
tsr_vec3 tsr_vec3_normalize(tsr_vec3 a); /* The zero vector stays zero. */

tsr_mat4 tsr_mat4_identity(void);
tsr_mat4 tsr_mat4_translation(tsr_vec3 offset);
tsr_mat4 tsr_mat4_scaling(tsr_vec3 factors);
tsr_mat4 tsr_mat4_rotation(tsr_vec3 axis, float radians); /* Anticlockwise about the axis. */
tsr_mat4 tsr_mat4_multiply(tsr_mat4 second, tsr_mat4 first);
tsr_vec3 tsr_mat4_point(tsr_mat4 transform, tsr_vec3 point); /* Divides by w. */

/* The inverse, or all zero if there is none. */
tsr_mat4 tsr_mat4_inverse(tsr_mat4 transform);

/* The least box that holds two others, and the one that holds a box after an affine transform. */
tsr_bounds tsr_bounds_join(tsr_bounds a, tsr_bounds b);
tsr_bounds tsr_bounds_transform(tsr_mat4 transform, tsr_bounds box);

/* Cameras follow OpenGL: right-handed, looking down -Z, with clip-space z from -w to w. */
tsr_mat4 tsr_mat4_look_at(tsr_vec3 eye, tsr_vec3 target, tsr_vec3 up);
tsr_mat4 tsr_mat4_perspective(float fov_y_radians, float aspect, float z_near, float z_far);
tsr_mat4 tsr_mat4_orthographic(float left, float right, float bottom, float top, float z_near,
                               float z_far);

#ifdef __cplusplus
}
#endif

#endif
