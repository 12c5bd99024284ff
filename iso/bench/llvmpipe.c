#include "llvmpipe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "core/fail.h"
#include "core/memory.h"
#include "demos/common/paint.h"
#include "gl.h"

typedef struct gl_draw {
    gl_material material;
    gl_mesh mesh;
} gl_draw;

static struct {
    gl_draw *draws;
    uint32_t draw_count;
    GLsizei width, height, samples;
    GLuint drawn, resolved; /* Framebuffers. They are one and the same without multisampling. */
} peer;

static void create_context(uint32_t cpus)
{
    /* With no threads llvmpipe rasterizes in the caller. With some, the caller is one more. */
    char threads[16];
    snprintf(threads, sizeof threads, "%u", cpus == 1 ? 0 : cpus);
    setenv("LP_NUM_THREADS", threads, 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "true", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);

    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                     EGL_NONE};
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    EGLContext context = EGL_NO_CONTEXT;
    if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        fail("cannot start llvmpipe (EGL error 0x%x); it comes with Mesa's DRI drivers",
             (unsigned)eglGetError());
}

static void check_errors(void)
{
    GLenum error = glGetError();
    if (error != GL_NO_ERROR)
        fail("llvmpipe reports OpenGL error 0x%x", error);
}

const char *llvmpipe_open(const tsr_pass *pass, uint32_t cpus)
{
    static char name[256];
    create_context(cpus);
    snprintf(name, sizeof name, "%s, OpenGL %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    if (!strstr(name, "llvmpipe"))
        fail("EGL chose %s, not llvmpipe", name);

    peer.samples = pass->samples > 1 ? (GLsizei)pass->samples : 0;
    peer.draw_count = pass->draw_count;
    peer.draws = memory_allocate(pass->draw_count * sizeof(gl_draw));
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        gl_draw *draw = &peer.draws[i];
        draw->material = gl_material_create(&pass->draws[i], pass->shading != tsr_shading_unlit);
        draw->mesh = gl_mesh_create(&pass->draws[i], &draw->material);
    }

    tsr_color background = paint_color(pass->clear_color, 1);
    glClearColor(background.r, background.g, background.b, background.a);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glFrontFace(GL_CW); /* The picture is upside down: see llvmpipe_draw. */
    check_errors();
    return name;
}

static void attach(GLenum attachment, GLenum format, GLsizei samples)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, peer.width, peer.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static GLuint create_framebuffer(GLsizei samples)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    return framebuffer;
}

void llvmpipe_resize(uint32_t width, uint32_t height)
{
    peer.width = (GLsizei)width;
    peer.height = (GLsizei)height;
    peer.drawn = peer.resolved = create_framebuffer(0);
    if (peer.samples)
        peer.drawn = create_framebuffer(peer.samples);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, peer.samples);
    glViewport(0, 0, peer.width, peer.height);
    check_errors();
}

static void draw_all(const tsr_mat4 *camera, bool blended)
{
    (blended ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(!blended);
    for (const gl_draw *draw = peer.draws; draw < peer.draws + peer.draw_count; draw++) {
        if (gl_material_blends(&draw->material) != blended)
            continue;
        gl_material_bind(&draw->material, camera);
        glBindVertexArray(draw->mesh.vertex_array);
        glDrawElements(GL_TRIANGLES, draw->mesh.index_count, GL_UNSIGNED_INT, NULL);
    }
}

void llvmpipe_draw(tsr_mat4 view_projection)
{
    /* OpenGL stores the bottom row first. Flipped, its fill rule and samples are Tessera's. */
    tsr_mat4 camera = tsr_mat4_multiply(tsr_mat4_scaling((tsr_vec3){1, -1, 1}), view_projection);

    glBindFramebuffer(GL_FRAMEBUFFER, peer.drawn);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_all(&camera, false);
    draw_all(&camera, true);
    if (peer.samples) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, peer.resolved);
        glBlitFramebuffer(0, 0, peer.width, peer.height, 0, 0, peer.width, peer.height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glFlush();
}

void llvmpipe_finish(void)
{
    glFinish();
}

void llvmpipe_read(uint32_t *pixels)
{
    glBindFramebuffer(GL_FRAMEBUFFER, peer.resolved);
    glReadPixels(0, 0, peer.width, peer.height, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
    check_errors();
}
