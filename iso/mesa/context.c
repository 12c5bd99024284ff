/* <tessera/gl.h> on Mesa's llvmpipe, so that the same GLUT and the same program can draw with it.
 */
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tessera/app.h>
#include <tessera/gl.h>

/* Mesa draws in a surface of its own. With this variable set, no time goes into copying from it. */
#define NO_COPY "TESSERA_MESA_NO_COPY"

struct tsr_gl_context {
    OSMesaContext mesa;
    tsr_surface surface;
    GLsync last_frame;
};

static tsr_gl_context *current;

static bool draw_with(const tsr_gl_context *context)
{
    const tsr_surface *surface = &context->surface;
    if (!OSMesaMakeCurrent(context->mesa, surface->pixels, GL_UNSIGNED_BYTE,
                           (GLsizei)surface->width, (GLsizei)surface->height))
        return false;
    OSMesaPixelStore(OSMESA_ROW_LENGTH, (GLint)(surface->pitch / sizeof(uint32_t)));
    OSMesaPixelStore(OSMESA_Y_UP, false);
    return true;
}

static void return_from(const tsr_gl_context *context)
{
    if (current && current != context)
        draw_with(current);
}

/* With no threads llvmpipe rasterizes in the caller. With some, the caller is one more. */
static void choose_llvmpipe(uint32_t cpus)
{
    char threads[16];
    (void)snprintf(threads, sizeof threads, "%u", cpus > 1 ? cpus : 0);
    setenv("LP_NUM_THREADS", threads, true);
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
}

tsr_gl_context *tsr_gl_create(const tsr_surface *surface, const tsr_gl_setup *setup)
{
    choose_llvmpipe(setup->tasks);
    tsr_gl_context *context = malloc(sizeof *context);
    OSMesaContext mesa =
        OSMesaCreateContextExt(OSMESA_BGRA, setup->has_depth || setup->has_stencil ? 24 : 0,
                               setup->has_stencil ? 8 : 0, setup->has_accumulation ? 16 : 0, NULL);
    if (context)
        *context = (tsr_gl_context){mesa, *surface, NULL};
    if (!context || !mesa || !draw_with(context))
        tsr_app_fail("cannot start Mesa's llvmpipe");
    if (!strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"))
        tsr_app_fail("Mesa did not choose llvmpipe");
    return_from(context);
    return context;
}

void tsr_gl_destroy(tsr_gl_context *context)
{
    /* Mesa crashes if it is destroyed with a frame under way. */
    if (context->last_frame && draw_with(context))
        glFinish();
    OSMesaDestroyContext(context->mesa);
    if (current == context)
        current = NULL;
    return_from(context);
    free(context);
}

void tsr_gl_make_current(tsr_gl_context *context)
{
    current = context;
    draw_with(context);
}

bool tsr_gl_set_surface(tsr_gl_context *context, const tsr_surface *surface)
{
    tsr_gl_finish(context);
    context->surface = *surface;
    bool is_bound = draw_with(context);
    return_from(context);
    return is_bound;
}

/* As a real swap does, this lets llvmpipe's threads draw one frame while the next is sent. */
static void wait_for_frame_before(tsr_gl_context *context)
{
    GLsync before = context->last_frame;
    context->last_frame = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glClientWaitSync(context->last_frame, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
    if (before) {
        glClientWaitSync(before, 0, GL_TIMEOUT_IGNORED);
        glDeleteSync(before);
    }
}

/* Mesa counts nothing. */
tsr_stats tsr_gl_finish(tsr_gl_context *context)
{
    if (context != current)
        draw_with(context);
    if (getenv(NO_COPY)) {
        wait_for_frame_before(context);
    } else {
        glFinish();
    }
    return_from(context);
    return (tsr_stats){0};
}

/* As in Tessera, the one colour buffer is the back as well as the front. */
static void choose_buffer(const char *function, GLenum buffer)
{
    void (*choose)(GLenum) = (void (*)(GLenum))OSMesaGetProcAddress(function);
    choose(buffer == GL_BACK || buffer == GL_BACK_LEFT ? GL_FRONT : buffer);
}

void glDrawBuffer(GLenum mode)
{
    choose_buffer(__func__, mode);
}

void glReadBuffer(GLenum mode)
{
    choose_buffer(__func__, mode);
}
