/* The processor's registers and single instructions. The constants also serve assembly files. */
#ifndef ARCH_X86_H
#define ARCH_X86_H

#define CR0_PE 0x00000001
#define CR0_MP 0x00000002
#define CR0_ET 0x00000010
#define CR0_NE 0x00000020
#define CR0_WP 0x00010000
#define CR0_CD 0x40000000
#define CR0_PG 0x80000000

#define CR4_PAE 0x00020
#define CR4_MCE 0x00040
#define CR4_OSFXSR 0x00200
#define CR4_OSXMMEXCPT 0x00400
#define CR4_OSXSAVE 0x40000

#define IA32_PAT 0x277
#define IA32_EFER 0xc0000080
#define IA32_STAR 0xc0000081
#define IA32_LSTAR 0xc0000082
#define IA32_FMASK 0xc0000084
#define IA32_FS_BASE 0xc0000100
#define IA32_GS_BASE 0xc0000101
#define EFER_SCE 0x001
#define EFER_LME 0x100
#define EFER_NXE 0x800

#define CPUID_HYPERVISOR 0x40000000
#define CPUID_EXTENDED 0x80000000
#define CPUID_EXTENDED_FEATURES 0x80000001
#define CPUID_ADDRESS_SIZES 0x80000008
#define CPUID_EXTENDED_EDX_NX 0x00100000
#define CPUID_EXTENDED_EDX_LM 0x20000000

/* Every GDT has the one segment that long mode needs, already marked as accessed. */
#define SELECTOR_CODE 0x08
#define DESCRIPTOR_CODE 0x00af9b000000ffff

#ifndef __ASSEMBLER__

#include <stdbool.h>
#include <stdint.h>

enum {
    CPUID_1_ECX_X2APIC = 1 << 21,
    CPUID_1_ECX_POPCNT = 1 << 23,
    CPUID_1_ECX_XSAVE = 1 << 26,
    CPUID_1_ECX_AVX = 1 << 28,
    CPUID_1_EDX_APIC = 1 << 9,
    CPUID_1_EDX_MTRR = 1 << 12,
};
#define CPUID_1_ECX_HYPERVISOR (1u << 31)

typedef struct cpuid_result {
    uint32_t eax, ebx, ecx, edx;
} cpuid_result;

/* Subleaf 0, or zeroes if the CPU lacks the leaf: Intel's would answer with another leaf. */
static inline cpuid_result cpuid(uint32_t leaf)
{
    cpuid_result r;
    __asm__ volatile("cpuid"
                     : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx)
                     : "a"(leaf & (CPUID_EXTENDED | CPUID_HYPERVISOR)), "c"(0));
    if (leaf > r.eax)
        return (cpuid_result){0};
    __asm__ volatile("cpuid"
                     : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx)
                     : "a"(leaf), "c"(0));
    return r;
}

static inline uint64_t rdmsr(uint32_t msr)
{
    uint32_t low, high;
    __asm__ volatile("rdmsr" : "=a"(low), "=d"(high) : "c"(msr));
    return (uint64_t)high << 32 | low;
}

static inline void wrmsr(uint32_t msr, uint64_t value)
{
    __asm__ volatile("wrmsr" : : "c"(msr), "a"((uint32_t)value), "d"(value >> 32) : "memory");
}

/* The fence keeps the counter from being read ahead of earlier instructions. */
static inline uint64_t rdtsc(void)
{
    uint32_t low, high;
    __asm__ volatile("lfence; rdtsc" : "=a"(low), "=d"(high) : : "memory");
    return (uint64_t)high << 32 | low;
}

#define DEFINE_CONTROL_REGISTER(name)                                   \
    static inline uint64_t read_##name(void)                            \
    {                                                                   \
        uint64_t value;                                                 \
        __asm__ volatile("mov %%" #name ", %0" : "=r"(value));          \
        return value;                                                   \
    }                                                                   \
    static inline void write_##name(uint64_t value)                     \
    {                                                                   \
        __asm__ volatile("mov %0, %%" #name : : "r"(value) : "memory"); \
    }

DEFINE_CONTROL_REGISTER(cr0)
DEFINE_CONTROL_REGISTER(cr2)
DEFINE_CONTROL_REGISTER(cr3)
DEFINE_CONTROL_REGISTER(cr4)

#define DEFINE_PORT_ACCESS(bits)                                      \
    static inline uint##bits##_t in##bits(uint16_t port)              \
    {                                                                 \
        uint##bits##_t value;                                         \
        __asm__ volatile("in %1, %0" : "=a"(value) : "d"(port));      \
        return value;                                                 \
    }                                                                 \
    static inline void out##bits(uint16_t port, uint##bits##_t value) \
    {                                                                 \
        __asm__ volatile("out %0, %1" : : "a"(value), "d"(port));     \
    }

DEFINE_PORT_ACCESS(8)
DEFINE_PORT_ACCESS(16)
DEFINE_PORT_ACCESS(32)

/* The operand of lgdt and lidt. */
typedef struct __attribute__((packed)) descriptor_table {
    uint16_t limit;
    const void *base;
} descriptor_table;

static inline void disable_interrupts(void)
{
    __asm__ volatile("cli" : : : "memory");
}

static inline void enable_interrupts(void)
{
    __asm__ volatile("sti" : : : "memory");
}

/* sti takes effect one instruction late, so an interrupt that is already due ends the halt. */
static inline void enable_interrupts_and_halt(void)
{
    __asm__ volatile("sti; hlt" : : : "memory");
}

static inline _Noreturn void halt_forever(void)
{
    for (;;)
        __asm__ volatile("cli; hlt");
}

#endif
#endif
