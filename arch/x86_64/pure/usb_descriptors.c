#include "usb_descriptors.h"

#include "core/base.h"

/* Offsets of fields. Every descriptor begins with the first two. */
enum {
    LENGTH = 0,
    TYPE = 1,

    DEVICE_MAX_PACKET_SIZE_0 = 7,
    DEVICE_VENDOR = 8,
    DEVICE_PRODUCT = 10,

    CONFIGURATION_TOTAL_LENGTH = 2,
    CONFIGURATION_VALUE = 5,

    INTERFACE_NUMBER = 2,
    INTERFACE_ALTERNATE_SETTING = 3,
    INTERFACE_CLASS = 5,
    INTERFACE_SUBCLASS = 6,
    INTERFACE_PROTOCOL = 7,

    ENDPOINT_ADDRESS = 2,
    ENDPOINT_ATTRIBUTES = 3,
    ENDPOINT_MAX_PACKET_SIZE = 4,
    ENDPOINT_INTERVAL = 6,

    HID_CLASS_DESCRIPTORS = 6, /* Each is a type and a 16-bit length. */

    HUB_PORT_COUNT = 2,
    HUB_CHARACTERISTICS = 3,
    HUB_POWER_ON_TO_GOOD = 5,
};
enum {
    SUBCLASS_BOOT = 1,
    ENDPOINT_IN = 0x80,
    TRANSFER_INTERRUPT = 3,
};

static bool is_descriptor(byte_view bytes, uint8_t type, size_t least_size)
{
    return bytes.size >= least_size && view_read(bytes, TYPE, 1) == type;
}

bool usb_parse_device(byte_view bytes, usb_identity *identity)
{
    uint8_t packet = view_read(bytes, DEVICE_MAX_PACKET_SIZE_0, 1);
    *identity = (usb_identity){packet, view_read(bytes, DEVICE_VENDOR, 2),
                               view_read(bytes, DEVICE_PRODUCT, 2)};
    return is_descriptor(bytes, DESCRIPTOR_DEVICE, 8) &&
           (packet == 8 || packet == 16 || packet == 32 || packet == 64);
}

/* An alternate setting is left with no class, since none is ever selected. */
static usb_interface read_interface(byte_view bytes)
{
    if (view_read(bytes, INTERFACE_ALTERNATE_SETTING, 1) != 0)
        return (usb_interface){0};
    uint8_t protocol = view_read(bytes, INTERFACE_PROTOCOL, 1);
    bool boot = view_read(bytes, INTERFACE_SUBCLASS, 1) == SUBCLASS_BOOT && protocol <= BOOT_MOUSE;
    return (usb_interface){view_read(bytes, INTERFACE_NUMBER, 1),
                           view_read(bytes, INTERFACE_CLASS, 1),
                           .boot = boot ? protocol : BOOT_NONE};
}

static uint16_t read_report_descriptor_size(byte_view hid)
{
    for (size_t at = HID_CLASS_DESCRIPTORS; at < hid.size; at += 3)
        if (view_read(hid, at, 1) == DESCRIPTOR_REPORT)
            return view_read(hid, at + 1, 2);
    return 0;
}

/* It has number 0 unless it is an interrupt endpoint that sends to the host. */
static usb_endpoint read_endpoint(byte_view bytes)
{
    uint8_t address = view_read(bytes, ENDPOINT_ADDRESS, 1);
    uint16_t size = view_read(bytes, ENDPOINT_MAX_PACKET_SIZE, 2), packet = size & 0x7ff;
    if (!(address & ENDPOINT_IN) || packet == 0 || packet > 1024 ||
        (view_read(bytes, ENDPOINT_ATTRIBUTES, 1) & 3) != TRANSFER_INTERRUPT)
        return (usb_endpoint){0};
    return (usb_endpoint){address & 15, view_read(bytes, ENDPOINT_INTERVAL, 1),
                          MIN(size >> 11 & 3, 2), packet};
}

static void add_interface(usb_configuration *configuration, usb_interface interface)
{
    if ((interface.class != USB_CLASS_HID && interface.class != USB_CLASS_HUB) ||
        !interface.endpoint.number || configuration->interface_count == USB_MAX_INTERFACES)
        return;
    for (uint32_t i = 0; i < configuration->interface_count; i++)
        if (configuration->interfaces[i].endpoint.number == interface.endpoint.number)
            return;
    configuration->interfaces[configuration->interface_count++] = interface;
}

bool usb_parse_configuration(byte_view bytes, usb_configuration *configuration)
{
    *configuration =
        (usb_configuration){view_read(bytes, CONFIGURATION_VALUE, 1),
                            .total_size = view_read(bytes, CONFIGURATION_TOTAL_LENGTH, 2)};
    if (!is_descriptor(bytes, DESCRIPTOR_CONFIGURATION, 9) || configuration->total_size < 9)
        return false;

    /* Some devices put the HID descriptor after the endpoint, so an interface ends at the next. */
    usb_interface interface = {0};
    for (size_t at = 0;;) {
        byte_view part = view_part(bytes, at, view_read(bytes, at + LENGTH, 1));
        if (part.size < 2)
            break;
        if (is_descriptor(part, DESCRIPTOR_INTERFACE, 9)) {
            add_interface(configuration, interface);
            interface = read_interface(part);
        } else if (is_descriptor(part, DESCRIPTOR_HID, 9)) {
            interface.report_descriptor_size = read_report_descriptor_size(part);
        } else if (is_descriptor(part, DESCRIPTOR_ENDPOINT, 7) && !interface.endpoint.number) {
            interface.endpoint = read_endpoint(part);
        }
        at += part.size;
    }
    add_interface(configuration, interface);
    return true;
}

bool usb_parse_hub(byte_view bytes, usb_hub_traits *traits)
{
    *traits = (usb_hub_traits){
        .port_count = MIN(view_read(bytes, HUB_PORT_COUNT, 1), 15),
        .think_time = view_read(bytes, HUB_CHARACTERISTICS, 1) >> 5 & 3,
        .power_up_ms = 2 * view_read(bytes, HUB_POWER_ON_TO_GOOD, 1),
    };
    return is_descriptor(bytes, DESCRIPTOR_HUB, 7) && traits->port_count > 0;
}
