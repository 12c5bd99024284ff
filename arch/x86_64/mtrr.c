#include "mtrr.h"

#include "x86.h"

enum {
    IA32_MTRRCAP = 0x0fe,
    IA32_MTRR_PHYSBASE0 = 0x200, /* Then PHYSMASK0, PHYSBASE1 and so on. */
    IA32_MTRR_FIX64K_00000 = 0x250,
    IA32_MTRR_FIX16K_80000 = 0x258,
    IA32_MTRR_FIX4K_C0000 = 0x268,
    IA32_MTRR_DEF_TYPE = 0x2ff,
};
enum {
    MTRRCAP_VCNT = 0xff,
    MTRRCAP_FIX = 1 << 8
};
enum {
    MAX_SAVED = 2 * MTRRCAP_VCNT + 12
};

static struct {
    uint32_t msr;
    uint64_t value;
} saved[MAX_SAVED];
static unsigned saved_count;

static void save_run(uint32_t first, unsigned count)
{
    for (uint32_t msr = first; msr < first + count; msr++) {
        saved[saved_count].msr = msr;
        saved[saved_count++].value = rdmsr(msr);
    }
}

void mtrr_save(void)
{
    if (!(cpuid(1).edx & CPUID_1_EDX_MTRR))
        return;
    uint64_t capabilities = rdmsr(IA32_MTRRCAP);
    save_run(IA32_MTRR_PHYSBASE0, 2 * (capabilities & MTRRCAP_VCNT));
    if (capabilities & MTRRCAP_FIX) {
        save_run(IA32_MTRR_FIX64K_00000, 1);
        save_run(IA32_MTRR_FIX16K_80000, 2);
        save_run(IA32_MTRR_FIX4K_C0000, 8);
    }
    save_run(IA32_MTRR_DEF_TYPE, 1); /* Last, because it turns the others on. */
}

static void flush_caches_and_tlb(void)
{
    __asm__ volatile("wbinvd" : : : "memory");
    write_cr3(read_cr3());
}

void mtrr_adopt(void)
{
    bool alike = true;
    for (unsigned i = 0; i < saved_count; i++)
        alike = alike && rdmsr(saved[i].msr) == saved[i].value;
    if (alike)
        return;

    /* Intel's sequence: nothing may be cached under one type and then used under another. */
    uint64_t cr0 = read_cr0();
    write_cr0(cr0 | CR0_CD);
    flush_caches_and_tlb();
    wrmsr(IA32_MTRR_DEF_TYPE, 0);
    for (unsigned i = 0; i < saved_count; i++)
        wrmsr(saved[i].msr, saved[i].value);
    flush_caches_and_tlb();
    write_cr0(cr0);
}
