/* Describes a device and its endpoints to an xHCI controller: xHCI, section 6.2. */
#ifndef ARCH_XHCI_CONTEXTS_H
#define ARCH_XHCI_CONTEXTS_H

#include "usb_descriptors.h"

#define USB_MAX_DEPTH 5 /* Hubs between the controller and a device. */
#define XHCI_CONTROL_ENDPOINT 1

/* As a port's register and a slot context number them. */
typedef enum usb_speed {
    SPEED_NONE,
    SPEED_FULL,
    SPEED_LOW,
    SPEED_HIGH,
} usb_speed;

/* The way from the controller to a device. */
typedef struct usb_route {
    usb_speed speed;
    uint8_t root_port, depth;
    uint32_t hub_ports; /* The route string: four bits for each hub's port, the first lowest. */

    /* The high-speed hub that translates for a slower device, and its port on the way there. */
    uint8_t translator_slot, translator_port;
} usb_route;

/* The route to a device on a port of the hub that has `hub_slot`. */
usb_route usb_route_through(usb_route hub, uint8_t hub_slot, uint8_t port, usb_speed speed);

typedef struct xhci_slot {
    usb_route route;
    uint8_t last_endpoint; /* The highest index in use. */
    usb_hub_traits hub;    /* All zero if it is none. */
} xhci_slot;

/* The argument of a command that changes a device: 33 contexts, of 32 or 64 bytes each. */
typedef struct xhci_input_context {
    _Alignas(4096) uint32_t words[33 * 16];
} xhci_input_context;

static inline uint8_t xhci_endpoint_index(usb_endpoint endpoint)
{
    return 2 * endpoint.number + 1;
}

/*
 * Fills `input` with the slot and one endpoint, whose ring is at `ring_position`. Number 0 is the
 * control endpoint. `context_size` is the controller's.
 */
void xhci_describe(xhci_input_context *input, uint32_t context_size, const xhci_slot *slot,
                   usb_endpoint endpoint, uint64_t ring_position);

#endif
