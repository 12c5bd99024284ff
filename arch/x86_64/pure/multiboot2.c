#include "multiboot2.h"

enum {
    MULTIBOOT_TAG_TYPE_END = 0,
    MULTIBOOT_TAG_TYPE_CMDLINE = 1,
    MULTIBOOT_TAG_TYPE_MODULE = 3,
    MULTIBOOT_TAG_TYPE_MMAP = 6,
    MULTIBOOT_TAG_TYPE_FRAMEBUFFER = 8,
    MULTIBOOT_TAG_TYPE_ACPI_OLD = 14,
    MULTIBOOT_TAG_TYPE_ACPI_NEW = 15,
};

enum {
    MULTIBOOT_FRAMEBUFFER_TYPE_RGB = 1,
    MULTIBOOT_FRAMEBUFFER_TYPE_EGA_TEXT = 2
};
enum {
    MULTIBOOT_MEMORY_AVAILABLE = 1
};
enum {
    HEADER_SIZE = 8,
    TAG_ALIGNMENT = 8,
    MMAP_ENTRIES = 16,
    MMAP_ENTRY_SIZE = 24
};

/* Rows are padded by a few pixels, never to this. It bounds the memory that gets mapped. */
#define MAX_PITCH (8 * TSR_MAX_SIZE)

static const char damaged[] = "the boot loader's information is damaged";

static const char *read_command_line(byte_view tag, char *line)
{
    size_t length = 0;
    for (char c; (c = (char)view_read(tag, HEADER_SIZE + length, 1)) != '\0'; line[length++] = c) {
        if (length == COMMAND_LINE_MAX)
            return "the command line is longer than 4095 bytes";
    }
    line[length] = '\0';
    return NULL;
}

static const char *read_module(byte_view tag, boot_info *info)
{
    memory_range module = {view_read(tag, 8, 4), view_read(tag, 12, 4)};
    if (tag.size < 16 || module.start > module.end)
        return damaged;
    if (info->has_module)
        return "the boot loader gave more than one module, and a demo takes one model at most";
    info->has_module = true;
    info->module = module;
    return NULL;
}

/* Entries may be unsorted and may overlap. Reserved memory wins, so it is taken out last. */
static const char *read_memory_map(byte_view tag, memory_map *ram)
{
    size_t step = view_read(tag, 8, 4);
    if (step < MMAP_ENTRY_SIZE)
        return damaged;
    for (size_t at = MMAP_ENTRIES; at + MMAP_ENTRY_SIZE <= tag.size; at += step) {
        if (view_read(tag, at + 16, 4) == MULTIBOOT_MEMORY_AVAILABLE)
            memory_map_add(ram, view_read(tag, at, 8), view_read(tag, at + 8, 8));
    }
    for (size_t at = MMAP_ENTRIES; at + MMAP_ENTRY_SIZE <= tag.size; at += step) {
        if (view_read(tag, at + 16, 4) != MULTIBOOT_MEMORY_AVAILABLE)
            memory_map_remove(ram, view_read(tag, at, 8), view_read(tag, at + 8, 8));
    }
    return NULL;
}

/* It has no bits if it does not fit. */
static tsr_channel read_channel(byte_view tag, size_t offset, uint32_t pixel_bits)
{
    uint32_t shift = view_read(tag, offset, 1), bits = view_read(tag, offset + 1, 1);
    return bits <= 16 && shift + bits <= pixel_bits ? (tsr_channel){shift, bits} : (tsr_channel){0};
}

static boot_screen read_framebuffer(byte_view tag)
{
    uint32_t bits = view_read(tag, 28, 1), type = view_read(tag, 29, 1);
    boot_screen screen = {
        .address = view_read(tag, 8, 8),
        .pitch = view_read(tag, 16, 4),
        .width = view_read(tag, 20, 4),
        .height = view_read(tag, 24, 4),
        .bits = bits,
        /* GRUB puts the channels at 32, where the specification's prose would have 31. */
        .format = {(bits + 7) / 8, read_channel(tag, 32, bits), read_channel(tag, 34, bits),
                   read_channel(tag, 36, bits)},
    };
    tsr_format format = screen.format;

    /* UEFI gives address 0, with plausible sizes, for a display that has no framebuffer. */
    bool placed = screen.address != 0 && screen.address < PHYSICAL_LIMIT / 2;
    bool sized = screen.width >= 1 && screen.width <= TSR_MAX_SIZE && screen.height >= 1 &&
                 screen.height <= TSR_MAX_SIZE && screen.pitch >= screen.width * format.bytes &&
                 screen.pitch <= MAX_PITCH;
    bool coloured =
        bits >= 15 && bits <= 32 && format.red.bits && format.green.bits && format.blue.bits;

    if (placed && sized && type == MULTIBOOT_FRAMEBUFFER_TYPE_RGB && coloured)
        screen.kind = SCREEN_PIXELS;
    else if (placed && sized && type == MULTIBOOT_FRAMEBUFFER_TYPE_EGA_TEXT && bits == 16)
        screen.kind = SCREEN_TEXT;
    else
        screen = (boot_screen){.kind = SCREEN_NONE};
    return screen;
}

static void read_rsdp(byte_view tag, uint8_t *rsdp)
{
    for (size_t i = 0; i < ACPI_RSDP_SIZE; i++)
        rsdp[i] = view_read(tag, HEADER_SIZE + i, 1);
}

static const char *read_tag(byte_view tag, boot_info *info)
{
    switch (view_read(tag, 0, 4)) {
    case MULTIBOOT_TAG_TYPE_CMDLINE:
        return read_command_line(tag, info->command_line);
    case MULTIBOOT_TAG_TYPE_MODULE:
        return read_module(tag, info);
    case MULTIBOOT_TAG_TYPE_MMAP:
        return read_memory_map(tag, &info->ram);
    case MULTIBOOT_TAG_TYPE_FRAMEBUFFER:
        info->screen = read_framebuffer(tag);
        return NULL;
    case MULTIBOOT_TAG_TYPE_ACPI_OLD:
        if (info->rsdp[0] == 0) /* The new one wins, whichever comes first. */
            read_rsdp(tag, info->rsdp);
        return NULL;
    case MULTIBOOT_TAG_TYPE_ACPI_NEW:
        read_rsdp(tag, info->rsdp);
        return NULL;
    default:
        return NULL;
    }
}

const char *multiboot2_parse(byte_view bytes, boot_info *info)
{
    memset(info, 0, sizeof *info);
    bytes = view_part(bytes, 0, view_read(bytes, 0, 4));

    const char *problem = NULL;
    for (size_t at = HEADER_SIZE;;) {
        byte_view tag = view_part(bytes, at, view_read(bytes, at + 4, 4));
        if (tag.size < HEADER_SIZE)
            return damaged;
        if (view_read(tag, 0, 4) == MULTIBOOT_TAG_TYPE_END)
            break;
        const char *tag_problem = read_tag(tag, info);
        if (!problem)
            problem = tag_problem;
        at += align_up(tag.size, TAG_ALIGNMENT);
    }
    if (!problem && info->ram.count == 0)
        problem = "the boot loader gave no memory map";
    return problem;
}
