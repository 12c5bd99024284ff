/* The keyboards and mice that work: where their input goes, and how the user hears of them. */
#ifndef ARCH_ROSTER_H
#define ARCH_ROSTER_H

#include "pure/input_queue.h"

extern input_queue roster_input;

typedef struct roster_device {
    const char *bus; /* "ps2" or "usb". */
    char port[24];
    uint16_t vendor, product;
    bool keyboard, mouse;
} roster_device;

/* Each sends a `device` report. The first two keep the machine's description true. */
void roster_add(const roster_device *device);
void roster_remove(const roster_device *device);
void roster_refuse(const roster_device *device, const char *reason);

/* Gives a notice if there is no keyboard. The HUD shows it until one comes. */
void roster_check_keyboard(void);

#endif
