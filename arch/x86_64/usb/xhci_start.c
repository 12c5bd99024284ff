#include "xhci_start.h"

#include "arch/x86_64/clock.h"
#include "arch/x86_64/paging.h"
#include "xhci_registers.h"

/* Measuring the real size would hide the registers from firmware that is still using them. */
#define REGISTER_WORDS (256 * 1024 / 4)

#define FIRMWARE_TIMEOUT SECOND
#define HALT_TIMEOUT SECOND
#define RESET_TIMEOUT (10 * SECOND) /* Some load their own firmware again. */

/* What the controller reads and writes. The scratchpad pages follow it. */
typedef struct xhci_memory {
    _Alignas(PAGE_SIZE) xhci_trb events[XHCI_EVENT_TRBS];
    uint64_t scratchpads[1024];
    uint64_t device_contexts[256];
    xhci_ring_memory commands;
    _Alignas(64) struct {
        uint64_t address, size;
    } event_segment;
} xhci_memory;

/* The extended capability with this id that follows `previous`, which is 0 at first. 0: none. */
static uint32_t next_capability(volatile uint32_t *registers, uint32_t previous, uint8_t id)
{
    for (uint32_t at = previous;;) {
        uint32_t step = at ? registers[at] >> 8 & 0xff : registers[HCCPARAMS1] >> 16;
        at += step;
        if (step == 0 || at + 4 > REGISTER_WORDS)
            return 0;
        if ((uint8_t)registers[at] == id)
            return at;
    }
}

/* Firmware that never lets go loses the controller all the same, along with its interrupts. */
static void take_from_firmware(volatile uint32_t *registers)
{
    uint32_t at = next_capability(registers, 0, CAPABILITY_LEGACY_SUPPORT);
    if (!at)
        return;
    volatile uint8_t *bios_owned = (volatile uint8_t *)&registers[at] + 2;
    volatile uint8_t *os_owned = bios_owned + 1;
    *os_owned |= 1;
    if (!WAIT_UNTIL(!(*bios_owned & 1), FIRMWARE_TIMEOUT))
        *bios_owned &= ~1;

    volatile uint32_t *interrupts = &registers[at + USBLEGCTLSTS];
    *interrupts = (*interrupts & USBLEGCTLSTS_RESERVED) | USBLEGCTLSTS_SMI_EVENTS;
}

/* Intel's 7 to 9 series chipsets give their sockets to the older EHCI until told otherwise. */
static void claim_shared_ports(pci_function function)
{
    enum {
        XUSB2PR = 0xd0,
        XUSB2PRM = 0xd4,
        USB3_PSSEN = 0xd8,
        USB3PRM = 0xdc,
    };
    static const uint32_t ids[] = {0x1e318086, 0x8c318086, 0x9c318086, 0x8d318086,
                                   0x8cb18086, 0x9cb18086, 0x0f358086};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (pci_read(function, PCI_ID) == ids[i]) {
            pci_write(function, USB3_PSSEN, pci_read(function, USB3PRM));
            pci_write(function, XUSB2PR, pci_read(function, XUSB2PRM));
        }
    }
}

static bool reset(volatile uint32_t *operational)
{
    if (!WAIT_UNTIL(!(operational[USBSTS] & USBSTS_CNR), RESET_TIMEOUT))
        return false;
    operational[USBCMD] = 0;
    if (!WAIT_UNTIL(operational[USBSTS] & USBSTS_HCH, HALT_TIMEOUT))
        return false;
    operational[USBCMD] = USBCMD_HCRST;
    clock_delay(MILLISECOND); /* Some of Intel's hang if a register is read at once. */
    return WAIT_UNTIL(!(operational[USBCMD] & USBCMD_HCRST) && !(operational[USBSTS] & USBSTS_CNR),
                      RESET_TIMEOUT);
}

/* USB 3 ports are never used: keyboards, mice and the hubs before them all speak USB 2. */
static void find_usb2_ports(xhci *controller, volatile uint32_t *registers)
{
    uint32_t at = 0;
    while ((at = next_capability(registers, at, CAPABILITY_SUPPORTED_PROTOCOL))) {
        uint32_t version = registers[at] >> 24, first = registers[at + 2] & 0xff;
        uint32_t end = MIN(first + (registers[at + 2] >> 8 & 0xff), 1 + controller->port_count);
        for (uint32_t port = first; port < end && version == 2; port++) {
            controller->is_usb2[port] = true;
            controller->slot_type = registers[at + 3] & 31;
        }
    }
}

static bool give_memory(xhci *controller, volatile uint32_t *registers)
{
    uint32_t parameters = registers[HCSPARAMS2];
    uint32_t scratchpads = (parameters >> 21 & 31) << 5 | parameters >> 27;
    xhci_memory *memory = paging_take_for_devices(sizeof *memory + scratchpads * PAGE_SIZE);
    if (!memory)
        return false;
    for (uint32_t i = 0; i < scratchpads; i++)
        memory->scratchpads[i] = (uintptr_t)(memory + 1) + i * PAGE_SIZE;
    memory->device_contexts[0] = scratchpads ? (uintptr_t)memory->scratchpads : 0;
    memory->event_segment.address = (uintptr_t)memory->events;
    memory->event_segment.size = XHCI_EVENT_TRBS;
    controller->device_contexts = memory->device_contexts;
    controller->commands = xhci_ring_in(&memory->commands);
    controller->events = (xhci_ring){memory->events, .cycle = true};
    __asm__ volatile("" : : : "memory"); /* The controller may read all that from here on. */

    controller->operational[CONFIG] = registers[HCSPARAMS1] & 0xff; /* All the slots that it has. */
    xhci_write64(&controller->operational[DCBAAP], (uintptr_t)memory->device_contexts);
    xhci_write64(&controller->operational[CRCR], xhci_ring_position(&controller->commands));
    controller->runtime[ERSTSZ] = 1;
    xhci_write64(&controller->runtime[ERDP], (uintptr_t)memory->events);
    xhci_write64(&controller->runtime[ERSTBA], (uintptr_t)&memory->event_segment);
    return true;
}

const char *xhci_start(xhci *controller, pci_function function)
{
    uint64_t base = pci_enable(function);
    volatile uint32_t *registers = base ? paging_map_device(base, 4 * REGISTER_WORDS) : NULL;
    if (!registers)
        return "has no address";
    uint32_t doorbells = registers[DBOFF] / 4, runtime = registers[RTSOFF] / 32 * 8;
    if (MAX(doorbells, runtime) > REGISTER_WORDS - 256)
        return "does not answer";
    controller->operational = registers + (registers[CAPLENGTH] & 0xff) / 4;
    controller->runtime = registers + runtime;
    controller->doorbells = registers + doorbells;
    controller->context_size = registers[HCCPARAMS1] & HCCPARAMS1_CSZ ? 64 : 32;
    controller->port_count = registers[HCSPARAMS1] >> 24;

    take_from_firmware(registers);
    claim_shared_ports(function);
    if (!reset(controller->operational))
        return "cannot be reset";
    if (!(controller->operational[PAGESIZE] & PAGESIZE_4K) || !give_memory(controller, registers))
        return "cannot be given memory";
    find_usb2_ports(controller, registers);

    controller->operational[USBCMD] = USBCMD_RS;
    if (!WAIT_UNTIL(!(controller->operational[USBSTS] & USBSTS_HCH), HALT_TIMEOUT))
        return "does not start";
    return NULL;
}
