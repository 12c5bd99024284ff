/* Reads a USB device's standard descriptors: USB 2.0, sections 9.6 and 11.23. */
#ifndef ARCH_USB_DESCRIPTORS_H
#define ARCH_USB_DESCRIPTORS_H

#include <stdbool.h>

#include "arch/x86_64/bytes.h"

#define USB_MAX_INTERFACES 8

enum {
    DESCRIPTOR_DEVICE = 1,
    DESCRIPTOR_CONFIGURATION = 2,
    DESCRIPTOR_INTERFACE = 4,
    DESCRIPTOR_ENDPOINT = 5,
    DESCRIPTOR_HID = 0x21,
    DESCRIPTOR_REPORT = 0x22,
    DESCRIPTOR_HUB = 0x29,
};
enum {
    USB_CLASS_HID = 3,
    USB_CLASS_HUB = 9,
};

typedef struct usb_identity {
    uint8_t control_packet; /* The largest that endpoint 0 takes: 8, 16, 32 or 64 bytes. */
    uint16_t vendor, product;
} usb_identity;

/* The first 8 bytes are enough for `control_packet`. False: they are no device descriptor. */
bool usb_parse_device(byte_view bytes, usb_identity *identity);

/* An endpoint that the controller polls for input. */
typedef struct usb_endpoint {
    uint8_t number;       /* 1 to 15. */
    uint8_t interval;     /* bInterval, whose unit depends on the device's speed. */
    uint8_t extra_bursts; /* 0 to 2 further packets in a microframe. */
    uint16_t packet;      /* 1 to 1,024 bytes. */
} usb_endpoint;

typedef enum usb_boot_protocol {
    BOOT_NONE,
    BOOT_KEYBOARD,
    BOOT_MOUSE,
} usb_boot_protocol;

typedef struct usb_interface {
    uint8_t number, class;
    usb_boot_protocol boot;
    uint16_t report_descriptor_size;
    usb_endpoint endpoint;
} usb_interface;

/* It lists only the HID and hub interfaces that have an interrupt endpoint of their own. */
typedef struct usb_configuration {
    uint8_t value;       /* For SET_CONFIGURATION. */
    uint16_t total_size; /* Known from the first 9 bytes. */
    uint32_t interface_count;
    usb_interface interfaces[USB_MAX_INTERFACES];
} usb_configuration;

/* False: it is no configuration descriptor. Damage further on only ends the list. */
bool usb_parse_configuration(byte_view bytes, usb_configuration *configuration);

typedef struct usb_hub_traits {
    uint8_t port_count;   /* 1 to 15, which is as many as a route string can name. */
    uint8_t think_time;   /* Of its transaction translator, 0 to 3. */
    uint16_t power_up_ms; /* From switching a port on until its power is good. */
} usb_hub_traits;

bool usb_parse_hub(byte_view bytes, usb_hub_traits *traits);

#endif
