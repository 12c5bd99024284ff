/* A USB device: its address, its requests, and pipes from its interrupt endpoints. */
#ifndef ARCH_USB_DEVICE_H
#define ARCH_USB_DEVICE_H

#include "arch/x86_64/pure/xhci_contexts.h"
#include "xhci.h"

#define USB_MAX_DEVICES 32 /* Hubs, keyboards and mice. Other devices are let go at once. */
#define USB_MAX_PIPES 32
#define USB_MAX_MESSAGE 64   /* Bytes, through a pipe. */
#define USB_MAX_ANSWER 4096u /* Bytes, to a request. */

/* A request's bmRequestType: its direction, who defines it, and whom it is for. */
enum {
    REQUEST_IN = 0x80,
    REQUEST_CLASS = 0x20,
    REQUEST_TO_INTERFACE = 0x01,
    REQUEST_TO_PORT = 0x03,
};
enum {
    GET_STATUS = 0,
    CLEAR_FEATURE = 1,
    SET_FEATURE = 3,
    GET_DESCRIPTOR = 6,
    SET_CONFIGURATION = 9,
};

/* A setup packet, as it goes on the wire. */
typedef struct usb_request {
    uint8_t type, request;
    uint16_t value, index, length;
} usb_request;

typedef struct usb_device {
    xhci *controller; /* NULL: this entry is free. */
    uint8_t slot_id;
    xhci_slot slot;
    usb_identity identity;
    bool deaf;   /* A request failed, and no more will be tried. Its pipes may work on. */
    bool broken; /* A pipe failed, so it has to be set up again... */
    bool frail;  /* ...unless that has not helped. Then it is broken only when all have failed. */

    xhci_ring requests;
    uint64_t last_stage; /* Of the request under way. 0 once that is over. */
    uint8_t completion;
    uint32_t residue;
} usb_device;

/* Takes the memory that all devices share. False: there is none. */
bool usb_devices_init(void);

/* A controller's `on_transfer`. */
void usb_take_transfer_event(xhci *controller, xhci_trb event);

/* The rest run in the errand. This addresses a device whose port was just reset, or gives NULL. */
usb_device *usb_device_open(xhci *controller, usb_route route);

/* Closes its pipes too. */
void usb_device_close(usb_device *device);

/* A request with no data. A device may refuse it, and goes on working. */
bool usb_tell(usb_device *device, usb_request request);

/* A request for data. The answer lasts until the next request, and is empty after a failure. */
byte_view usb_ask(usb_device *device, usb_request request);

byte_view usb_get_descriptor(usb_device *device, uint8_t type, uint16_t length);

/*
 * From now on `receive` gets each message, of up to `length` bytes, while its controller is polled.
 * If the pipe fails, the last one has no data.
 */
typedef void usb_receiver(void *context, byte_view message);
bool usb_open_pipe(usb_device *device, usb_endpoint endpoint, uint32_t length,
                   usb_receiver *receive, void *context);

#endif
