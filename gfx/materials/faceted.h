/* Shaders for meshes that have one normal for each triangle. */
#ifndef GFX_MATERIALS_FACETED_H
#define GFX_MATERIALS_FACETED_H

#include <tessera/material.h>

/* With a texture, and with one colour for each triangle too. */
extern const tsr_shader tsr_facet_tinted, tsr_facet_tinted_lit;

/* With no texture, and with colours that vary. */
extern const tsr_shader tsr_facet_graded_lit;

#endif
