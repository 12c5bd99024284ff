/* OpenGL's declarations, and small tools for the library's own files. */
#ifndef GL_BASE_BASE_H
#define GL_BASE_BASE_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <tessera/gl.h>

#define copy_bytes __builtin_memcpy
#define zero_bytes(destination, size) __builtin_memset(destination, 0, size)
#define same_bytes(a, b, size) (__builtin_memcmp(a, b, size) == 0)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT(array) (sizeof(array) / sizeof(array)[0])

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared here. */
#define FOR_EACH_BIT(index, mask)                                                    \
    for (uint32_t left_ = (mask), index; left_ && (index = __builtin_ctz(left_), 1); \
         left_ &= left_ - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline int place_in(GLenum name, const GLenum *names, int count)
{
    while (count-- > 0 && names[count] != name)
        continue;
    return count;
}

/* Which of the other arguments the first is, from 0, or -1. */
#define PLACE_AMONG(name, ...) \
    place_in(name, (const GLenum[]){__VA_ARGS__}, COUNT(((const GLenum[]){__VA_ARGS__})))
#define IS_AMONG(name, ...) (PLACE_AMONG(name, __VA_ARGS__) >= 0)

/* A point, a plane or a colour. The operators work on all four components. */
typedef float float4 __attribute__((vector_size(16), aligned(4)));

/* NaN becomes `low`. */
static inline float clamp(float value, float low, float high)
{
    return value > low ? MIN(value, high) : low;
}

static inline float4 clamp_color(float4 color)
{
    return (float4){clamp(color[0], 0, 1), clamp(color[1], 0, 1), clamp(color[2], 0, 1),
                    clamp(color[3], 0, 1)};
}

static inline float4 load4(const float *values)
{
    return (float4){values[0], values[1], values[2], values[3]};
}

static inline bool same4(float4 a, float4 b)
{
    return same_bytes(&a, &b, sizeof a);
}

static inline float dot4(float4 a, float4 b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static inline tsr_vec3 xyz(float4 a)
{
    return (tsr_vec3){a[0], a[1], a[2]};
}

static inline float4 transform_point(const tsr_mat4 *matrix, float4 point)
{
    const float *m = matrix->m;
    return load4(m) * point[0] + load4(m + 4) * point[1] + load4(m + 8) * point[2] +
           load4(m + 12) * point[3];
}

/* The plane that holds the transformed points of `plane`. */
static inline float4 transform_plane(const tsr_mat4 *matrix, float4 plane)
{
    const tsr_mat4 inverse = tsr_mat4_inverse(*matrix);
    const float *m = inverse.m;
    return (float4){dot4(plane, load4(m)), dot4(plane, load4(m + 4)), dot4(plane, load4(m + 8)),
                    dot4(plane, load4(m + 12))};
}

/* The nearest that there is. NaN becomes the lowest. */
static inline int32_t round_to_int(double value)
{
    if (!(value > INT32_MIN && value < INT32_MAX))
        return value > 0 ? INT32_MAX : INT32_MIN;
    return (int32_t)(value < 0 ? value - 0.5 : value + 0.5);
}

static inline uint32_t to_byte(float share)
{
    return (uint32_t)(clamp(share, 0, 1) * 255 + 0.5f);
}

/* Between red, green, blue, alpha and 0xAARRGGBB. */
static inline uint32_t pack_color(float4 color)
{
    return to_byte(color[3]) << 24 | to_byte(color[0]) << 16 | to_byte(color[1]) << 8 |
           to_byte(color[2]);
}

static inline float4 unpack_color(uint32_t word)
{
    return (float4){word >> 16 & 0xff, word >> 8 & 0xff, word & 0xff, word >> 24} / 255;
}

static inline uint32_t bits_of(float value)
{
    uint32_t bits;
    copy_bytes(&bits, &value, sizeof bits);
    return bits;
}

static inline float bits_as_float(uint32_t bits)
{
    float value;
    copy_bytes(&value, &bits, sizeof value);
    return value;
}

#endif
