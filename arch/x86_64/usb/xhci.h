/* One running xHCI controller: its commands, its events and its doorbells. It is polled. */
#ifndef ARCH_XHCI_H
#define ARCH_XHCI_H

#include "arch/x86_64/pure/xhci_rings.h"

#define XHCI_MAX_PORTS 255

typedef struct xhci xhci;

struct xhci {
    uint32_t number; /* From 1, in the order of the PCI buses. */
    volatile uint32_t *operational, *runtime, *doorbells;
    uint32_t context_size;
    uint64_t *device_contexts; /* Their addresses, by slot. */
    xhci_ring commands, events;

    uint32_t port_count;
    bool is_usb2[1 + XHCI_MAX_PORTS]; /* A USB 3 socket is two ports, one for each version. */
    uint8_t slot_type;

    void (*on_transfer)(xhci *controller, xhci_trb event);
    bool ports_changed;
    bool dead; /* It has stopped taking commands. */

    uint64_t awaited_command; /* 0 once `completion` holds its event. */
    xhci_trb completion;
};

/* Takes all new events. */
void xhci_poll(xhci *controller);

/* In the errand: runs a command. Returns whether it succeeded, and leaves its `completion`. */
bool xhci_command(xhci *controller, uint64_t parameter, uint32_t control);

/* Tells it that an endpoint's ring has new transfers. */
void xhci_ring_doorbell(xhci *controller, uint8_t slot, uint8_t endpoint_index);

#endif
