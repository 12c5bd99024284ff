/* Scenes that are nearly all edges. */
#ifndef ISO_BENCH_THIN_SCENES_H
#define ISO_BENCH_THIN_SCENES_H

#include "scene.h"

/* 2,000 long triangles, a pixel or two wide, whose boxes are far larger than they are. */
scene scene_slivers(void);

/* 20,000 such triangles of mixed lengths, whose colours change along them. */
scene scene_many_slivers(void);

/* Lines one pixel thick, from a few pixels to half the frame long, with a colour at each end. */
scene scene_lines(uint32_t count);

#endif
