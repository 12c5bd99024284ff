/* What a shader can see of the draw and the instance that it is running for. Include shader.h. */
#ifndef TESSERA_SHADER_DRAW_H
#define TESSERA_SHADER_DRAW_H

#include "../render.h"

#define TSR_MAX_VARYINGS 20
#define TSR_MAX_LOOKUPS 6

/* What stays the same throughout a draw, with the defaults filled in. */
typedef struct tsr_draw_state {
    const tsr_pass *pass;
    const tsr_mesh *mesh;
    const tsr_material *material; /* Never NULL. */
    tsr_color color;              /* The material's base colour, clamped to 0..1. */
    float mask_cutoff;
    tsr_compare alpha_test;
    tsr_vec3 eye; /* Where the pass's camera stands. An orthographic one is very far off. */
} tsr_draw_state;

typedef struct tsr_instance {
    tsr_mat4 model_to_clip;
    tsr_mat4 model_to_world;
    tsr_mat4 normal_to_world; /* Keeps directions but not lengths. */
    uint32_t index;
    uint32_t color; /* From the draw's instance_colors, or white. */
} tsr_instance;

#endif
