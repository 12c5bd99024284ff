/* An xHCI controller's registers, with the names of the specification's chapters 5 and 7. */
#ifndef ARCH_XHCI_REGISTERS_H
#define ARCH_XHCI_REGISTERS_H

#include <stdint.h>

/* Each group is an array of 32-bit words, and these are its indices. */
enum {
    CAPLENGTH = 0x00 / 4,
    HCSPARAMS1 = 0x04 / 4,
    HCSPARAMS2 = 0x08 / 4,
    HCCPARAMS1 = 0x10 / 4,
    DBOFF = 0x14 / 4,
    RTSOFF = 0x18 / 4,
};
enum {
    USBCMD = 0x00 / 4,
    USBSTS = 0x04 / 4,
    PAGESIZE = 0x08 / 4,
    CRCR = 0x18 / 4,
    DCBAAP = 0x30 / 4,
    CONFIG = 0x38 / 4,
    PORTSC_1 = 0x400 / 4, /* Each port has four words. */
};
enum {
    ERSTSZ = 0x28 / 4, /* The runtime registers of interrupter 0. */
    ERSTBA = 0x30 / 4,
    ERDP = 0x38 / 4,
};

enum {
    HCCPARAMS1_CSZ = 1 << 2,
    USBCMD_RS = 1 << 0,
    USBCMD_HCRST = 1 << 1,
    USBSTS_HCH = 1 << 0,
    USBSTS_CNR = 1 << 11,
    PAGESIZE_4K = 1 << 0,
    CRCR_CA = 1 << 2,
    CRCR_CRR = 1 << 3,
    ERDP_EHB = 1 << 3,
};

/* Writing a one to PED disables the port, and to a change bit clears it. */
enum {
    PORTSC_CCS = 1 << 0,
    PORTSC_PED = 1 << 1,
    PORTSC_PR = 1 << 4,
    PORTSC_PP = 1 << 9,
    PORTSC_SPEED_SHIFT = 10,
    PORTSC_CSC = 1 << 17,
    PORTSC_PRC = 1 << 21,
    PORTSC_CHANGES = 0x7f << 17,
};

/* Extended capabilities. */
enum {
    CAPABILITY_LEGACY_SUPPORT = 1,
    CAPABILITY_SUPPORTED_PROTOCOL = 2,
    USBLEGCTLSTS = 1,
    USBLEGCTLSTS_RESERVED = 0x000e1fee,
};
#define USBLEGCTLSTS_SMI_EVENTS 0xe0000000u

/* Low half first, for the controllers that take no 64-bit access. */
static inline void xhci_write64(volatile uint32_t *halves, uint64_t value)
{
    halves[0] = (uint32_t)value;
    halves[1] = value >> 32;
}

#endif
