/* Builds four-level page tables in a fixed pool. It never touches the CPU. */
#ifndef ARCH_PAGE_TABLES_H
#define ARCH_PAGE_TABLES_H

#include "memory_map.h"

#define PAGE_PRESENT (1ull << 0)
#define PAGE_WRITABLE (1ull << 1)
#define PAGE_PWT (1ull << 3)
#define PAGE_PCD (1ull << 4)
#define PAGE_LARGE (1ull << 7)
#define PAGE_NO_EXECUTE (1ull << 63)
#define PAGE_ADDRESS (PHYSICAL_LIMIT - PAGE_SIZE)

/* PWT and PCD choose an entry of the PAT, which cpu.c sets to match. */
#define PAGE_WRITE_COMBINING PAGE_PWT
#define PAGE_UNCACHED_MINUS PAGE_PCD /* Unless an MTRR makes it write-combining. */
#define PAGE_UNCACHED (PAGE_PWT | PAGE_PCD)

#define PAGE_TABLE_ENTRIES 512

typedef struct page_table {
    uint64_t entries[PAGE_TABLE_ENTRIES];
} page_table;

typedef struct page_tables {
    page_table *pool;      /* Zeroed. The first is the root. */
    uint64_t pool_address; /* Where the CPU finds the pool. */
    size_t capacity;
    size_t used; /* Besides the root. */
} page_tables;

/*
 * Maps whole pages in place of whatever was there, or unmaps them if `flags` is 0. It uses 2 MiB
 * pages where it can, and never 1 GiB pages, which VirtualBox lacks. False: the pool ran out.
 */
bool page_tables_map(page_tables *tables, uint64_t virtual, uint64_t physical, uint64_t size,
                     uint64_t flags);

/*
 * Maps the scattered ranges of `ram` end to end from `virtual`, a multiple of 2 MiB, and returns
 * their size. Up to `large_limit` bytes of 2 MiB pages come first, to keep their alignment, then up
 * to `small_limit` bytes of the 4 KiB pages round them. The limits bound the tables that it needs.
 */
uint64_t page_tables_gather(page_tables *tables, uint64_t virtual, const memory_map *ram,
                            uint64_t large_limit, uint64_t small_limit, uint64_t flags);

#endif
