#include "boost.h"

#include "pure/cpu_registers.h"
#include "x86.h"

#define CPUID_6_EAX_HWP (1u << 7)
#define CPUID_ADDRESS_SIZES_EBX_CPPC (1u << 27)

typedef struct method {
    uint32_t enable, capabilities, request; /* Registers. */
    uint64_t (*full_speed)(uint64_t capabilities);
} method;

/* Intel's IA32_PM_ENABLE and IA32_HWP_*, and AMD's CPPC_ENABLE, CAPABILITY_1 and REQUEST. */
static const method hwp = {0x770, 0x771, 0x774, hwp_full_speed};
static const method cppc = {0xc00102b1, 0xc00102b0, 0xc00102b3, cppc_full_speed};

static const method *chosen;

const char *boost_init(void)
{
    /* A host sets the clock itself, and may pass the flag on without the registers. */
    if (cpuid(1).ecx & CPUID_1_ECX_HYPERVISOR)
        return "none";
    if (cpuid(6).eax & CPUID_6_EAX_HWP)
        chosen = &hwp;
    else if (cpuid(CPUID_ADDRESS_SIZES).ebx & CPUID_ADDRESS_SIZES_EBX_CPPC)
        chosen = &cppc;
    boost_adopt();
    return chosen == &hwp ? "hwp" : chosen == &cppc ? "cppc" : "none";
}

/* Each reads its own capabilities, since the cores of one processor differ. */
void boost_adopt(void)
{
    if (!chosen)
        return;
    wrmsr(chosen->enable, 1);
    uint64_t request = chosen->full_speed(rdmsr(chosen->capabilities));
    if (request)
        wrmsr(chosen->request, request);
}
