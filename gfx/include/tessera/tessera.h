/* Everything needed to draw. Shaders include shader.h as well. */
#ifndef TESSERA_TESSERA_H
#define TESSERA_TESSERA_H

#include "canvas.h"
#include "effects.h"
#include "model.h"
#include "render.h"
#include "version.h"

#endif
