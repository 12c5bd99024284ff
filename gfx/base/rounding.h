/* Each task sets the floating-point mode for itself, so that the caller's cannot change a pixel. */
#ifndef GFX_BASE_ROUNDING_H
#define GFX_BASE_ROUNDING_H

#include <stdint.h>

#define MXCSR_PE 0x0020 /* Already set, which lets QEMU use the host's arithmetic. */
#define MXCSR_DAZ 0x0040
#define MXCSR_ALL_MASKED 0x1f80
#define MXCSR_FTZ 0x8000

static inline void restore_rounding(uint32_t mxcsr)
{
    __asm__ volatile("ldmxcsr %0" : : "m"(mxcsr) : "memory");
}

/* Rounds to nearest, and treats denormals as zero because they are slow. Returns the old mode. */
static inline uint32_t fix_rounding(void)
{
    uint32_t saved;
    __asm__ volatile("stmxcsr %0" : "=m"(saved));
    restore_rounding(MXCSR_FTZ | MXCSR_ALL_MASKED | MXCSR_DAZ | MXCSR_PE);
    return saved;
}

#endif
