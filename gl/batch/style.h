/* The settings that a draw heeds, in the form in which the shaders and the renderer take them. */
#ifndef GL_BATCH_STYLE_H
#define GL_BATCH_STYLE_H

#include "batch.h"

typedef struct tgl_style {
    tgl_shading shading;
    tsr_pipeline pipeline;           /* Without its pointers, which would lead into here. */
    float4 clip_planes[CLIP_PLANES]; /* In clip space. */
    float depth_range[2];
    float alpha_reference;
    uint32_t buffers; /* That it tests or changes. */
    uint32_t reads;   /* A bit for each attribute that can make a difference. */
} tgl_style;

/* Of the settings as they are. It is in the batch's memory. NULL: there is none left. */
const tgl_style *tgl_current_style(void);

#endif
