/* A context. Each layer above keeps its own workings behind a pointer in here. */
#ifndef GL_STATE_CONTEXT_H
#define GL_STATE_CONTEXT_H

#include "objects.h"
#include "settings.h"

#define STACK_DEPTH 32 /* Of each matrix stack, and of both attribute stacks. */
#define NAME_STACK_DEPTH 64
#define PIXEL_MAPS 10 /* In the order of their names. */
#define PIXEL_MAP_SIZE 256
#define MOST_MAP_ORDER 30

enum {
    MODELVIEW,
    PROJECTION,
    TEXTURE_MATRIX,
    MATRIX_STACKS = TEXTURE_MATRIX + TEXTURE_UNITS
};

typedef struct tgl_matrix_stack {
    uint32_t top;
    tsr_mat4 matrices[STACK_DEPTH];
} tgl_matrix_stack;

typedef struct tgl_pixel_map {
    GLint size;
    float values[PIXEL_MAP_SIZE];
} tgl_pixel_map;

/* A curve is a surface whose second order is 1. */
typedef struct tgl_map {
    GLint orders[2];
    float domain[4];
    float4 *points; /* NULL: the attribute's first value. */
} tgl_map;

/* Where feedback or selection writes. `count` goes on past the end. */
typedef struct tgl_output {
    void *buffer;
    GLint size;
    uint64_t count;
} tgl_output;

typedef struct tgl_selection {
    tgl_output output;
    GLuint names[NAME_STACK_DEPTH];
    GLint name_count, hits;
    bool is_hit;
    float nearest, farthest;
} tgl_selection;

/* Some successive vertices of one glBegin. */
typedef struct tgl_run {
    GLenum mode;
    uint32_t first, count;
    bool resumes,
        pauses; /* The primitive was too long for one run, and began or ends in another. */
} tgl_run;

/* Vertices that are on their way into a mesh. */
typedef struct tgl_staging {
    uint32_t count;
    uint32_t limit;   /* 0 outside a run, so that glVertex needs only one test. */
    uint32_t varying; /* A bit for each attribute but the position that is being stored. */
    uint32_t run_count;
    struct tgl_staged *staged;
} tgl_staging;

struct tsr_gl_context {
    tsr_gl_setup setup;
    tsr_surface surface;
    GLenum error;

    bool takes_commands; /* It is a real context, and outside glBegin and glEnd. */
    bool is_recording;   /* Commands go into a display list. */
    tgl_staging immediate;

    tgl_settings state;
    tgl_client_settings client;
    GLint locked_arrays[2]; /* The first element, and how many. */
    tgl_matrix_stack stacks[MATRIX_STACKS];
    tgl_pixel_map pixel_maps[PIXEL_MAPS];
    tgl_map maps[2][MAPS];

    GLint saved_count, saved_client_count;
    struct tgl_saved *saved[STACK_DEPTH];
    struct tgl_saved_client *saved_client[STACK_DEPTH];

    tgl_table textures, lists, buffers, queries;
    tgl_texture default_textures[TARGETS];
    tgl_level *proxies[TARGETS][TEXTURE_LEVELS];
    tgl_query *query; /* The one that is counting. */

    GLenum render_mode, feedback_type;
    tgl_output feedback;
    tgl_selection selection;

    GLuint list_name; /* That is being made. */
    GLenum list_mode;
    uint32_t list_depth; /* Of calls. */

    float4 *accumulation; /* NULL until it is first used. */
    uint32_t stipple_count;

    struct tgl_batch *batch;
    const struct tgl_style *style; /* In the batch. NULL once the settings have changed. */
    struct tgl_piece *pieces;
    struct tgl_emitter *emitter;
    struct tgl_compiler *compiler;
};

/* The current context. Without one it is a blank that takes no commands. */
extern tsr_gl_context *gl __asm__("tgl_current");
extern tsr_gl_context tgl_no_context;

/* Returns `holds`. If that is false, the error is raised. */
static inline bool check(bool holds, GLenum error)
{
    if (!holds && !gl->error)
        gl->error = error;
    return holds;
}

/* A failure raises GL_OUT_OF_MEMORY. */
void *tgl_allocate(size_t size);
void *tgl_allocate_zeroed(size_t size);
void tgl_release(void *memory);

/* Calls task(argument, i) for each i below `count`, on all the CPUs. */
void tgl_in_parallel(tsr_task *task, void *argument, uint32_t count);

static inline tsr_mat4 *matrix_of(size_t stack)
{
    return &gl->stacks[stack].matrices[gl->stacks[stack].top];
}

static inline uint32_t active_unit(void)
{
    return gl->state.texture.active % TEXTURE_UNITS; /* GL_TEXTURE0 is a multiple of that. */
}

static inline tsr_rect whole_surface(void)
{
    return (tsr_rect){0, 0, (int32_t)gl->surface.width, (int32_t)gl->surface.height};
}

/* OpenGL counts rows from the bottom, and the renderer from the top. */
tsr_rect tgl_surface_rect(const GLint window_rect[4]);

/* The pixels that pass the scissor test. */
tsr_rect tgl_scissored_area(void);

/* Of the surface's 0xAARRGGBB, those that the colour mask protects. */
uint32_t tgl_kept_bits(void);

/* A bit for each attribute of the material that a face and a parameter name. 0: they are invalid.
 */
uint32_t tgl_material_attributes(GLenum face, GLenum parameter);

/* The same for those that follow the colour now. Their own values are out of date meanwhile. */
uint32_t tgl_tracked_attributes(void);
void tgl_update_tracked_attributes(void);

#endif
