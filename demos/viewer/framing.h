/* A camera that a model just fills. */
#ifndef DEMOS_VIEWER_FRAMING_H
#define DEMOS_VIEWER_FRAMING_H

#include "demos/common/camera.h"

/* How far some points reach toward each side of the picture. */
typedef struct framing {
    tsr_vec3 centre, right, up, back;
    float fov, slopes[2];
    bool turns; /* The picture has to hold them from all round the centre. */
    float reach[4];
} framing;

/* `back` points from the model to the eye, and is not vertical. */
framing framing_start(tsr_vec3 centre, tsr_vec3 back, float fov, float aspect, bool turns);

/* `in_progress` is a framing. */
void framing_add(tsr_vec3 point, void *in_progress);

camera framing_finish(const framing *fit);

#endif
