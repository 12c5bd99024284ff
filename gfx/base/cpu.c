/* Which instruction sets this CPU has, and whether the kernel has enabled their registers. */
#include <cpuid.h>

#include <tessera/render.h>

#define XCR0_SSE_AVX 0x06
#define XCR0_OPMASK_ZMM 0xe0

static bool has_all(uint32_t word, uint32_t bits)
{
    return (word & bits) == bits;
}

tsr_simd tsr_simd_best(void)
{
    uint32_t eax = 0, ebx = 0, ecx = 0, edx = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT))
        return TSR_SIMD_SSE2;

    uint32_t xcr0;
    __asm__ volatile("xgetbv" : "=a"(xcr0), "=d"(edx) : "c"(0));
    if (!has_all(xcr0, XCR0_SSE_AVX) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !has_all(ebx, bit_AVX2 | bit_BMI))
        return TSR_SIMD_SSE2;

    if (!has_all(xcr0, XCR0_OPMASK_ZMM) ||
        !has_all(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | (uint32_t)bit_AVX512VL))
        return TSR_SIMD_AVX2;
    return TSR_SIMD_AVX512;
}

bool tsr_simd_supported(tsr_simd simd)
{
    return (unsigned)simd <= (unsigned)tsr_simd_best();
}
