/* The light of tsr_daylight, which is also that of a pass with no uniforms. */
#ifndef GFX_MATERIALS_DAYLIGHT_H
#define GFX_MATERIALS_DAYLIGHT_H

#include <tessera/effects.h>

/* It has no eye. */
extern const tsr_lighting tsr_default_lighting;

#endif
