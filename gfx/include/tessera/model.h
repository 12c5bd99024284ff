/* Baked .tsm models, which are drawn in place. */
#ifndef TESSERA_MODEL_H
#define TESSERA_MODEL_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tsr_animation {
    const char *name;
    float seconds;
} tsr_animation;

typedef struct tsr_model {
    const tsr_draw *draws; /* Ready to be a pass's list. They show it at rest. */
    uint32_t draw_count;
    uint64_t triangle_count; /* Instances counted. */
    tsr_bounds bounds;       /* Of all the draws, in world space. */

    /*
     * Where world space's origin lies in the source file's coordinates. It is zero unless the model
     * was so far out that floats could not hold it. Subtract it from a camera in the file's units.
     */
    double origin[3];

    /* What a tsr_pose can do with it, and find in it. Names may be empty. */
    const tsr_animation *animations;
    const char *const *variants; /* The names of other sets of materials. */
    uint32_t animation_count, variant_count, camera_count, lamp_count;

    const struct tsr_model_parts *internal;
} tsr_model;

/* Checks a file's header, and says how much memory tsr_model_open needs for its descriptors. */
tsr_status tsr_model_size(const void *file, size_t file_size, size_t *size);

/*
 * Checks the checksum and every offset, count and index, then describes the model. `file` is 8-byte
 * aligned; it and `memory` outlive the model.
 */
tsr_status tsr_model_open(tsr_model *model, void *memory, size_t size, const void *file,
                          size_t file_size);

#ifdef __cplusplus
}
#endif

#endif
