/* Finds out, with a few hundred rays, whether a model is best seen from within. */
#ifndef DEMOS_VIEWER_INTERIOR_H
#define DEMOS_VIEWER_INTERIOR_H

#include <tessera/pose.h>

#include "demos/common/camera.h"

typedef enum interior_kind {
    INTERIOR_NONE,
    INTERIOR_ROOM,  /* Walls hide most of what there is to see. */
    INTERIOR_STAGE, /* A room that lacks one wall, as the Cornell box does. */
} interior_kind;

typedef struct interior {
    interior_kind kind;
    uint32_t camera;  /* The first of the file's that stands in it, or TSR_AT_REST. */
    camera view;      /* Of a room: down its longest way. */
    tsr_vec3 opening; /* Of a stage: the direction in which it is open. */
} interior;

/* `scratch` has room for the pose's draws. */
interior interior_find(const tsr_pose *pose, tsr_draw *scratch);

#endif
