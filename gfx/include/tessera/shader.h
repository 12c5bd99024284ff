/*
 * Shaders: C functions over vectors of vertices or pixels. Declare them TSR_INLINE, name them in
 * TSR_SHADER, and compile the file once for each width, as simd.h says.
 *
 * A shader must be pure, and a lane must not depend on its neighbours. It may run many times for a
 * vertex, and on lanes that hold no real vertex or pixel, so it must clamp any index that it makes.
 */
#ifndef TESSERA_SHADER_H
#define TESSERA_SHADER_H

#include "program.h"
#include "sample.h"
#include "table.h"

/* ---- Vertices ---- */

typedef struct tsr_vertices {
    const tsr_draw_state *draw;
    const tsr_instance *instance;
    uint32_t variant; /* As given to TSR_SHADER. */

    /* The renderer's. */
    bool consecutive;
    uint32_t first;
    tsr_vi indices;
} tsr_vertices;

/* One component of an attribute that has `components`. An absent attribute reads as zero. */
TSR_INLINE tsr_vf tsr_read_attribute(const tsr_vertices *in, const tsr_attribute *attribute,
                                     uint32_t components, uint32_t component)
{
    if (!attribute->data)
        return tsr_vf_splat(0);
    const uint32_t *words = attribute->data;
    words +=
        (size_t)component * (attribute->component_stride ? attribute->component_stride / 4 : 1);
    if (in->consecutive)
        return tsr_bits_as_vf(tsr_vi_load(words + in->first));
    int32_t stride = (int32_t)(attribute->stride ? attribute->stride / 4 : components);
    return tsr_bits_as_vf(tsr_gather(words, in->indices * stride));
}

TSR_INLINE tsr_vf3 tsr_read_vf3(const tsr_vertices *in, const tsr_attribute *attribute)
{
    return (tsr_vf3){tsr_read_attribute(in, attribute, 3, 0),
                     tsr_read_attribute(in, attribute, 3, 1),
                     tsr_read_attribute(in, attribute, 3, 2)};
}

TSR_INLINE tsr_vf3 tsr_read_position(const tsr_vertices *in)
{
    return tsr_read_vf3(in, &in->draw->mesh->positions);
}

/* In world space, and not of unit length. */
TSR_INLINE tsr_vf3 tsr_read_world_normal(const tsr_vertices *in)
{
    return tsr_transform_direction(&in->instance->normal_to_world,
                                   tsr_read_vf3(in, &in->draw->mesh->normals));
}

/* White, if the mesh has no colours. */
TSR_INLINE tsr_vcolor tsr_read_color(const tsr_vertices *in)
{
    const tsr_attribute *colors = &in->draw->mesh->colors;
    return tsr_unpack_color(colors->data ? tsr_bits_of(tsr_read_attribute(in, colors, 1, 0))
                                         : tsr_vi_splat(-1));
}

TSR_INLINE void tsr_write_vf3(tsr_vf *varyings, tsr_vf3 value)
{
    varyings[0] = value.x;
    varyings[1] = value.y;
    varyings[2] = value.z;
}

/* ---- Pixels ---- */

/* The renderer's room for one lookup, as it goes from coordinates to addresses to a colour. */
typedef struct tsr_texel_slot {
    tsr_vi x, y;
    union {
        tsr_vi level, top;
    };
    union {
        tsr_vi bottom, color;
    };
} tsr_texel_slot;

typedef struct tsr_pixels {
    const tsr_draw_state *draw;
    uint32_t variant;

    /* The renderer's. */
    const tsr_texel_slot *slots;
    size_t slots_per_lookup;
    int32_t cell_x, cell_y;
    tsr_vf x, y; /* Within the cell. */
    const float *planes;
    bool mixed;              /* The lanes are of different triangles... */
    const uint32_t *offsets; /* ...whose planes begin here. */
} tsr_pixels;

/*
 * The compiler merges the loads of one row, and drops those that nothing uses. A loop or a variable
 * index in here would keep the arrays in memory, and make a shader several times slower to compile.
 */
TSR_INLINE tsr_vf tsr_plane_term(const tsr_pixels *in, uint32_t index)
{
    if (!in->mixed)
        return tsr_vf_splat(in->planes[index]);
    tsr_vf columns[4];
    tsr_load_rows(in->planes + (index & ~3U), in->offsets, columns);
    return index & 2 ? (index & 1 ? columns[3] : columns[2])
                     : (index & 1 ? columns[1] : columns[0]);
}

TSR_INLINE tsr_vf tsr_plane_value(const tsr_pixels *in, uint32_t plane)
{
    return tsr_plane_term(in, 3 * plane) * in->x + tsr_plane_term(in, 3 * plane + 2) +
           tsr_plane_term(in, 3 * plane + 1) * in->y;
}

/* The pixel's centre in the target. */
TSR_INLINE tsr_vf tsr_pixel_x(const tsr_pixels *in)
{
    return in->x + ((float)in->cell_x + 0.5f);
}

TSR_INLINE tsr_vf tsr_pixel_y(const tsr_pixels *in)
{
    return in->y + ((float)in->cell_y + 0.5f);
}

TSR_INLINE tsr_vm tsr_is_back_face(const tsr_pixels *in)
{
    return tsr_vf_less(tsr_plane_value(in, 0), tsr_vf_splat(0));
}

/* Varying number `index`, interpolated with perspective. */
TSR_INLINE tsr_vf tsr_varying(const tsr_pixels *in, uint32_t index)
{
    return tsr_plane_value(in, index + 1) * (1.0f / tsr_plane_value(in, 0));
}

/* Its change for one pixel rightward (axis 0) or downward (axis 1). */
TSR_INLINE tsr_vf tsr_varying_slope(const tsr_pixels *in, uint32_t index, uint32_t axis)
{
    tsr_vf own = tsr_plane_term(in, 3 * (index + 1) + axis);
    return (own - tsr_varying(in, index) * tsr_plane_term(in, axis)) *
           (1.0f / tsr_plane_value(in, 0));
}

TSR_INLINE tsr_vf3 tsr_varying_vf3(const tsr_pixels *in, uint32_t first)
{
    return (tsr_vf3){tsr_varying(in, first), tsr_varying(in, first + 1),
                     tsr_varying(in, first + 2)};
}

/* Three varyings as a normal: of arbitrary length, reversed on back faces, and with no division. */
TSR_INLINE tsr_vf3 tsr_varying_normal(const tsr_pixels *in, uint32_t first)
{
    return (tsr_vf3){tsr_plane_value(in, first + 1), tsr_plane_value(in, first + 2),
                     tsr_plane_value(in, first + 3)};
}

TSR_INLINE tsr_uv tsr_varying_uv(const tsr_pixels *in, uint32_t first)
{
    return (tsr_uv){tsr_varying(in, first),          tsr_varying(in, first + 1),
                    tsr_varying_slope(in, first, 0), tsr_varying_slope(in, first + 1, 0),
                    tsr_varying_slope(in, first, 1), tsr_varying_slope(in, first + 1, 1)};
}

/* The colour that `locate` asked for in lookups[index], as 0xAARRGGBB. White, if it did not ask. */
TSR_INLINE tsr_vi tsr_texel(const tsr_pixels *in, uint32_t index)
{
    return in->slots[index * in->slots_per_lookup].color;
}

TSR_INLINE tsr_vf3 tsr_carried(const tsr_pixels *in, uint32_t index)
{
    const tsr_texel_slot *slot = &in->slots[index * in->slots_per_lookup];
    return (tsr_vf3){tsr_bits_as_vf(slot->x), tsr_bits_as_vf(slot->y), tsr_bits_as_vf(slot->level)};
}

/* ---- Putting one together ---- */

typedef struct tsr_shader_source {
    /* Returns the clip-space position, and writes `varyings` values. */
    tsr_vf4 (*vertex)(const tsr_vertices *in, tsr_vf *varyings);
    uint32_t varyings; /* At most TSR_MAX_VARYINGS. */

    /* The position is model_to_clip x the mesh's, so the mesh's own bounds may be used to cull. */
    bool rigid;

    /* Returns 0xAARRGGBB. It runs once for each visible pixel, and cannot discard. */
    tsr_vi (*pixel)(const tsr_pixels *in);

    /* For masked materials: which pixels to keep. NULL: those whose alpha reaches the cutoff. */
    tsr_vm (*coverage)(const tsr_pixels *in);

    /* Optional. Asks for texels. Which texture each lookup reads must not vary within a draw. */
    void (*locate)(const tsr_pixels *in, tsr_lookup *lookups);
    uint32_t lookups; /* At most TSR_MAX_LOOKUPS. */

    uint32_t variant; /* A constant for the functions, so that one source makes several shaders. */

    /*
     * No function reads tsr_pixel_x or tsr_pixel_y. Then a flat triangle, whose corners have the
     * same varyings, has one colour, and may be shaded just once in a tile, visible or not.
     */
    bool positionless;
} tsr_shader_source;

#include "shader_loops.h"

/* Defines `const tsr_shader name`. The other arguments initialise a tsr_shader_source. */
#define TSR_SHADER(name, ...)                                                                      \
    static const tsr_shader_source name##_source = {__VA_ARGS__};                                  \
    static void name##_run_position(tsr_vertex_batch *batch)                                       \
    {                                                                                              \
        tsr_run_vertices(&name##_source, batch, 0);                                                \
    }                                                                                              \
    static void name##_run_vertex(tsr_vertex_batch *batch)                                         \
    {                                                                                              \
        tsr_run_vertices(&name##_source, batch, name##_source.varyings);                           \
    }                                                                                              \
    static void name##_run_coverage(const tsr_pixel_batch *batch)                                  \
    {                                                                                              \
        tsr_run_pixels(&name##_source, batch, true);                                               \
    }                                                                                              \
    static void name##_run_pixel(const tsr_pixel_batch *batch)                                     \
    {                                                                                              \
        tsr_run_pixels(&name##_source, batch, false);                                              \
    }                                                                                              \
    static tsr_shader_traits name##_traits(void)                                                   \
    {                                                                                              \
        return (tsr_shader_traits){name##_source.varyings, name##_source.lookups,                  \
                                   name##_source.rigid, name##_source.positionless};               \
    }                                                                                              \
    const tsr_program TSR_PER_SIMD(name) = {name##_run_position, name##_run_vertex,                \
                                            name##_run_coverage, name##_run_pixel, name##_traits}; \
    TSR_COLLECT_PROGRAMS(name)

/* The scalar compilation also holds the table of all four. */
#if TSR_LANES == 1
#define TSR_COLLECT_PROGRAMS(name)                                    \
    extern const tsr_program name##_sse2, name##_avx2, name##_avx512; \
    const tsr_shader name = {{&name##_scalar, &name##_sse2, &name##_avx2, &name##_avx512}}
#else
#define TSR_COLLECT_PROGRAMS(name) extern const tsr_shader name
#endif

#endif
