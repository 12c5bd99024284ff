#include "mtrr.h"

#include "bytes.h"
#include "core/base.h"
#include "pure/cpu_registers.h"
#include "x86.h"

enum {
    IA32_MTRRCAP = 0x0fe,
    IA32_MTRR_PHYSBASE0 = 0x200, /* Then PHYSMASK0, PHYSBASE1 and so on. */
    IA32_MTRR_DEF_TYPE = 0x2ff,
};
enum {
    MTRRCAP_VCNT = 0xff,
    MTRRCAP_FIX = 1 << 8
};

/* IA32_MTRR_FIX64K_00000, then the two FIX16K and the eight FIX4K. */
static const uint16_t fixed_registers[MTRR_FIXED_COUNT] = {0x250, 0x258, 0x259, 0x268, 0x269, 0x26a,
                                                           0x26b, 0x26c, 0x26d, 0x26e, 0x26f};

static mtrr_values saved;
static bool has_saved;

/* False: this CPU has none. */
static bool read_values(mtrr_values *values)
{
    if (!(cpuid(1).edx & CPUID_1_EDX_MTRR))
        return false;
    uint64_t capabilities = rdmsr(IA32_MTRRCAP);
    *values = (mtrr_values){
        .default_type = rdmsr(IA32_MTRR_DEF_TYPE),
        .variable_count = MIN(capabilities & MTRRCAP_VCNT, MTRR_MAX_VARIABLE),
        .fixed_count = capabilities & MTRRCAP_FIX ? MTRR_FIXED_COUNT : 0,
    };
    for (uint32_t i = 0; i < values->variable_count; i++) {
        values->variable[i].base = rdmsr(IA32_MTRR_PHYSBASE0 + 2 * i);
        values->variable[i].mask = rdmsr(IA32_MTRR_PHYSBASE0 + 2 * i + 1);
    }
    for (uint32_t i = 0; i < values->fixed_count; i++)
        values->fixed[i] = rdmsr(fixed_registers[i]);
    return true;
}

static void flush_caches_and_tlb(void)
{
    __asm__ volatile("wbinvd" : : : "memory");
    write_cr3(read_cr3());
}

/* Intel's sequence: nothing may be cached under one type and then used under another. */
static void write_values(const mtrr_values *values)
{
    uint64_t cr0 = read_cr0();
    write_cr0(cr0 | CR0_CD);
    flush_caches_and_tlb();
    wrmsr(IA32_MTRR_DEF_TYPE, 0);
    for (uint32_t i = 0; i < values->variable_count; i++) {
        wrmsr(IA32_MTRR_PHYSBASE0 + 2 * i, values->variable[i].base);
        wrmsr(IA32_MTRR_PHYSBASE0 + 2 * i + 1, values->variable[i].mask);
    }
    for (uint32_t i = 0; i < values->fixed_count; i++)
        wrmsr(fixed_registers[i], values->fixed[i]);
    wrmsr(IA32_MTRR_DEF_TYPE, values->default_type); /* Last, because it turns the others on. */
    flush_caches_and_tlb();
    write_cr0(cr0);
}

void mtrr_save(void)
{
    has_saved = read_values(&saved);
}

void mtrr_adopt(void)
{
    mtrr_values own;
    if (!has_saved || !read_values(&own))
        return;
    mtrr_values wanted = own;
    if (mtrr_imitate(&wanted, &saved) && memcmp(&wanted, &own, sizeof own) != 0)
        write_values(&wanted);
}
