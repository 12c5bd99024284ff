/* The peer: Mesa's llvmpipe, through EGL with no display. A process has one. */
#ifndef ISO_BENCH_LLVMPIPE_H
#define ISO_BENCH_LLVMPIPE_H

#include <tessera/render.h>

typedef enum peer_method {
    PEER_DIRECT,
    PEER_DEPTH_FIRST, /* A pass for depth alone spares a costly shader the hidden pixels. */

    /*
     * For comparing pictures, since it is slow. OpenGL lights one pixel in each row or column of a
     * line; this fills Tessera's rectangle. The lines must not cross the near plane.
     */
    PEER_RECTANGLES,
} peer_method;

/* Whether a pass has PBR or shadows. Only then can it be drawn with PEER_DEPTH_FIRST. */
bool llvmpipe_is_costly(const tsr_pass *pass);

/*
 * Starts llvmpipe for so many CPUs and gives it a pass's draws. The pass's uniforms are a
 * tsr_lighting. Returns llvmpipe's name and version.
 */
const char *llvmpipe_open(const tsr_pass *pass, uint32_t cpus);

/* Replaces the framebuffer. */
void llvmpipe_resize(uint32_t width, uint32_t height);

/*
 * Hands over a frame, shadow map included, which may still be in progress when the next begins.
 * Only the camera and the eye may differ from those of the pass that it was opened with.
 */
void llvmpipe_draw(const tsr_pass *pass, peer_method method);
void llvmpipe_finish(void);

/* The last frame, as packed rows of 0xAARRGGBB from the top. */
void llvmpipe_read(uint32_t *pixels);

#endif
