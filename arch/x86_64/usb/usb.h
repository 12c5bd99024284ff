/*
 * USB keyboards, mice and tablets. From the top: tree.c follows what is plugged in, hid.c and hub.c
 * drive those two classes, device.c moves their data, and xhci.c talks to the controller.
 */
#ifndef ARCH_USB_H
#define ARCH_USB_H

/* Takes over every controller, and sets up what is plugged in. It comes before the heap is built.
 */
void usb_init(void);

/* Passes on whatever the devices have sent, and spends a moment on any that are new. */
void usb_poll(void);

#endif
