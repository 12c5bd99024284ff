/* The merge stage's state for one task. Only files in merge/ may include this. */
#ifndef GFX_MERGE_STATE_H
#define GFX_MERGE_STATE_H

#include "merge.h"

struct merge_stage {
    /* The rasterizer has taken depth and stencil before there are any colours. */
    union {
        color_buffer colors;
        struct {
            float loaded_depth[BUFFER_WORDS] TSR_ALIGNED;
            uint8_t loaded_stencil[STENCIL_BYTES];
        };
    };
    stage_context context;
};

#endif
