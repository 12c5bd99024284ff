/* The tree of hubs and devices, kept in step with what is plugged in. */
#ifndef ARCH_USB_TREE_H
#define ARCH_USB_TREE_H

#include "xhci.h"

#define USB_MAX_CONTROLLERS 16

void usb_tree_add_root(xhci *controller);

/* In the errand: sets up what has come and drops what has gone. False: there was nothing to do. */
bool usb_tree_tend(void);

#endif
