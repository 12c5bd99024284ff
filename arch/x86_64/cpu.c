#include "cpu.h"

#include "bytes.h"
#include "x86.h"

enum {
    SELECTOR_STACK = 0x10, /* `syscall` takes the one after the code's. */
    SELECTOR_TSS = 0x18,
    DESCRIPTOR_PRESENT_TSS = 0x89
};
enum {
    XCR0_X87_SSE = 0x03,
    XCR0_AVX = 0x04,
    XCR0_AVX512 = 0xe0
};
enum {
    PAT_UC = 0,
    PAT_WC = 1,
    PAT_WB = 6,
    PAT_UC_MINUS = 7
};
enum {
    MXCSR_DEFAULT = 0x1f80
};

#define DESCRIPTOR_DATA 0x00cf93000000ffffull

#define CPUID_7_EBX_BMI1_AVX2 0x00000028u
#define CPUID_7_EBX_AVX512_F_DQ_BW_VL 0xc0030000u
#define CPUID_BRAND_STRING 0x80000002u

#define CPUID_7_EDX_HYBRID (1u << 15)
#define CPUID_TOPOLOGY 0x0b
#define TOPOLOGY_LEVEL_SMT 1
#define CPUID_CORE_TYPE 0x1a
#define CORE_TYPE_ATOM 0x20
#define CPUID_AMD_CORE 0x8000001eu
#define CPUID_AMD_TOPOLOGY 0x80000026u
#define AMD_TOPOLOGY_EAX_HETEROGENEOUS (1u << 30)

cpu_state *_Atomic cpus[PLATFORM_MAX_CPUS];

/* In long mode a TSS only says where the exception stacks are. */
static void load_descriptor_tables(cpu_state *self)
{
    for (int i = 0; i < IST_EMERGENCY; i++)
        self->tss.ist[i] = (uintptr_t)self->exception_stacks[i] + EXCEPTION_STACK_SIZE;
    self->tss.ist[IST_INTERRUPT - 1] = (uintptr_t)self->interrupt_stack + INTERRUPT_STACK_SIZE;
    self->tss.io_map_base = sizeof self->tss;

    uint64_t base = (uintptr_t)&self->tss;
    self->gdt[SELECTOR_CODE / 8] = DESCRIPTOR_CODE;
    self->gdt[SELECTOR_STACK / 8] = DESCRIPTOR_DATA;
    self->gdt[SELECTOR_TSS / 8] = (sizeof self->tss - 1) | (base & 0xffffff) << 16 |
                                  (uint64_t)DESCRIPTOR_PRESENT_TSS << 40 | (base >> 24) << 56;
    self->gdt[SELECTOR_TSS / 8 + 1] = base >> 32;

    descriptor_table table = {sizeof self->gdt - 1, self->gdt};
    __asm__ volatile("lgdt %0; ltr %w1" : : "m"(table), "r"(SELECTOR_TSS) : "memory");
}

/* CPUID can show AVX without XSAVE, and an XCR0 bit that leaf 0xD does not list faults. */
static uint32_t usable_xcr0(void)
{
    if (!(cpuid(1).ecx & CPUID_1_ECX_XSAVE))
        return 0;
    uint32_t supported = cpuid(0xd).eax;
    if (!(supported & XCR0_AVX))
        return XCR0_X87_SSE;
    return XCR0_X87_SSE | XCR0_AVX | ((supported & XCR0_AVX512) == XCR0_AVX512 ? XCR0_AVX512 : 0);
}

static void enable_vector_state(void)
{
    uint32_t mxcsr = MXCSR_DEFAULT;
    __asm__ volatile("fninit; ldmxcsr %0" : : "m"(mxcsr));

    uint32_t xcr0 = usable_xcr0();
    if (xcr0) {
        write_cr4(read_cr4() | CR4_OSXSAVE);
        __asm__ volatile("xsetbv" : : "c"(0), "a"(xcr0), "d"(0));
    }
}

/* The power-on values, but that PWT alone means write-combining. Both halves are alike. */
static void set_page_attributes(void)
{
    uint64_t half = PAT_WB | PAT_WC << 8 | PAT_UC_MINUS << 16 | PAT_UC << 24;
    wrmsr(IA32_PAT, half << 32 | half);
}

void cpu_init(cpu_state *self)
{
    self->self = self;
    wrmsr(IA32_GS_BASE, (uintptr_t)self);
    load_descriptor_tables(self);
    enable_vector_state();
    set_page_attributes();
}

uint64_t cpu_vector_features(void)
{
    uint32_t leaf1 = cpuid(1).ecx & (CPUID_1_ECX_POPCNT | CPUID_1_ECX_AVX);
    uint32_t leaf7 = cpuid(7).ebx & (CPUID_7_EBX_BMI1_AVX2 | CPUID_7_EBX_AVX512_F_DQ_BW_VL);
    return (uint64_t)leaf7 << 32 | leaf1 | usable_xcr0();
}

cpu_kind cpu_core_kind(void)
{
    if (cpuid(7).edx & CPUID_7_EDX_HYBRID)
        return cpuid(CPUID_CORE_TYPE).eax >> 24 == CORE_TYPE_ATOM ? CPU_EFFICIENCY
                                                                  : CPU_PERFORMANCE;
    cpuid_result amd = cpuid(CPUID_AMD_TOPOLOGY);
    if (amd.eax & AMD_TOPOLOGY_EAX_HETEROGENEOUS)
        return amd.ebx >> 28 ? CPU_EFFICIENCY : CPU_PERFORMANCE;
    return CPU_PLAIN;
}

uint32_t cpu_thread_bits(void)
{
    cpuid_result threads = cpuid(CPUID_TOPOLOGY);
    if (threads.ebx)
        return (threads.ecx >> 8 & 0xff) == TOPOLOGY_LEVEL_SMT ? threads.eax & 31 : 0;
    return (cpuid(CPUID_AMD_CORE).ebx >> 8 & 0xff) > 0; /* AMD's older ones have at most two. */
}

bool cpu_is_emulated(void)
{
    cpuid_result signature = cpuid(CPUID_HYPERVISOR);
    return (cpuid(1).ecx & CPUID_1_ECX_HYPERVISOR) && memcmp(&signature.ebx, "TCGT", 4) == 0;
}

const char *cpu_brand(void)
{
    static char brand[3 * sizeof(cpuid_result) + 1];
    for (uint32_t i = 0; i < 3; i++) {
        cpuid_result part = cpuid(CPUID_BRAND_STRING + i);
        memcpy(brand + i * sizeof part, &part, sizeof part);
    }

    /* Intel pads it with spaces in front, and AMD behind. */
    for (size_t end = sizeof brand - 1; end > 0 && brand[end - 1] <= ' '; end--)
        brand[end - 1] = '\0';
    const char *name = brand;
    while (*name == ' ')
        name++;
    return *name ? name : "x86-64";
}

uint32_t platform_current_cpu(void)
{
    return this_cpu()->number;
}
