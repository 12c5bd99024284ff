/* From a texture object's separate levels to the one piece that the shaders read. */
#ifndef GL_BATCH_SAMPLER_H
#define GL_BATCH_SAMPLER_H

#include "batch.h"

/* For a draw in this batch. NULL: the texture is not complete, or there is no memory. */
const tgl_sampler *tgl_sampler_of(tgl_texture *texture);

/* Follows every change to its levels or its sampling. Draws that are waiting keep the old. */
void tgl_texture_changed(tgl_texture *texture);

#endif
