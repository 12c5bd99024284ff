/* Everything needed to draw. Shaders include shader.h as well. */
#ifndef TESSERA_TESSERA_H
#define TESSERA_TESSERA_H

#include "canvas.h"
#include "effects.h"
#include "model.h"
#include "pick.h"
#include "pose.h"
#include "render.h"
#include "shapes.h"
#include "version.h"

#endif
