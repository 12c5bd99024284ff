/* Taking an xHCI controller from the firmware, and starting it afresh: xHCI, sections 4.2 and 4.22.
 */
#ifndef ARCH_XHCI_START_H
#define ARCH_XHCI_START_H

#include "arch/x86_64/pci.h"
#include "xhci.h"

#define PCI_CLASS_XHCI 0x0c0330

/* Returns NULL, or why it cannot be used. */
const char *xhci_start(xhci *controller, pci_function function);

#endif
