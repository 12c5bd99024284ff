/* Ports, whether they are a controller's own or a hub's. All of this runs in the errand. */
#ifndef ARCH_USB_HUB_H
#define ARCH_USB_HUB_H

#include "device.h"

/* How long a contact must last before its device is spoken to: USB 2.0, section 7.1.7.3. */
#define USB_DEBOUNCE (100 * MILLISECOND)

typedef struct usb_hub {
    xhci *controller;
    usb_device *device; /* NULL: the ports are the controller's own. */
    uint32_t port_count;
    uint64_t ready_at; /* When all that was plugged in from the start has settled. */
    bool changed;      /* The hub has said that some port needs a look. */
} usb_hub;

typedef struct usb_port_state {
    bool connected, enabled;
    bool replugged; /* Something was plugged in or out since the last look. */
    bool was_reset;
    usb_speed speed; /* If it is enabled. */
} usb_port_state;

/* Both switch the ports' power on. The second is for a configured hub, and may fail. */
void usb_hub_open_root(usb_hub *hub, xhci *controller);
bool usb_hub_open(usb_hub *hub, usb_device *device, usb_endpoint status_endpoint);

/* Whether any port has changed since the last call. */
bool usb_hub_take_news(usb_hub *hub);

/* Ports count from 1. Reading one clears its record of changes. */
usb_port_state usb_port_read(const usb_hub *hub, uint8_t port);

/* Resets and enables it, and gives the way to its device. False: there is none that works. */
bool usb_port_reset(const usb_hub *hub, uint8_t port, usb_route *route);

/* Takes its device off the bus until it is reset or plugged in again. */
void usb_port_disable(const usb_hub *hub, uint8_t port);

#endif
