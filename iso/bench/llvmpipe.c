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

typedef struct gl_list {
    gl_draw *draws;
    uint32_t count;
} gl_list;

static struct {
    gl_list picture;
    gl_list widened;   /* The same, with lines as rectangles. */
    gl_list casters;   /* What writes depth, with no other work. */
    GLuint shadow_map; /* Its framebuffer. */
    GLsizei width, height, samples;
    bool blends_light;      /* Some draw does, which takes an sRGB target. */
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

static gl_list create_list(uint32_t most_draws)
{
    return (gl_list){memory_allocate(most_draws * sizeof(gl_draw)), 0};
}

static gl_draw create_draw(const tsr_draw *source, unsigned uses, const tsr_lighting *lighting)
{
    gl_draw draw = {.material = gl_material_create(source, uses, lighting)};
    draw.mesh = gl_mesh_create(source, &draw.material);
    return draw;
}

bool llvmpipe_is_costly(const tsr_pass *pass)
{
    return pass->shading == tsr_shading_pbr || pass->shading == tsr_shading_lit_shadowed;
}

static void create_draws(const tsr_pass *pass)
{
    const tsr_lighting *lighting = pass->uniforms;
    peer.picture = create_list(pass->draw_count);
    peer.widened = create_list(pass->draw_count);
    peer.casters = create_list(pass->draw_count);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const tsr_draw *source = &pass->draws[i];
        unsigned uses = gl_material_uses(source, pass->shading, lighting->shadows);
        gl_draw draw = create_draw(source, uses, lighting);
        peer.blends_light |= (uses & USES_LIGHT_BLEND) != 0;
        peer.picture.draws[peer.picture.count++] = draw;
        if (source->primitive == TSR_PRIMITIVE_LINES)
            draw.material = gl_material_create(source, uses | USES_RECTANGLES, lighting);
        peer.widened.draws[peer.widened.count++] = draw;

        /* With fewer attributes, a caster's own mesh welds to fewer vertices. */
        if (llvmpipe_is_costly(pass) && !gl_material_blends(&draw.material))
            peer.casters.draws[peer.casters.count++] =
                create_draw(source, gl_material_caster_uses(source), lighting);
    }
}

/* The texture stays bound to its unit. No shader that draws into it reads it. */
static void create_shadow_map(const tsr_depth_surface *depth)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, (GLsizei)depth->width,
                 (GLsizei)depth->height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    glGenFramebuffers(1, &peer.shadow_map);
    glBindFramebuffer(GL_FRAMEBUFFER, peer.shadow_map);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

const char *llvmpipe_open(const tsr_pass *pass, uint32_t cpus)
{
    static char name[256];
    create_context(cpus);
    snprintf(name, sizeof name, "%s, OpenGL %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    if (!strstr(name, "llvmpipe"))
        fail("EGL chose %s, not llvmpipe", name);

    peer.samples = pass->samples > 1 ? (GLsizei)pass->samples : 0;
    create_draws(pass);
    const tsr_lighting *lighting = pass->uniforms;
    if (lighting->shadows)
        create_shadow_map(&lighting->shadows->depth);

    tsr_color background = paint_color(pass->clear_color, 1);
    glClearColor(background.r, background.g, background.b, background.a);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glFrontFace(GL_CW); /* The picture is upside down: see flipped. */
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
    attach(GL_COLOR_ATTACHMENT0, peer.blends_light ? GL_SRGB8_ALPHA8 : GL_RGBA8, samples);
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
    check_errors();
}

static void draw_all(const gl_list *list, const gl_view *view, bool blended)
{
    (blended ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(!blended);
    for (const gl_draw *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (gl_material_blends(&draw->material) != blended)
            continue;
        gl_material_bind(&draw->material, view);
        glBindVertexArray(draw->mesh.vertex_array);
        if (draw->mesh.mode != GL_TRIANGLES) /* Their vertices are in order. */
            glDrawArrays(draw->mesh.mode, 0, draw->mesh.index_count);
        else
            glDrawElements(GL_TRIANGLES, draw->mesh.index_count, GL_UNSIGNED_INT, NULL);
    }
}

static void begin_pass(GLuint framebuffer, const gl_view *view)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, view->width, view->height);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* OpenGL stores the bottom row first. Flipped, its fill rule and samples are Tessera's. */
static tsr_mat4 flipped(tsr_mat4 view_projection)
{
    return tsr_mat4_multiply(tsr_mat4_scaling((tsr_vec3){1, -1, 1}), view_projection);
}

static void draw_shadow_map(const tsr_shadow_map *map)
{
    const gl_view view = {.camera = flipped(map->view_projection),
                          .width = (GLsizei)map->depth.width,
                          .height = (GLsizei)map->depth.height,
                          .double_sided = true};
    begin_pass(peer.shadow_map, &view);
    draw_all(&peer.casters, &view, false);
}

static void draw_picture(const gl_view *view, peer_method method)
{
    const gl_list *list = method == PEER_RECTANGLES ? &peer.widened : &peer.picture;
    begin_pass(peer.drawn, view);
    if (method == PEER_DEPTH_FIRST) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        draw_all(&peer.casters, view, false);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthFunc(GL_LEQUAL);
    }
    draw_all(list, view, false);
    glDepthFunc(GL_LESS);
    draw_all(list, view, true);
    glDisable(GL_FRAMEBUFFER_SRGB); /* Or it would change the clear and the resolve too. */
}

void llvmpipe_draw(const tsr_pass *pass, peer_method method)
{
    const tsr_lighting *lighting = pass->uniforms;
    if (lighting->shadows)
        draw_shadow_map(lighting->shadows);
    draw_picture(
        &(gl_view){flipped(pass->view_projection), lighting->eye, peer.width, peer.height, false},
        method);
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
