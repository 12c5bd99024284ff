/* Reads the boot information that a Multiboot2 loader leaves in memory. */
#ifndef ARCH_MULTIBOOT2_H
#define ARCH_MULTIBOOT2_H

#include "acpi.h"
#include "memory_map.h"

#include <tessera/surface.h>

#define MULTIBOOT2_BOOTLOADER_MAGIC 0x36d76289
#define COMMAND_LINE_MAX 4095

typedef struct boot_screen {
    enum {
        SCREEN_NONE,   /* No tag, or a mode that cannot be drawn on. */
        SCREEN_TEXT,   /* Width and height count 2-byte EGA character cells. */
        SCREEN_PIXELS, /* With `format`, it makes a valid surface. */
    } kind;
    uint64_t address;
    uint32_t pitch, width, height, bits;
    tsr_format format;
} boot_screen;

/* It holds copies, so the loader's own memory is free afterwards. */
typedef struct boot_info {
    char command_line[COMMAND_LINE_MAX + 1];
    memory_map ram; /* What firmware calls available: the kernel and the module lie in it. */
    boot_screen screen;
    bool has_module;
    memory_range module;          /* The first one, to the byte. It may be empty. */
    uint8_t rsdp[ACPI_RSDP_SIZE]; /* All zero without ACPI. */
} boot_info;

/*
 * Returns NULL, or why the kernel cannot go on. Even then `info` has all that could be read, so
 * that the reason can be shown on the screen.
 */
const char *multiboot2_parse(byte_view bytes, boot_info *info);

#endif
