/*
 * The address space. Only the boot CPU changes it, and only before the others start, so no TLB is
 * ever shot down.
 *
 *   0          unmapped, to catch null pointers
 *   < 1 MiB    the page that other CPUs start on, one to one
 *   2 MiB      the kernel, one to one: code, constants, data
 *   < 1 GiB    what USB controllers read and write, one to one
 *   1 GiB      a program's variables that start as zero, however large they are
 *   1 TiB      the heap: all free RAM, end to end, however scattered it is
 *   2 TiB      windows on to devices, ACPI tables and the model, wherever they are
 */
#ifndef ARCH_PAGING_H
#define ARCH_PAGING_H

#include "pure/multiboot2.h"
#include "pure/page_tables.h"

extern const char image_start[], image_rodata[], image_data[], image_end[]; /* kernel.ld */
extern char program_bss_start[], program_bss_end[];
extern const char boot_stack_guard[]; /* boot.S */

/* Leaves boot.S's tables for the real ones, which do not map the boot loader's information. */
void paging_init(const boot_info *boot);

/* Zeroed memory below 1 GiB, mapped one to one and aligned to 64 KiB, or NULL. */
void *paging_take_for_devices(size_t size);

/* Maps the program's variables, and gives platform_allocate the rest. False: they do not fit. */
bool paging_build_heap(void);

/* Each maps physical memory at a new address and returns that, or NULL. */
const void *paging_map_constant(uint64_t physical, size_t size);
void *paging_map_device(uint64_t physical, size_t size);
void *paging_map_screen(uint64_t physical, size_t size);

/* Changes a window that paging_map_screen gave from uncached to write-combining. */
void paging_combine_writes(const void *window, uint64_t physical, size_t size);

/* The module, read-only and out of the start-up page's way, or NULL if memory is short. */
const void *paging_map_module(memory_range module);

/* Puts `code` on a page below 1 MiB for good, and returns its address, or 0 if none is free. */
uint64_t paging_place_startup_code(const void *code, size_t size);

/* Unmaps one page, so that touching it faults. False: there is no room for the page table. */
bool paging_make_guard(const void *page);

#endif
