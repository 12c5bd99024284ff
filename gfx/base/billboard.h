/* Turning an instance to face the camera. */
#ifndef GFX_BASE_BILLBOARD_H
#define GFX_BASE_BILLBOARD_H

#include <tessera/math.h>

/* The camera's right, up and backward directions in world space, as the columns of a rotation. */
static inline tsr_mat4 camera_axes(const tsr_mat4 *view_projection)
{
    const float *m = view_projection->m;
    const tsr_vec3 x = {m[0], m[4], m[8]}, y = {m[1], m[5], m[9]}, w = {m[3], m[7], m[11]};

    /* An orthographic camera's w is the same everywhere. */
    const bool perspective = tsr_vec3_dot(w, w) > 0;
    const tsr_vec3 back =
        tsr_vec3_normalize(perspective ? tsr_vec3_scale(w, -1) : tsr_vec3_cross(x, y));
    const tsr_vec3 right = tsr_vec3_normalize(tsr_vec3_cross(y, back));
    const tsr_vec3 up = tsr_vec3_cross(back, right);
    return (tsr_mat4){
        {right.x, right.y, right.z, 0, up.x, up.y, up.z, 0, back.x, back.y, back.z, 0, 0, 0, 0, 1}};
}

static inline tsr_mat4 billboard_transform(const tsr_mat4 *axes, const tsr_mat4 *model)
{
    tsr_mat4 turned = tsr_mat4_multiply(*axes, *model);
    for (int i = 12; i < 16; i++)
        turned.m[i] = model->m[i];
    return turned;
}

#endif
