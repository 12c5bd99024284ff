#include "firmware.h"

#include <stdlib.h>

void blob_set(blob *out, size_t at, uint64_t value, size_t size)
{
    memcpy(out->bytes + at, &value, size);
}

void blob_add(blob *out, uint64_t value, size_t size)
{
    blob_add_bytes(out, &value, size);
}

void blob_add_bytes(blob *out, const void *bytes, size_t size)
{
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

size_t mbi_open(blob *mbi, uint32_t type)
{
    size_t tag = mbi->size ? mbi->size : 8;
    mbi->size = tag;
    blob_add(mbi, type, 8);
    return tag;
}

void mbi_close(blob *mbi, size_t tag)
{
    blob_set(mbi, tag + 4, mbi->size - tag, 4);
    mbi->size = align_up(mbi->size, 8);
}

void mbi_add_tag(blob *mbi, uint32_t type, const void *payload, size_t size)
{
    size_t tag = mbi_open(mbi, type);
    blob_add_bytes(mbi, payload, size);
    mbi_close(mbi, tag);
}

void mbi_add_framebuffer(blob *mbi, boot_screen screen, uint8_t type)
{
    size_t tag = mbi_open(mbi, TAG_FRAMEBUFFER);
    blob_add(mbi, screen.address, 8);
    blob_add(mbi, screen.pitch, 4);
    blob_add(mbi, screen.width, 4);
    blob_add(mbi, screen.height, 4);
    blob_add(mbi, screen.bits, 1);
    blob_add(mbi, type, 3);
    blob_add_bytes(mbi, &screen.format.red, 2);
    blob_add_bytes(mbi, &screen.format.green, 2);
    blob_add_bytes(mbi, &screen.format.blue, 2);
    mbi_close(mbi, tag);
}

void mbi_add_memory_map(blob *mbi, const uint64_t (*entries)[3], size_t count, uint32_t step)
{
    size_t tag = mbi_open(mbi, TAG_MMAP);
    blob_add(mbi, step, 8);
    for (size_t i = 0; i < count; i++) {
        blob_add_bytes(mbi, entries[i], sizeof entries[i]);
        mbi->size += step - sizeof entries[i];
    }
    mbi_close(mbi, tag);
}

void mbi_finish(blob *mbi)
{
    mbi_close(mbi, mbi_open(mbi, 0));
    blob_set(mbi, 0, mbi->size, 4);
}

void mbi_sample(blob *mbi)
{
    static const uint64_t entries[][3] = {
        {0, 0x9fc00, 1}, {0x9fc00, 0x400, 2}, {0x100000, 0x3ee0000, 1}, {0xfffc0000, 0x40000, 2}};
    mbi_add_tag(mbi, TAG_CMDLINE, "frames=2", 9);
    mbi_add_tag(mbi, 2, "an unknown tag", 15);
    mbi_add_tag(mbi, TAG_MODULE, (uint32_t[]){0x4000, 0x1c6a0, 0}, 9);
    mbi_add_memory_map(mbi, entries, 4, 24);
    boot_screen screen = {
        SCREEN_PIXELS, 0xfd000000, 4096, 1024, 768, 32, {4, {16, 8}, {8, 8}, {0, 8}}};
    mbi_add_framebuffer(mbi, screen, 1);
    mbi_add_tag(mbi, TAG_RSDP_OLD, "RSD PTR ?BOCHS \0\1\2\3\4", 20);
    mbi_finish(mbi);
}

size_t acpi_open(blob *memory, const char *signature, size_t fixed_size)
{
    size_t table = memory->size ? memory->size : ACPI_RSDP_SIZE;
    memcpy(memory->bytes + table, signature, 4);
    memory->size = table + fixed_size;
    return table;
}

void acpi_close(blob *memory, size_t table)
{
    blob_set(memory, table + 4, memory->size - table, 4);
}

void acpi_add_cpu(blob *memory, bool x2apic, uint32_t id, uint32_t flags)
{
    if (x2apic)
        blob_add_bytes(memory, (uint32_t[]){9 | 16 << 8, id, flags, 0}, 16);
    else
        blob_add_bytes(memory, (uint32_t[]){0 | 8 << 8 | id << 24, flags}, 8);
}

void acpi_finish(blob *memory, bool extended, const size_t *tables, size_t count)
{
    size_t root = acpi_open(memory, extended ? "XSDT" : "RSDT", 36);
    for (size_t i = 0; i < count; i++)
        blob_add(memory, tables[i], extended ? 8 : 4);
    acpi_close(memory, root);
    blob_set(memory, 0, 0x2052545020445352, 8); /* "RSD PTR " */
    blob_set(memory, 15, extended ? 2 : 0, 1);
    blob_set(memory, extended ? 24 : 16, root, 4);
}

void acpi_sample(blob *memory, bool extended)
{
    size_t dsdt = acpi_open(memory, "DSDT", 36);
    blob_add_bytes(memory, "\x08_S5_\x12\x06\x02\x0a\x05\x0a\x06", 12);
    acpi_close(memory, dsdt);

    /* The short one is QEMU's, and the long one has only the newer fields. */
    size_t fadt = acpi_open(memory, "FACP", extended ? 244 : 116);
    blob_set(memory, fadt + 48, 0xb2, 4);
    blob_set(memory, fadt + 52, 0xf1, 1);
    blob_set(memory, fadt + (extended ? 140 : 40), dsdt, 4);
    blob_set(memory, fadt + (extended ? 176 : 64), 0x604, 4);
    blob_set(memory, fadt + (extended ? 212 : 76), 0x608, 4);
    if (extended) {
        blob_set(memory, fadt + 112, 1 << 10, 4);
        memory->bytes[fadt + 116] = memory->bytes[fadt + 172] = memory->bytes[fadt + 208] = 1;
        blob_set(memory, fadt + 120, 0xcf9, 8);
        blob_set(memory, fadt + 128, 0x0f, 1);
    }
    acpi_close(memory, fadt);

    size_t madt = acpi_open(memory, "APIC", 44);
    acpi_add_cpu(memory, false, 0, 1);
    acpi_add_cpu(memory, false, 2, 1);
    acpi_add_cpu(memory, true, 300, 1);
    acpi_close(memory, madt);

    size_t hpet = acpi_open(memory, "HPET", 56);
    blob_set(memory, hpet + 44, 0xfed00000, 8);
    acpi_close(memory, hpet);
    acpi_finish(memory, extended, (size_t[]){fadt, madt, hpet}, 3);
}

static void *copy_of(const uint8_t *bytes, size_t size)
{
    return size ? memcpy(malloc(size), bytes, size) : NULL;
}

const char *mbi_parse_copy(const uint8_t *bytes, size_t size, boot_info *info)
{
    uint8_t *copy = copy_of(bytes, size);
    const char *problem = multiboot2_parse((byte_view){copy, size}, info);
    free(copy);
    return problem;
}

static byte_view physical_memory;
static void *mappings[2048];
static size_t mapping_count;

static const void *map_copy(uint64_t address, size_t size)
{
    if (mapping_count == sizeof mappings / sizeof mappings[0])
        abort(); /* The kernel's page tables could not take any number. */
    byte_view part = view_part(physical_memory, address, size);
    return mappings[mapping_count++] = copy_of(part.data, part.size);
}

void acpi_parse_copy(const uint8_t *memory, size_t size, acpi_info *info)
{
    uint8_t rsdp[ACPI_RSDP_SIZE] = {0};
    memcpy(rsdp, memory, size < sizeof rsdp ? size : sizeof rsdp);
    physical_memory = (byte_view){memory, size};
    acpi_parse(rsdp, map_copy, info);
    while (mapping_count > 0)
        free(mappings[--mapping_count]);
}
