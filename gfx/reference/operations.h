/* What a pipeline's tests, stencil actions and blending mean, for one sample. */
#ifndef GFX_REFERENCE_OPERATIONS_H
#define GFX_REFERENCE_OPERATIONS_H

#include <tessera/pipeline.h>

bool tsr_passes(tsr_compare test, float own, float stored);
bool tsr_passes_stencil(const tsr_pipeline *pipeline, uint8_t stored);
uint8_t tsr_stencil_after(const tsr_stencil *stencil, tsr_stencil_action action, uint8_t stored);
uint32_t tsr_combined(const tsr_pipeline *pipeline, uint32_t source, uint32_t target);

#endif
