/* Finds each misuse of a descriptor before anything is drawn, so that no stage has to. */
#ifndef GFX_PASS_CHECK_H
#define GFX_PASS_CHECK_H

#include <tessera/render.h>

#define MAX_SAMPLES 4

/* All of a pass but its draws. */
tsr_status tsr_check_pass(const tsr_pass *pass, const tsr_limits *limits);

/* A draw, its mesh, and its material's textures. */
tsr_status tsr_check_draw(const tsr_draw *draw);

/* Whether the renderer can call a shader, which may be NULL, with an instruction set. */
tsr_status tsr_check_shader(const tsr_shader *shader, tsr_simd simd);

#endif
