/*
 * NOT PART OF THE API: what TSR_SHADER expands to. Each of a file's four compilations defines a
 * tsr_program for its own vector width, and the scalar one also defines the tsr_shader that lists
 * them.
 */
#ifndef TESSERA_INTERNAL_DEFINE_H
#define TESSERA_INTERNAL_DEFINE_H

#include "loops.h"

/* The linker would only say that three symbols are missing. */
#ifdef TSR_LANES_UNSET
#define TSR_EXPLAIN_WIDTHS \
    _Pragma("message \"a shader is compiled once for each vector width: let `tessera view` or \
`tessera compile` build this file, or see <tessera/simd.h>\"")
#else
#define TSR_EXPLAIN_WIDTHS
#endif

#define TSR_DEFINE_PROGRAM(name, ...)                                                            \
    TSR_EXPLAIN_WIDTHS                                                                           \
    static const tsr_shader_source name##_source = {__VA_ARGS__};                                \
    static void name##_run_position(tsr_vertex_batch *batch)                                     \
    {                                                                                            \
        tsr_run_vertices(&name##_source, batch, 0);                                              \
    }                                                                                            \
    static void name##_run_vertex(tsr_vertex_batch *batch)                                       \
    {                                                                                            \
        tsr_run_vertices(&name##_source, batch, tsr_outputs_of(&name##_source));                 \
    }                                                                                            \
    static void name##_run_coverage(const tsr_pixel_batch *batch)                                \
    {                                                                                            \
        tsr_run_pixels(&name##_source, batch, true);                                             \
    }                                                                                            \
    static void name##_run_pixel(const tsr_pixel_batch *batch)                                   \
    {                                                                                            \
        tsr_run_pixels(&name##_source, batch, false);                                            \
    }                                                                                            \
    static tsr_shader_traits name##_traits(void)                                                 \
    {                                                                                            \
        return tsr_traits_of(&name##_source);                                                    \
    }                                                                                            \
    TSR_EXPORTED const tsr_program TSR_PER_SIMD(name) = {TSR_SHADER_STAMP,  name##_run_position, \
                                                         name##_run_vertex, name##_run_coverage, \
                                                         name##_run_pixel,  name##_traits};      \
    TSR_COLLECT_PROGRAMS(name)

/* The scalar compilation also holds the table of all four. */
#if TSR_LANES == 1
#define TSR_COLLECT_PROGRAMS(name)                                    \
    extern const tsr_program name##_sse2, name##_avx2, name##_avx512; \
    const tsr_shader name = {TSR_SHADER_STAMP,                        \
                             {&name##_scalar, &name##_sse2, &name##_avx2, &name##_avx512}}
#else
#define TSR_COLLECT_PROGRAMS(name) extern const tsr_shader name
#endif

#endif
