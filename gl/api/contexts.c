/* <tessera/gl.h>. The layers below know only the current context, so these borrow that place. */
#include "../batch/batch.h"
#include "../meshes/pack.h"
#include "../pixels/levels.h"
#include "../primitives/emit.h"
#include "api.h"

static tsr_gl_context *enter(tsr_gl_context *context)
{
    tsr_gl_context *previous = gl;
    gl = context;
    return previous;
}

static void empty_list(tgl_object *object)
{
    tgl_delete_commands(((tgl_list *)object)->commands);
}

static void empty_buffer(tgl_object *object)
{
    tgl_release(((tgl_buffer *)object)->data);
}

static void set_defaults(const tsr_surface *surface)
{
    static const GLenum targets[TARGETS] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D,
                                            GL_TEXTURE_CUBE_MAP};
    tgl_default_settings(&gl->state, surface, gl->setup.is_double_buffered);
    tgl_default_client_settings(&gl->client);
    for (size_t i = 0; i < MATRIX_STACKS; i++)
        *matrix_of(i) = tsr_mat4_identity();
    for (size_t i = 0; i < PIXEL_MAPS; i++)
        gl->pixel_maps[i].size = 1;
    for (size_t i = 0; i < MAPS; i++)
        gl->maps[0][i] = gl->maps[1][i] = (tgl_map){{1, 1}, {0, 1, 0, 1}, NULL};
    for (size_t i = 0; i < TARGETS; i++)
        gl->default_textures[i] =
            (tgl_texture){.target = targets[i], .sampling = tgl_default_sampling};
    gl->textures = (tgl_table){.object_size = sizeof(tgl_texture), .empty = tgl_empty_texture};
    gl->lists = (tgl_table){.object_size = sizeof(tgl_list), .empty = empty_list};
    gl->buffers = (tgl_table){.object_size = sizeof(tgl_buffer), .empty = empty_buffer};
    gl->queries = (tgl_table){.object_size = sizeof(tgl_query)};
    gl->render_mode = GL_RENDER;
    gl->feedback_type = GL_2D;
    gl->takes_commands = true;
}

tsr_gl_context *tsr_gl_create(const tsr_surface *surface, const tsr_gl_setup *setup)
{
    tsr_gl_context *context =
        tsr_surface_is_valid(surface) ? setup->allocate(sizeof *context) : NULL;
    if (!context)
        return NULL;
    zero_bytes(context, sizeof *context);
    context->setup = *setup;

    tsr_gl_context *previous = enter(context);
    set_defaults(surface);
    gl->immediate.staged = tgl_allocate(sizeof(tgl_staged));
    const bool is_whole = gl->immediate.staged && tgl_create_pieces() && tgl_create_emitter() &&
                          tgl_create_batch() && tgl_set_surface(surface);
    enter(previous);
    if (is_whole)
        return context;
    tsr_gl_destroy(context);
    return NULL;
}

static void release_objects(void)
{
    if (gl->compiler)
        tgl_delete_commands(tgl_close_list());
    tgl_delete_table(&gl->textures);
    tgl_delete_table(&gl->lists);
    tgl_delete_table(&gl->buffers);
    tgl_delete_table(&gl->queries);
    for (size_t target = 0; target < TARGETS; target++) {
        tgl_empty_texture(&gl->default_textures[target].object);
        for (size_t i = 0; i < TEXTURE_LEVELS; i++)
            tgl_release(gl->proxies[target][i]);
    }
    for (size_t i = 0; i < MAPS; i++) {
        tgl_release(gl->maps[0][i].points);
        tgl_release(gl->maps[1][i].points);
    }
    for (size_t i = 0; i < STACK_DEPTH; i++) {
        tgl_release(gl->saved[i]);
        tgl_release(gl->saved_client[i]);
    }
}

void tsr_gl_destroy(tsr_gl_context *context)
{
    if (!context)
        return;
    tsr_gl_context *previous = enter(context);
    release_objects();
    tgl_destroy_batch();
    tgl_release(gl->accumulation);
    tgl_release(gl->emitter);
    tgl_release(gl->pieces);
    tgl_release(gl->immediate.staged);
    tgl_release(context);
    enter(previous == context ? &tgl_no_context : previous);
}

void tsr_gl_make_current(tsr_gl_context *context)
{
    enter(context ? context : &tgl_no_context);
}

/* A program may leave a glBegin open, and then its vertices go on waiting. */
static void finish(void)
{
    if (gl->takes_commands)
        end_waiting();
    tgl_flush();
}

bool tsr_gl_set_surface(tsr_gl_context *context, const tsr_surface *surface)
{
    tsr_gl_context *previous = enter(context);
    const bool resizes =
        surface->width != gl->surface.width || surface->height != gl->surface.height;
    finish();
    const bool is_set = tsr_surface_is_valid(surface) && tgl_set_surface(surface);
    if (is_set && resizes) {
        tgl_release(gl->accumulation);
        gl->accumulation = NULL;
    }
    enter(previous);
    return is_set;
}

tsr_stats tsr_gl_finish(tsr_gl_context *context)
{
    tsr_gl_context *previous = enter(context);
    finish();
    const tsr_stats stats = tgl_take_stats();
    enter(previous);
    return stats;
}
