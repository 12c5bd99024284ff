/*
 * The renderer. A frame is a list of passes and a pass is a list of draws, all in the caller's
 * memory and all unchanged until tsr_render returns.
 *
 * A field that is left out of a descriptor gets its default. Where zero is itself a value that a
 * program might compute, such as an empty rectangle or no instances, the field is a pointer to the
 * value, and only NULL asks for the default.
 */
#ifndef TESSERA_RENDER_H
#define TESSERA_RENDER_H

#include "material.h"
#include "pipeline.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What to draw ---- */

typedef enum tsr_primitive {
    TSR_PRIMITIVE_TRIANGLES,
    TSR_PRIMITIVE_LINES,     /* Each pair of a plain mesh's indices. */
    TSR_PRIMITIVE_WIREFRAME, /* The edges of each triangle. */
    TSR_PRIMITIVE_POINTS,    /* Each of a plain mesh's indices, as a square. */
} tsr_primitive;

typedef struct tsr_draw {
    const tsr_mesh *mesh;
    const tsr_material *material; /* NULL: white, opaque and one-sided. */
    const tsr_mat4 *transforms;   /* Model to world, one for each instance. NULL: identity. */
    const uint32_t *instances;    /* How many. NULL: one. */
    tsr_primitive primitive;
    const float *line_thickness; /* Or a point's size, in pixels. NULL: one. */

    /* For a shader that moves vertices: a box in model space that holds them. NULL: no culling. */
    const tsr_bounds *moved_bounds;

    /* An occlusion query: receives the samples that this draw owns or blends into in its pass. */
    uint64_t *visible_samples;

    /* 0xAARRGGBB for each instance, which multiplies its vertices' colours. NULL: white. */
    const uint32_t *instance_colors;

    /* Each instance keeps its place, and is turned so that its +Z faces the camera and +Y is up. */
    bool billboard;

    /*
     * Its depth is as if it were nearer by this share of its distance, so that a decal wins over
     * the surface that it lies on. 0.001 suits most. It is part of each instance's model_to_clip.
     */
    float depth_bias;

    /*
     * With one, the material's alpha mode only says whether there is an alpha test. If any draw of
     * a pass has one, its queries count samples as they pass the tests, as OpenGL's do.
     */
    const tsr_pipeline *pipeline;
} tsr_draw;

typedef struct tsr_pass {
    /* At least one target, and of equal size if both. Depth testing works without a depth one. */
    tsr_surface color;
    tsr_depth_surface depth; /* With four samples, it keeps the nearest. */
    bool load_color;         /* Draw over what the target holds, and do not clear it. */
    bool load_depth;         /* A NaN there loads as 0. */
    uint32_t clear_color;

    /* Pixels outside either rectangle are not even cleared, so an empty one draws nothing. */
    const tsr_rect *viewport_rect; /* NULL: the whole target. */
    const tsr_rect *scissor_rect;  /* NULL: none. */
    uint32_t samples;              /* 1 or 4. 0: one. */

    tsr_mat4 view_projection; /* Required, if there are draws. */
    const tsr_draw *draws;
    uint32_t draw_count;
    bool double_sided; /* Cull no back faces, whatever the materials say: for shadow maps. */

    tsr_shading *shading; /* NULL: tsr_shading_lit. */

    /*
     * For every shader in the pass. A pass with no colour target and no uniforms takes those of the
     * next pass with a colour target, so that a vertex shader moves a shadow as it moves the
     * object.
     */
    const void *uniforms;

    /* The stencil test works without this target. With four samples, it keeps the first. */
    tsr_stencil_surface stencil;
    bool load_stencil;
    uint8_t clear_stencil;
} tsr_pass;

/* ---- How to draw it. None of this changes a pixel. ---- */

typedef enum tsr_simd {
    TSR_SIMD_AUTO,
    TSR_SIMD_SCALAR,
    TSR_SIMD_SSE2,
    TSR_SIMD_AVX2,
    TSR_SIMD_AVX512,
} tsr_simd;

typedef enum tsr_strategy {
    TSR_STRATEGY_TILES,     /* Bin once, then give each tile one owner. */
    TSR_STRATEGY_BANDS,     /* Each job owns a range of rows and walks all the draws. */
    TSR_STRATEGY_REFERENCE, /* The plain serial renderer that defines the picture. */
} tsr_strategy;

typedef enum tsr_binning {
    TSR_BINNING_EXACT, /* The tiles that a triangle touches. */
    TSR_BINNING_BOX,   /* Every tile of its bounding box. */
} tsr_binning;

typedef struct tsr_settings {
    tsr_simd simd;
    tsr_strategy strategy;
    tsr_binning binning;
    uint32_t tile_size; /* 16, 32 or 64. 0: 64. */
    uint32_t tasks;     /* At most the renderer's limit. 0: that limit. */
    size_t bin_bytes;   /* At most the renderer's limit. 0: that limit. */
} tsr_settings;

typedef void tsr_task(void *argument, uint32_t index);

/*
 * Calls task(argument, i) once for each i below `count`, on any CPUs and in any order, and returns
 * when all have returned and their writes are visible. Tasks never wait for each other.
 */
typedef void tsr_run_tasks(void *context, tsr_task *task, void *argument, uint32_t count);

/* ---- What happened ---- */

/* The kinds of work that a trace reports. */
typedef enum tsr_stage {
    TSR_STAGE_GEOMETRY, /* Transforming, culling and binning a range of meshlets. */
    TSR_STAGE_TILE,     /* Drawing one tile. */
    TSR_STAGE_CLEAR,    /* Clearing adjacent tiles that nothing touches. */
} tsr_stage;

typedef struct tsr_event {
    tsr_stage stage;
    uint32_t pass;
    tsr_rect area;      /* The pixels drawn or cleared. */
    uint32_t triangles; /* In the tile's bin. */
    bool overflowed;    /* The pool had no room, so the tile was drawn from the geometry. */
    uint64_t start, end;
} tsr_event;

#define TSR_NOWHERE UINT32_MAX

/*
 * Totals over a frame's passes. Times are in the clock's units, and zero without one. Rejections,
 * extra rounds and compactions can vary with the order in which tasks happen to fill the bins.
 */
typedef struct tsr_stats {
    uint64_t triangles;          /* Submitted, instances counted. A line or a point is two. */
    uint64_t triangles_culled;   /* Outside the view, facing away, or between samples. */
    uint64_t triangles_clipped;  /* Cut by the near plane or the guard band. */
    uint64_t bin_entries;        /* Pairs of a triangle and a tile. */
    uint64_t bin_bytes;          /* Of the pool, in the pass that used most. */
    uint64_t bin_overflows;      /* Tiles whose entries did not all fit. */
    uint64_t early_rejections;   /* Times that hierarchical depth dropped a triangle. */
    uint64_t fragments_shaded;   /* A flat triangle's count too, though they share one result. */
    uint64_t extra_blend_passes; /* Further rounds, where the k-buffer was too shallow. */
    uint64_t tile_compactions;   /* Times that a tile forgot hidden triangles to make room. */
    uint64_t target_bytes;       /* Four for each pixel read from or written to a target. */
    uint64_t immediate_bytes;    /* The same for an immediate-mode walk, estimated from areas. */
    uint64_t geometry_time;      /* Wall time of the parallel steps... */
    uint64_t tile_time;
    uint64_t serial_time;     /* ...and of everything between them. */
    uint64_t visibility_time; /* The parts of tile_time, summed over tasks. */
    uint64_t shading_time;
    uint64_t blend_time;
    uint64_t store_time;
    tsr_simd simd; /* The instruction set used. */

    /* The first pass at fault and its draw, from 0. TSR_NOWHERE if the status is not about one. */
    uint32_t error_pass, error_draw;
} tsr_stats;

/* ---- The renderer ---- */

typedef struct tsr_frame {
    const tsr_pass *passes; /* Drawn in order: each may sample what the earlier ones drew. */
    uint32_t pass_count;
    tsr_settings settings;

    /* All optional. The last two are called by tasks, so from several CPUs at once. */
    void *context;
    tsr_run_tasks *run_tasks;
    uint64_t (*clock)(void *context);
    void (*trace)(void *context, const tsr_event *event); /* After each piece of work. */
} tsr_frame;

#define TSR_MAX_BIN_BYTES ((size_t)64 << 30)

typedef struct tsr_limits {
    uint32_t width, height; /* Of the largest target. */
    uint32_t tasks;         /* That may run at once: one for each CPU. 0: one. */
    uint32_t draws;         /* In one pass. 0: 1,024. */
    size_t bin_bytes;       /* 0: 4 MiB. Running out costs time and changes no pixel. */
} tsr_limits;

typedef struct tsr_renderer tsr_renderer;

/* Bytes that a renderer needs, or 0 if the limits are out of range. */
size_t tsr_renderer_size(const tsr_limits *limits);

/* Builds a renderer inside `memory`, which needs no alignment. To destroy it, reuse the memory. */
tsr_status tsr_renderer_init(tsr_renderer **renderer, void *memory, size_t size,
                             const tsr_limits *limits);

/* Draws a frame, or on an error draws nothing and says where in `stats`, which may be NULL. */
tsr_status tsr_render(tsr_renderer *renderer, const tsr_frame *frame, tsr_stats *stats);

/* Whether the CPU has an instruction set and XCR0 shows that its registers are enabled. */
bool tsr_simd_supported(tsr_simd simd);
tsr_simd tsr_simd_best(void);

#ifdef __cplusplus
}
#endif

#endif
