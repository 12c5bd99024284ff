/* The peer: Mesa's llvmpipe, through EGL with no display. A process has one. */
#ifndef ISO_BENCH_LLVMPIPE_H
#define ISO_BENCH_LLVMPIPE_H

#include <tessera/render.h>

/* Starts llvmpipe for so many CPUs and gives it a pass's draws. Returns its name and version. */
const char *llvmpipe_open(const tsr_pass *pass, uint32_t cpus);

/* Replaces the framebuffer. */
void llvmpipe_resize(uint32_t width, uint32_t height);

/* Hands over a frame, which may still be in progress when the next begins. */
void llvmpipe_draw(tsr_mat4 view_projection);
void llvmpipe_finish(void);

/* The last frame, as packed rows of 0xAARRGGBB from the top. */
void llvmpipe_read(uint32_t *pixels);

#endif
