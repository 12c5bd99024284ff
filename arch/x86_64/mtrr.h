/*
 * The memory type range registers must be alike on all CPUs, and some firmware sets them only on
 * the boot CPU. The others would then run with their memory uncached.
 */
#ifndef ARCH_MTRR_H
#define ARCH_MTRR_H

/* The boot CPU notes its values. */
void mtrr_save(void);

/* Another CPU takes them, with its interrupts off. One with too few registers keeps its own. */
void mtrr_adopt(void);

#endif
