/* From a place on the screen back into the scene. Places are in pixels of a pass's colour target.
 */
#ifndef TESSERA_PICK_H
#define TESSERA_PICK_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tsr_ray {
    tsr_vec3 origin, direction;
} tsr_ray;

/* The point of the world that shows at (x, y) with this depth, from 0 at near to 1 at far. */
tsr_vec3 tsr_unproject(const tsr_pass *pass, float x, float y, float depth);

/* The ray through (x, y), from the near plane, with a direction of length 1. */
tsr_ray tsr_pixel_ray(const tsr_pass *pass, float x, float y);

typedef struct tsr_hit {
    uint32_t draw, instance;
    uint32_t triangle; /* In the mesh's order. */
    float distance;    /* In lengths of the ray's direction. */
    tsr_vec3 point;
    tsr_vec3 normal; /* Of the triangle, toward the ray's origin, and of length 1. */
    bool is_back;
} tsr_hit;

/*
 * Finds the first triangle of a pass's draws that a ray meets, of the sides that would be drawn.
 * It knows nothing of masks, or of vertices that a shader moves, and passes through the sky.
 */
bool tsr_pick(const tsr_pass *pass, tsr_ray ray, tsr_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
