#include <cpuid.h>

#include "kernel.h"

#define CR0_MONITOR (1UL << 1)
#define CR0_EMULATE (1UL << 2)
#define CR0_TASK_SWITCHED (1UL << 3)
#define CR4_FXSR (1UL << 9)
#define CR4_SIMD_EXCEPTIONS (1UL << 10)
#define CR4_XSAVE (1UL << 18)
#define XCR0_UP_TO_AVX512 0xe7 /* x87, SSE, AVX, and AVX-512's three parts. */

void enable_vector_state(void)
{
    uint32_t a, b, c, d;
    __cpuid(1, a, b, c, d);
    const uint32_t has_xsave = c & bit_XSAVE;

    uint64_t cr0, cr4;
    __asm__ volatile("mov %%cr0, %0; mov %%cr4, %1" : "=r"(cr0), "=r"(cr4));
    cr0 = (cr0 | CR0_MONITOR) & ~(CR0_EMULATE | CR0_TASK_SWITCHED);
    cr4 |= CR4_FXSR | CR4_SIMD_EXCEPTIONS | (has_xsave ? CR4_XSAVE : 0);
    __asm__ volatile("mov %0, %%cr0; mov %1, %%cr4; fninit" : : "r"(cr0), "r"(cr4));

    if (has_xsave) {
        __cpuid_count(0xd, 0, a, b, c, d);
        __asm__ volatile("xsetbv" : : "a"(a & XCR0_UP_TO_AVX512), "d"(0), "c"(0));
    }
}
