#ifndef GL_PIXELS_ACCUMULATE_H
#define GL_PIXELS_ACCUMULATE_H

#include "../base/base.h"

/* Within the scissor. `operation` is one of glAccum's, or GL_CLEAR to store the value. */
void tgl_accumulate(GLenum operation, float4 value);

#endif
