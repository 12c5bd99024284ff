/* USB keyboards, mice and tablets. One device may be several, as a wireless receiver is. */
#ifndef ARCH_USB_HID_H
#define ARCH_USB_HID_H

#include "arch/x86_64/roster.h"
#include "device.h"

/* In the errand: starts reading an interface if it is one of those, and says which in `entry`. */
void usb_hid_open(usb_device *device, const usb_interface *interface, roster_device *entry);

/* Releases whatever the device's interfaces held down. Its pipes have to be closed first. */
void usb_hid_close(const usb_device *device);

#endif
