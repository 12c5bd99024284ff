/* Writes what a boot loader and ACPI firmware would, for the parsers to read. */
#ifndef TESTS_ARCH_FIRMWARE_H
#define TESTS_ARCH_FIRMWARE_H

#include "arch/x86_64/pure/multiboot2.h"

/* It starts all zero, and grows at the end. */
typedef struct blob {
    uint8_t bytes[32768];
    size_t size;
} blob;

void blob_set(blob *out, size_t at, uint64_t value, size_t size);
void blob_add(blob *out, uint64_t value, size_t size);
void blob_add_bytes(blob *out, const void *bytes, size_t size);

enum {
    TAG_CMDLINE = 1,
    TAG_MODULE = 3,
    TAG_MMAP = 6,
    TAG_FRAMEBUFFER = 8,
    TAG_RSDP_OLD = 14
};
enum {
    TAG_RSDP_NEW = 15
};

/* A tag is opened, filled and closed. mbi_open returns what mbi_close needs. */
size_t mbi_open(blob *mbi, uint32_t type);
void mbi_close(blob *mbi, size_t tag);
void mbi_add_tag(blob *mbi, uint32_t type, const void *payload, size_t size);
void mbi_add_framebuffer(blob *mbi, boot_screen screen, uint8_t type);
void mbi_finish(blob *mbi);

/* Rows of start, size and type, `step` bytes apart. */
void mbi_add_memory_map(blob *mbi, const uint64_t (*entries)[3], size_t count, uint32_t step);

/* A PC with a command line, a module, 64 MiB of memory, a screen and an RSDP. */
void mbi_sample(blob *mbi);

/*
 * ACPI tables lie in a blob that stands for physical memory, and whose first bytes are the RSDP.
 * acpi_open returns the table's address.
 */
size_t acpi_open(blob *memory, const char *signature, size_t fixed_size);
void acpi_close(blob *memory, size_t table);
void acpi_add_cpu(blob *memory, bool x2apic, uint32_t id, uint32_t flags);
void acpi_finish(blob *memory, bool extended, const size_t *tables, size_t count);

/* A PC with three CPUs, an HPET, and a FADT that leads to a DSDT. */
void acpi_sample(blob *memory, bool extended);

/* These parse copies of exactly the right size, so that ASan sees any read past an end. */
const char *mbi_parse_copy(const uint8_t *bytes, size_t size, boot_info *info);
void acpi_parse_copy(const uint8_t *memory, size_t size, acpi_info *info);

#endif
