/*
 * The rings through which an xHCI controller takes work and gives events: xHCI, section 4.9. An
 * entry belongs to the consumer while its cycle bit equals the consumer's, which flips on each lap.
 * Their memory is mapped one to one, so a pointer is also the controller's address.
 */
#ifndef ARCH_XHCI_RINGS_H
#define ARCH_XHCI_RINGS_H

#include <stdbool.h>
#include <stdint.h>

#define XHCI_RING_TRBS 16 /* The last links back to the first. */
#define XHCI_EVENT_TRBS 512

/* One more, and the link could change hands again before the controller had followed it. */
#define XHCI_RING_CAPACITY (XHCI_RING_TRBS - 2)

/* A transfer request block, which is also the form of commands and events. */
typedef struct xhci_trb {
    uint64_t parameter;
    uint32_t status, control;
} xhci_trb;

#define TRB_TYPE(type) ((uint32_t)(type) << 10)
#define TRB_ENDPOINT(index) ((uint32_t)(index) << 16)
#define TRB_SLOT(slot) ((uint32_t)(slot) << 24)
#define TRB_TYPE_OF(trb) ((trb).control >> 10 & 63)
#define TRB_ENDPOINT_OF(trb) ((trb).control >> 16 & 31)
#define TRB_SLOT_OF(trb) ((trb).control >> 24)
#define TRB_COMPLETION_OF(trb) ((trb).status >> 24)
#define TRB_RESIDUE_OF(trb) ((trb).status & 0xffffff)

enum {
    TRB_NORMAL = 1,
    TRB_SETUP_STAGE = 2,
    TRB_DATA_STAGE = 3,
    TRB_STATUS_STAGE = 4,
    TRB_LINK = 6,
    TRB_ENABLE_SLOT = 9,
    TRB_DISABLE_SLOT = 10,
    TRB_ADDRESS_DEVICE = 11,
    TRB_CONFIGURE_ENDPOINT = 12,
    TRB_EVALUATE_CONTEXT = 13,
    TRB_RESET_ENDPOINT = 14,
    TRB_STOP_ENDPOINT = 15,
    TRB_SET_TR_DEQUEUE_POINTER = 16,
    TRB_TRANSFER_EVENT = 32,
    TRB_COMMAND_COMPLETION_EVENT = 33,
    TRB_PORT_STATUS_CHANGE_EVENT = 34,
};
enum {
    TRB_CYCLE = 1 << 0,
    TRB_TOGGLE_CYCLE = 1 << 1,
    TRB_ISP = 1 << 2, /* An event if the transfer ends short. */
    TRB_IOC = 1 << 5, /* An event when it is complete. */
    TRB_IDT = 1 << 6, /* The parameter is the data, and not its address. */
    TRB_DIR_IN = 1 << 16,
    TRB_TRT_IN_DATA = 3 << 16,
};
enum {
    COMPLETION_SUCCESS = 1,
    COMPLETION_STALL_ERROR = 6,
    COMPLETION_SHORT_PACKET = 13,
    COMPLETION_COMMAND_RING_STOPPED = 24,
};

/* Aligned, so as not to cross a 64 KiB boundary, and padded, since some controllers read ahead. */
typedef struct xhci_ring_memory {
    _Alignas(2 * XHCI_RING_TRBS * sizeof(xhci_trb)) volatile xhci_trb trbs[XHCI_RING_TRBS];
} xhci_ring_memory;

typedef struct xhci_ring {
    volatile xhci_trb *trbs;
    uint32_t next;
    bool cycle;
} xhci_ring;

/* An empty ring of commands or transfers. */
xhci_ring xhci_ring_in(xhci_ring_memory *memory);

/* Hands a TRB over, and returns the address that its event will name. */
uint64_t xhci_ring_push(xhci_ring *ring, xhci_trb trb);

/* The address of the next TRB, and in bit 0 the cycle: where a controller is told to start. */
uint64_t xhci_ring_position(const xhci_ring *ring);

/* Takes the oldest from a ring of XHCI_EVENT_TRBS, which starts zeroed and with its cycle set. */
bool xhci_ring_pop_event(xhci_ring *ring, xhci_trb *event);

#endif
