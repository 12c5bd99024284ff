#include "pci.h"

#include "clock.h"
#include "x86.h"

enum {
    CONFIG_ADDRESS = 0xcf8,
    CONFIG_DATA = 0xcfc,
};

/* Offsets of 32-bit words in a function's configuration space. */
enum {
    PCI_COMMAND = 0x04, /* With the status above it, whose bits are cleared by writing ones. */
    PCI_CLASS = 0x08,
    PCI_HEADER = 0x0c,
    PCI_BAR0 = 0x10,
    PCI_BAR1 = 0x14,
    PCI_BRIDGE_BUSES = 0x18,
    PCI_CAPABILITIES = 0x34,
};
enum {
    COMMAND_MEMORY_SPACE = 1 << 1,
    COMMAND_BUS_MASTER = 1 << 2,
    STATUS_CAPABILITIES_LIST = 1 << 20,
    HEADER_BRIDGE = 1,
    HEADER_MULTI_FUNCTION = 0x80,
    BAR_IO = 1,
    BAR_64_BIT = 4,
    CAPABILITY_POWER_MANAGEMENT = 1,
    PMCSR = 4,
    PMCSR_POWER_STATE = 3,
    MAX_CAPABILITIES = 48,
};

/* What leads to each bus. A bridge's own bus always has a lower number. */
static struct {
    bool has_bridge;
    pci_function bridge;
} buses[256];

static void address(pci_function function, uint8_t offset)
{
    out32(CONFIG_ADDRESS, 1u << 31 | function << 8 | (offset & ~3));
}

uint32_t pci_read(pci_function function, uint8_t offset)
{
    address(function, offset);
    return in32(CONFIG_DATA);
}

void pci_write(pci_function function, uint8_t offset, uint32_t value)
{
    address(function, offset);
    out32(CONFIG_DATA, value);
}

static bool exists(pci_function function)
{
    return (uint16_t)pci_read(function, PCI_ID) != UINT16_MAX;
}

static uint8_t header_type(pci_function function)
{
    return pci_read(function, PCI_HEADER) >> 16;
}

static void note_bridge(pci_function function)
{
    uint8_t secondary = pci_read(function, PCI_BRIDGE_BUSES) >> 8;
    if (secondary > function >> 8) {
        buses[secondary].has_bridge = true;
        buses[secondary].bridge = function;
    }
}

/*
 * A chipset may have a root bus of its own with no device 0, so a real machine is asked for all
 * 8,192 devices. That would take a virtual one many times as long, and it has no such bus.
 */
void pci_find(uint32_t class_code, void (*found)(pci_function function))
{
    bool thorough = !(cpuid(1).ecx & CPUID_1_ECX_HYPERVISOR);
    for (uint32_t bus = 0; bus < 256; bus++) {
        if (!thorough && bus > 0 && !buses[bus].has_bridge && !exists(bus << 8))
            continue;
        for (uint32_t first = bus << 8; first < (bus + 1) << 8; first += 8) {
            uint32_t count = !exists(first)                               ? 0
                             : header_type(first) & HEADER_MULTI_FUNCTION ? 8
                                                                          : 1;
            for (uint32_t function = first; function < first + count; function++) {
                if ((header_type(function) & ~HEADER_MULTI_FUNCTION) == HEADER_BRIDGE)
                    note_bridge(function);
                if (pci_read(function, PCI_CLASS) >> 8 == class_code)
                    found(function);
            }
        }
    }
}

static uint8_t find_capability(pci_function function, uint8_t id)
{
    if (!(pci_read(function, PCI_COMMAND) & STATUS_CAPABILITIES_LIST))
        return 0;
    uint8_t offset = pci_read(function, PCI_CAPABILITIES);
    for (int i = 0; offset && i < MAX_CAPABILITIES; i++) {
        uint32_t header = pci_read(function, offset);
        if ((uint8_t)header == id)
            return offset;
        offset = header >> 8;
    }
    return 0;
}

static void allow_memory(pci_function function)
{
    uint16_t command = pci_read(function, PCI_COMMAND);
    pci_write(function, PCI_COMMAND, command | COMMAND_MEMORY_SPACE | COMMAND_BUS_MASTER);
}

uint64_t pci_enable(pci_function function)
{
    uint32_t low = pci_read(function, PCI_BAR0), high = pci_read(function, PCI_BAR1);
    uint64_t base = (low & ~15u) | (low & BAR_64_BIT ? (uint64_t)high << 32 : 0);
    if ((low & BAR_IO) || !base)
        return 0;

    /* Leaving the lowest power state may reset the function, and its addresses with it. */
    uint8_t power = find_capability(function, CAPABILITY_POWER_MANAGEMENT);
    if (power && (pci_read(function, power + PMCSR) & PMCSR_POWER_STATE)) {
        pci_write(function, power + PMCSR, 0);
        clock_delay(10 * MILLISECOND);
        pci_write(function, PCI_BAR0, low);
        pci_write(function, PCI_BAR1, high);
    }

    /* Firmware may close the bridges on the way as it leaves, and then no DMA gets through. */
    allow_memory(function);
    for (uint8_t bus = function >> 8; buses[bus].has_bridge; bus = buses[bus].bridge >> 8)
        allow_memory(buses[bus].bridge);
    return base;
}
