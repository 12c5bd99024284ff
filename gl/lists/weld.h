#ifndef GL_LISTS_WELD_H
#define GL_LISTS_WELD_H

#include "../meshes/staging.h"

typedef struct tgl_welder {
    uint16_t indices[STAGED_VERTICES];
    uint16_t slots[4 * STAGED_VERTICES];
} tgl_welder;

/* Gives each staged vertex the index of an earlier one that equals it, so that meshlets share them.
 */
void tgl_weld(tgl_welder *welder, const tgl_staging *staging);

#endif
