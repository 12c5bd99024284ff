/*
 * Shaders: C functions over vectors of vertices or pixels. Declare them TSR_INLINE, name them in
 * TSR_SHADER, and compile the file once for each width, as simd.h says.
 *
 * A shader must be pure, and a lane must not depend on its neighbours. It may run many times for a
 * vertex, and on lanes that hold no real vertex or pixel, so it must clamp any index that it makes.
 */
#ifndef TESSERA_SHADER_H
#define TESSERA_SHADER_H

#include "internal/define.h"
#include "shader/pixel.h"
#include "shader/source.h"
#include "shader/vertex.h"

/* Defines `const tsr_shader name`. The other arguments initialise a tsr_shader_source. */
#define TSR_SHADER(name, ...) TSR_DEFINE_PROGRAM(name, __VA_ARGS__)

#endif
