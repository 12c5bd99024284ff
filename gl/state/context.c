/* The current context, its services, and facts that several layers draw from its settings. */
#include "context.h"

tsr_gl_context tgl_no_context;
tsr_gl_context *gl = &tgl_no_context;

void *tgl_allocate(size_t size)
{
    void *memory = gl->setup.allocate(MAX(size, 1));
    check(memory != NULL, GL_OUT_OF_MEMORY);
    return memory;
}

void *tgl_allocate_zeroed(size_t size)
{
    void *memory = tgl_allocate(size);
    return memory ? zero_bytes(memory, size) : NULL;
}

void tgl_release(void *memory)
{
    if (memory)
        gl->setup.release(memory);
}

void tgl_in_parallel(tsr_task *task, void *argument, uint32_t count)
{
    if (gl->setup.run_tasks && count > 1) {
        gl->setup.run_tasks(gl->setup.context, task, argument, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        task(argument, i);
}

tsr_rect tgl_surface_rect(const GLint window_rect[4])
{
    const int64_t reach = 1 << 29; /* Far off every surface, and still no sum overflows. */
    int64_t sides[4] = {
        window_rect[0], (int64_t)gl->surface.height - window_rect[1] - window_rect[3],
        (int64_t)window_rect[0] + window_rect[2], (int64_t)gl->surface.height - window_rect[1]};
    for (size_t i = 0; i < 4; i++)
        sides[i] = MIN(MAX(sides[i], -reach), reach);
    return (tsr_rect){(int32_t)sides[0], (int32_t)sides[1], (int32_t)(sides[2] - sides[0]),
                      (int32_t)(sides[3] - sides[1])};
}

tsr_rect tgl_scissored_area(void)
{
    if (!gl->state.on.scissor_test)
        return whole_surface();
    return tsr_rect_intersect(whole_surface(), tgl_surface_rect(gl->state.scissor));
}

uint32_t tgl_kept_bits(void)
{
    const bool *mask = gl->state.color.mask;
    if (gl->state.color.buffer == GL_NONE)
        return UINT32_MAX;
    const bool writes_alpha = gl->setup.has_alpha ? mask[3] : mask[0] || mask[1] || mask[2];
    return ~pack_color((float4){mask[0], mask[1], mask[2], writes_alpha});
}

uint32_t tgl_material_attributes(GLenum face, GLenum parameter)
{
    static const GLenum names[MATERIAL_PARTS] = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION,
                                                 GL_SHININESS};
    uint32_t parts = parameter == GL_AMBIENT_AND_DIFFUSE ? 1 << AMBIENT | 1 << DIFFUSE : 0;
    for (uint32_t part = 0; part < MATERIAL_PARTS; part++)
        parts |= (uint32_t)(parameter == names[part]) << part;
    return (face == GL_FRONT || face == GL_FRONT_AND_BACK ? parts << MATERIAL_OF(FRONT, 0) : 0) |
           (face == GL_BACK || face == GL_FRONT_AND_BACK ? parts << MATERIAL_OF(BACK, 0) : 0);
}

uint32_t tgl_tracked_attributes(void)
{
    if (!gl->state.on.color_material)
        return 0;
    return tgl_material_attributes(gl->state.lighting.tracked_face,
                                   gl->state.lighting.tracked_part);
}

void tgl_update_tracked_attributes(void)
{
    FOR_EACH_BIT(attribute, tgl_tracked_attributes())
        gl->state.attributes[attribute] = gl->state.attributes[COLOR];
}
