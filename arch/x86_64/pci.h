/* Finding PCI devices, through the configuration ports. */
#ifndef ARCH_PCI_H
#define ARCH_PCI_H

#include <stdint.h>

#define PCI_ID 0x00 /* The device's id, above its vendor's. */

/* The bus, above five bits of device and three of function. */
typedef uint16_t pci_function;

uint32_t pci_read(pci_function function, uint8_t offset);
void pci_write(pci_function function, uint8_t offset, uint32_t value);

/* Calls `found` for each function of this class, subclass and programming interface. */
void pci_find(uint32_t class_code, void (*found)(pci_function function));

/* Wakes one that was found, and lets it answer and use memory. Returns its first memory address, or
 * 0. */
uint64_t pci_enable(pci_function function);

#endif
