/* Morphing and skinning. */
#ifndef GFX_POSE_DEFORM_H
#define GFX_POSE_DEFORM_H

#include "state.h"

/* Writes the vertices and bounds of one task's meshlets, from the pose's values and joints. */
typedef void deform_function(const pose_state *pose, const deformed_mesh *mesh, uint32_t task);

deform_function tsr_deform_scalar, tsr_deform_sse2, tsr_deform_avx2, tsr_deform_avx512;

#endif
