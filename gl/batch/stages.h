/* From the texture units to a shading's stages. */
#ifndef GL_BATCH_STAGES_H
#define GL_BATCH_STAGES_H

#include "../shaders/uniforms.h"

void tgl_describe_texturing(tgl_shading *shading);

/* Has fragments take their colour from a plain texture, at the first unit's coordinates. */
void tgl_replace_with_texture(tgl_shading *shading, const tgl_sampler *sampler);

#endif
