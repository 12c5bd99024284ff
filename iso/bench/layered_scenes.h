/* Scenes in which many surfaces lie over each pixel. */
#ifndef ISO_BENCH_LAYERED_SCENES_H
#define ISO_BENCH_LAYERED_SCENES_H

#include "scene.h"

/* Sheets that each fill the view, from far to near. A graded one has a colour at each corner. */
scene scene_sheets(uint32_t count, tsr_alpha_mode alpha_mode, bool graded);

/* A cloud of 800 soft blended sprites of mixed sizes, from far to near. */
scene scene_smoke(void);

/* A denser cloud, of sprites that are all one size on the screen, in no order. */
scene scene_sprites(uint32_t count);

/* A bush of 500 masked leaves that face every way. */
scene scene_foliage(void);

#endif
