/* Models, textures and shapes in one call each. What is returned begins the block that it is in. */
#include <stdlib.h>

#include "core/app/render.h"
#include "core/fail.h"
#include "core/memory.h"
#include "core/pack.h"

static void *allocate(size_t size, const char *what)
{
    void *block = malloc(size);
    if (!block)
        fail("not enough memory: %s needs %.1f MiB", what, (double)size / MIB);
    return block;
}

static tsr_model *open_baked(pack_kind kind, const char *name)
{
    pack_entry baked, file;
    const char *noun = kind == PACK_MODEL ? "a model" : "an image";
    if (!pack_find(kind, name, &baked)) {
        if (pack_find(PACK_FILE, name, &file))
            fail("cannot load %s: that asset is not %s", name, noun);
        fail("cannot load %s: no --asset has that name", name);
    }
    size_t size = 0;
    render_check(tsr_model_size(baked.bytes, baked.size, &size), name);
    tsr_model *model = allocate(sizeof *model + size, name);
    render_check(tsr_model_open(model, model + 1, size, baked.bytes, baked.size), name);
    return model;
}

tsr_model *tsr_app_load_model(const char *name)
{
    return open_baked(PACK_MODEL, name);
}

/* An image is baked as a model of one triangle. Its texels stay where they lie, in the pack. */
tsr_texture *tsr_app_load_texture(const char *name)
{
    tsr_model *holder = open_baked(PACK_IMAGE, name);
    tsr_texture *texture = allocate(sizeof *texture, name);
    if (holder->draw_count == 0 || !holder->draws[0].material->texture)
        fail("cannot load %s: the image could not be read when it was baked", name);
    *texture = *holder->draws[0].material->texture;
    free(holder);
    return texture;
}

tsr_pose *tsr_app_make_pose(const tsr_model *model)
{
    size_t size = tsr_pose_size(model);
    tsr_pose *pose = allocate(sizeof *pose + size, "a pose");
    render_check(tsr_pose_init(pose, pose + 1, size, model), "cannot make a pose");
    tsr_app_update_pose(pose);
    return pose;
}

tsr_mesh *tsr_app_make_shape(tsr_shape shape)
{
    tsr_mesh plain;
    size_t size = tsr_shape_size(&shape);
    void *scratch = allocate(size + 1, "a shape");
    render_check(tsr_shape_init(&plain, scratch, size, &shape), "cannot make a shape");

    size = tsr_mesh_pack_size(&plain);
    tsr_mesh *mesh = allocate(sizeof *mesh + size, "a shape");
    render_check(tsr_mesh_pack(mesh, mesh + 1, size, &plain), "cannot make a shape");
    free(scratch);
    return mesh;
}

tsr_texture *tsr_app_make_texture(const tsr_surface *image)
{
    size_t size = tsr_texture_size(image->width, image->height);
    tsr_texture *texture = allocate(sizeof *texture + size, "a texture");
    render_check(tsr_texture_init(texture, texture + 1, size, image), "cannot make a texture");
    return texture;
}
