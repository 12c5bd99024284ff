/*
 * Contexts for Tessera's OpenGL, whose functions <GL/gl.h> declares. One context is current at a
 * time, for the whole program, and only one CPU at a time may call OpenGL.
 */
#ifndef TESSERA_GL_H
#define TESSERA_GL_H

#include <tessera/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tsr_gl_context tsr_gl_context;

typedef struct tsr_gl_setup {
    /* As malloc and free. */
    void *(*allocate)(size_t size);
    void (*release)(void *memory);

    /* As in tsr_frame and tsr_limits. All optional. */
    void *context;
    tsr_run_tasks *run_tasks;
    uint32_t tasks;
    tsr_settings settings;

    /* The buffers that it has besides red, green and blue. */
    bool has_alpha, has_depth, has_stencil, has_accumulation;

    /* There is one colour buffer, which is both the front and the back. This is only reported. */
    bool is_double_buffered;
} tsr_gl_setup;

/* It draws into `surface`, whose pixels are 0xAARRGGBB. NULL: there is not enough memory, or the
 * surface or the settings are not valid. */
tsr_gl_context *tsr_gl_create(const tsr_surface *surface, const tsr_gl_setup *setup);
void tsr_gl_destroy(tsr_gl_context *context);
void tsr_gl_make_current(tsr_gl_context *context); /* It may be NULL. */

/*
 * Finishes, and goes on in another surface. If the size changes, the other buffers lose their
 * contents. False: there is not enough memory, and nothing has changed.
 */
bool tsr_gl_set_surface(tsr_gl_context *context, const tsr_surface *surface);

/*
 * Ends a frame: the surface then holds all that was asked for. Returns the renderer's totals since
 * the last call.
 */
tsr_stats tsr_gl_finish(tsr_gl_context *context);

#ifdef __cplusplus
}
#endif

#endif
