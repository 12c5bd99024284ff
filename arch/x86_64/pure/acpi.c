#include "acpi.h"

enum {
    RSDP_V1_SIZE = 20,
    RSDP_REVISION = 15,
    RSDP_RSDT_ADDRESS = 16,
    RSDP_XSDT_ADDRESS = 24
};
enum {
    SIGNATURE_SIZE = 4,
    HEADER_LENGTH = 4,
    HEADER_SIZE = 36
};
enum {
    GAS_SYSTEM_MEMORY = 0,
    GAS_SYSTEM_IO = 1,
    GAS_ADDRESS = 4
};
enum {
    HPET_BASE_ADDRESS = 40
};

enum {
    MADT_ENTRIES = 44,
    MADT_LOCAL_APIC = 0,
    MADT_LOCAL_X2APIC = 9,
    MADT_ENABLED = 1 << 0
};

enum {
    FADT_DSDT = 40,
    FADT_SMI_CMD = 48,
    FADT_ACPI_ENABLE = 52,
    FADT_PM1A_CNT_BLK = 64,
    FADT_PM1B_CNT_BLK = 68,
    FADT_PM_TMR_BLK = 76,
    FADT_FLAGS = 112,
    FADT_RESET_REG = 116,
    FADT_RESET_VALUE = 128,
    FADT_X_DSDT = 140,
    FADT_X_PM1A_CNT_BLK = 172,
    FADT_X_PM1B_CNT_BLK = 184,
    FADT_X_PM_TMR_BLK = 208,
    FADT_SLEEP_CONTROL_REG = 244,
};
enum {
    FADT_RESET_REG_SUP = 1 << 10,
    FADT_HW_REDUCED_ACPI = 1 << 20
};

enum {
    DMAR_FLAGS = 37,
    DMAR_X2APIC_OPT_OUT = 1 << 1
};

enum {
    AML_ZERO_OP = 0x00,
    AML_ONE_OP = 0x01,
    AML_NAME_OP = 0x08,
    AML_BYTE_PREFIX = 0x0a,
    AML_WORD_PREFIX = 0x0b,
    AML_DWORD_PREFIX = 0x0c,
    AML_PACKAGE_OP = 0x12,
    AML_ROOT_CHAR = 0x5c,
};

/* Far above any real machine's. They bound the time and the mappings that damage can cost. */
enum {
    MAX_TABLES = 256,
    MAX_TABLE_SIZE = 16 << 20
};

static bool has_signature(byte_view bytes, const char *signature)
{
    return bytes.size >= SIGNATURE_SIZE && memcmp(bytes.data, signature, SIGNATURE_SIZE) == 0;
}

static byte_view map_view(acpi_map_function *map, uint64_t address, size_t size)
{
    const uint8_t *data = address ? map(address, size) : NULL;
    return (byte_view){data, data ? size : 0};
}

/* Checksums are not tested: working machines ship tables with wrong ones. */
static byte_view map_table(acpi_map_function *map, uint64_t address)
{
    size_t length = view_read(map_view(map, address, HEADER_SIZE), HEADER_LENGTH, 4);
    if (length < HEADER_SIZE || length > MAX_TABLE_SIZE)
        return (byte_view){0};
    return map_view(map, address, length);
}

/* The address in a Generic Address Structure, if it is in `space`. */
static uint64_t read_gas(byte_view table, size_t offset, uint8_t space)
{
    return view_read(table, offset, 1) == space ? view_read(table, offset + GAS_ADDRESS, 8) : 0;
}

static uint16_t as_port(uint64_t address)
{
    return address <= UINT16_MAX ? address : 0;
}

static acpi_register read_register(byte_view table, size_t offset)
{
    uint64_t address = read_gas(table, offset, GAS_SYSTEM_MEMORY);
    return address ? (acpi_register){address, true}
                   : (acpi_register){as_port(read_gas(table, offset, GAS_SYSTEM_IO)), false};
}

static void add_cpu(acpi_info *info, uint32_t id, uint32_t flags)
{
    /* The broadcast ids mark unused entries. */
    if (!(flags & MADT_ENABLED) || id == UINT32_MAX || info->cpu_count == PLATFORM_MAX_CPUS)
        return;
    for (uint32_t i = 0; i < info->cpu_count; i++) {
        if (info->apic_ids[i] == id)
            return;
    }
    info->apic_ids[info->cpu_count++] = id;
}

static void read_madt(byte_view madt, acpi_info *info)
{
    info->has_madt = true;
    for (size_t at = MADT_ENTRIES;;) {
        byte_view entry = view_part(madt, at, view_read(madt, at + 1, 1));
        if (entry.size < 2)
            return;
        uint8_t type = view_read(entry, 0, 1);
        if (type == MADT_LOCAL_APIC && view_read(entry, 3, 1) != UINT8_MAX)
            add_cpu(info, view_read(entry, 3, 1), view_read(entry, 4, 4));
        else if (type == MADT_LOCAL_X2APIC)
            add_cpu(info, view_read(entry, 4, 4), view_read(entry, 8, 4));
        at += entry.size;
    }
}

/* Reads the AML constant at `*at` and steps over it. False: it is something else. */
static bool read_aml_integer(byte_view aml, size_t *at, uint32_t *value)
{
    uint8_t opcode = view_read(aml, *at, 1);
    bool prefixed = opcode >= AML_BYTE_PREFIX && opcode <= AML_DWORD_PREFIX;
    size_t size = prefixed ? 1u << (opcode - AML_BYTE_PREFIX) : 0;
    *value = prefixed ? view_read(aml, *at + 1, size) : opcode;
    *at += 1 + size;
    return *at <= aml.size && (prefixed || opcode == AML_ZERO_OP || opcode == AML_ONE_OP);
}

/* `at` is just after the PackageOp. A package of one element has both types in it. */
static bool read_s5_package(byte_view aml, size_t at, acpi_info *info)
{
    at += 1 + (view_read(aml, at, 1) >> 6); /* PkgLength's top bits count its further bytes. */
    size_t elements = view_read(aml, at++, 1);
    uint32_t a, b;
    if (elements == 0 || !read_aml_integer(aml, &at, &a))
        return false;
    if (elements == 1)
        b = a >> 8;
    else if (!read_aml_integer(aml, &at, &b))
        return false;
    info->s5_type_a = a & 7;
    info->s5_type_b = b & 7;
    return true;
}

/* Looks for the bytes of `Name (_S5_, Package () {a, b, ...})`: the values that power off. */
static void find_s5(byte_view aml, acpi_info *info)
{
    for (size_t at = HEADER_SIZE; at < aml.size && !info->has_s5; at++) {
        if (aml.data[at] != AML_NAME_OP)
            continue;
        size_t name = at + 1 + (view_read(aml, at + 1, 1) == AML_ROOT_CHAR);
        if (has_signature(view_part(aml, name, 4), "_S5_") &&
            view_read(aml, name + 4, 1) == AML_PACKAGE_OP)
            info->has_s5 = read_s5_package(aml, name + 5, info);
    }
}

static uint16_t read_fadt_port(byte_view fadt, size_t legacy, size_t extended)
{
    uint16_t port = as_port(read_gas(fadt, extended, GAS_SYSTEM_IO));
    return port ? port : as_port(view_read(fadt, legacy, 4));
}

static void read_fadt(byte_view fadt, acpi_map_function *map, acpi_info *info)
{
    info->pm_timer = read_fadt_port(fadt, FADT_PM_TMR_BLK, FADT_X_PM_TMR_BLK);
    info->pm1a_control = read_fadt_port(fadt, FADT_PM1A_CNT_BLK, FADT_X_PM1A_CNT_BLK);
    info->pm1b_control = read_fadt_port(fadt, FADT_PM1B_CNT_BLK, FADT_X_PM1B_CNT_BLK);
    info->smi_command = as_port(view_read(fadt, FADT_SMI_CMD, 4));
    info->acpi_enable = view_read(fadt, FADT_ACPI_ENABLE, 1);
    uint32_t flags = view_read(fadt, FADT_FLAGS, 4);
    if (flags & FADT_HW_REDUCED_ACPI)
        info->sleep_control = read_register(fadt, FADT_SLEEP_CONTROL_REG);
    if (flags & FADT_RESET_REG_SUP) {
        info->reset_register = read_register(fadt, FADT_RESET_REG);
        info->reset_value = view_read(fadt, FADT_RESET_VALUE, 1);
    }

    byte_view dsdt = map_table(map, view_read(fadt, FADT_X_DSDT, 8));
    if (!has_signature(dsdt, "DSDT"))
        dsdt = map_table(map, view_read(fadt, FADT_DSDT, 4));
    if (has_signature(dsdt, "DSDT"))
        find_s5(dsdt, info);
}

static void read_table(byte_view table, acpi_map_function *map, acpi_info *info)
{
    if (has_signature(table, "APIC") && !info->has_madt)
        read_madt(table, info);
    else if (has_signature(table, "FACP"))
        read_fadt(table, map, info);
    else if (has_signature(table, "HPET"))
        info->hpet_address = read_gas(table, HPET_BASE_ADDRESS, GAS_SYSTEM_MEMORY);
    else if (has_signature(table, "DMAR"))
        info->x2apic_opt_out = view_read(table, DMAR_FLAGS, 1) & DMAR_X2APIC_OPT_OUT;
    else if (has_signature(table, "SSDT"))
        find_s5(table, info);
}

void acpi_parse(const uint8_t rsdp[ACPI_RSDP_SIZE], acpi_map_function *map, acpi_info *info)
{
    memset(info, 0, sizeof *info);
    if (memcmp(rsdp, "RSD PTR ", 8) != 0)
        return;

    byte_view pointer = {rsdp, rsdp[RSDP_REVISION] >= 2 ? ACPI_RSDP_SIZE : RSDP_V1_SIZE};
    byte_view root = map_table(map, view_read(pointer, RSDP_XSDT_ADDRESS, 8));
    size_t entry_size = 8;
    if (!has_signature(root, "XSDT")) {
        root = map_table(map, view_read(pointer, RSDP_RSDT_ADDRESS, 4));
        entry_size = 4;
        if (!has_signature(root, "RSDT"))
            return;
    }

    info->has_tables = true;
    for (size_t i = 0; i < (root.size - HEADER_SIZE) / entry_size && i < MAX_TABLES; i++) {
        uint64_t address = view_read(root, HEADER_SIZE + i * entry_size, entry_size);
        read_table(map_table(map, address), map, info);
    }
}
