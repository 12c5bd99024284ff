/*
 * How a draw's fragments are tested and merged, as in OpenGL. Draws that have a pipeline take
 * effect in their order in the pass. A zeroed one draws as an opaque draw does, but stores its
 * alpha.
 */
#ifndef TESSERA_PIPELINE_H
#define TESSERA_PIPELINE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The fragment's value is on the left. From NEVER on, they count in bits: less, equal, greater. */
typedef enum tsr_compare {
    TSR_COMPARE_DEFAULT,
    TSR_COMPARE_NEVER,
    TSR_COMPARE_LESS,
    TSR_COMPARE_EQUAL,
    TSR_COMPARE_LESS_EQUAL,
    TSR_COMPARE_GREATER,
    TSR_COMPARE_NOT_EQUAL,
    TSR_COMPARE_GREATER_EQUAL,
    TSR_COMPARE_ALWAYS,
} tsr_compare;

typedef enum tsr_stencil_action {
    TSR_STENCIL_KEEP,
    TSR_STENCIL_ZERO,
    TSR_STENCIL_REPLACE,
    TSR_STENCIL_INCREMENT, /* These two stop at 255 and at 0. */
    TSR_STENCIL_DECREMENT,
    TSR_STENCIL_INVERT,
    TSR_STENCIL_INCREMENT_WRAP,
    TSR_STENCIL_DECREMENT_WRAP,
} tsr_stencil_action;

typedef struct tsr_stencil {
    tsr_compare test; /* Of the reference with the stored value. Default: always. */
    uint8_t reference;
    uint8_t ignored_bits; /* By the test. */
    uint8_t kept_bits;    /* By the actions. */
    tsr_stencil_action on_fail, on_depth_fail, on_pass;
} tsr_stencil;

/* From ZERO to the last but one, each second factor is one minus the one before. */
typedef enum tsr_factor {
    TSR_FACTOR_DEFAULT,
    TSR_FACTOR_ZERO,
    TSR_FACTOR_ONE,
    TSR_FACTOR_SOURCE_COLOR,
    TSR_FACTOR_ONE_MINUS_SOURCE_COLOR,
    TSR_FACTOR_SOURCE_ALPHA,
    TSR_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    TSR_FACTOR_TARGET_ALPHA,
    TSR_FACTOR_ONE_MINUS_TARGET_ALPHA,
    TSR_FACTOR_TARGET_COLOR,
    TSR_FACTOR_ONE_MINUS_TARGET_COLOR,
    TSR_FACTOR_CONSTANT_COLOR,
    TSR_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    TSR_FACTOR_CONSTANT_ALPHA,
    TSR_FACTOR_ONE_MINUS_CONSTANT_ALPHA,
    TSR_FACTOR_SOURCE_ALPHA_SATURATE, /* The lesser of it and 1 - the target's. For alpha, 1. */
} tsr_factor;

typedef enum tsr_equation {
    TSR_EQUATION_ADD,
    TSR_EQUATION_SUBTRACT, /* The target's term from the source's. */
    TSR_EQUATION_REVERSE_SUBTRACT,
    TSR_EQUATION_MIN, /* These two use no factors. */
    TSR_EQUATION_MAX,
} tsr_equation;

/* Each term is rounded to 8 bits, and the result is clamped. */
typedef struct tsr_blend {
    tsr_factor source, target;             /* Default: one and zero. */
    tsr_factor source_alpha, target_alpha; /* Default: the two above. */
    tsr_equation equation;
    uint32_t constant; /* 0xAARRGGBB. */
} tsr_blend;

/*
 * From CLEAR on, they count in bits. Those say if the result is set where both are set, where only
 * the source is, where only the target is, and where neither is.
 */
typedef enum tsr_logic {
    TSR_LOGIC_NONE,
    TSR_LOGIC_CLEAR,
    TSR_LOGIC_AND,
    TSR_LOGIC_AND_REVERSE,
    TSR_LOGIC_COPY,
    TSR_LOGIC_AND_INVERTED,
    TSR_LOGIC_NOOP,
    TSR_LOGIC_XOR,
    TSR_LOGIC_OR,
    TSR_LOGIC_NOR,
    TSR_LOGIC_EQUIVALENT,
    TSR_LOGIC_INVERT,
    TSR_LOGIC_OR_REVERSE,
    TSR_LOGIC_COPY_INVERTED,
    TSR_LOGIC_OR_INVERTED,
    TSR_LOGIC_NAND,
    TSR_LOGIC_SET,
} tsr_logic;

/* Which way a front face's corners go round on the screen. */
typedef enum tsr_winding {
    TSR_WINDING_DEFAULT, /* Anticlockwise, but clockwise if the instance is mirrored. */
    TSR_WINDING_ANTICLOCKWISE,
    TSR_WINDING_CLOCKWISE,
} tsr_winding;

#define TSR_MAX_CLIP_PLANES 6

typedef struct tsr_pipeline {
    /* ---- Primitives ---- */

    tsr_winding front;
    bool culls_front; /* In place of the back, unless the material is double-sided. */
    bool flat;        /* Colours and normals are those of each primitive's first vertex. */

    /* A line's thickness is measured along the nearer axis, and not at right angles to it. */
    bool upright_lines;

    /* In world space. What has a x + b y + c z + d < 0 is cut away. */
    const float (*clip_planes)[4];
    uint32_t clip_plane_count;

    const float *depth_range; /* The depths of the near and the far plane. NULL: 0 and 1. */

    /* Added to a triangle's depth: its steeper slope for a pixel, and about the least step. */
    float offset_slopes, offset_steps;

    /* ---- Fragments, in this order ---- */

    tsr_compare alpha_test; /* With a masked material's cutoff. Default: greater or equal. */
    tsr_stencil stencil;
    tsr_compare depth_test; /* Default: less. */
    bool keeps_depth;       /* It writes none. */
    tsr_blend blend;
    tsr_logic logic;    /* In place of blending. */
    uint32_t kept_bits; /* Of the target's 0xAARRGGBB. */
} tsr_pipeline;

#ifdef __cplusplus
}
#endif

#endif
