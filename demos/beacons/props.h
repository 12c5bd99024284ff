/* The things that can be drawn. Each is one draw, whose instances are listed anew for each frame.
 */
#ifndef BEACONS_PROPS_H
#define BEACONS_PROPS_H

#include "images.h"

typedef enum prop {
    /* These cast shadows. */
    PROP_BLOCK,
    PROP_PILLAR,
    PROP_BOWL,
    PROP_TREE,
    PROP_HULL,
    PROP_HOOP,

    PROP_GROUND,
    PROP_CORE,
    PROP_SCORCH,
    PROP_RING,
    PROP_GLOW,
    PROP_COUNT,
} prop;

#define PROP_CASTERS PROP_GROUND

void props_make(const images *art);
void props_clear(void);

/* Adds an instance, whose +Z is turned to the level direction `facing`, of length 1. */
void props_place(prop kind, tsr_vec3 position, tsr_vec3 facing, tsr_vec3 scale, uint32_t color);

/* Fills in PROP_COUNT draws. */
void props_list(tsr_draw *draws);

#endif
