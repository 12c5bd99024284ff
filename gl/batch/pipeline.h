/* From OpenGL's tests and blending to a tsr_pipeline. */
#ifndef GL_BATCH_PIPELINE_H
#define GL_BATCH_PIPELINE_H

#include "batch.h"

/* Without its pointers. Returns the buffers that it tests or changes. */
uint32_t tgl_describe_pipeline(tsr_pipeline *pipeline);

#endif
