/* Lets the depth target go through the same code as the colour target. */
#ifndef GFX_MERGE_SURFACES_H
#define GFX_MERGE_SURFACES_H

#include <tessera/surface.h>

static inline tsr_surface depth_as_surface(const tsr_depth_surface *depth)
{
    return (tsr_surface){.pixels = depth->values, .width = depth->width, .height = depth->height};
}

#endif
