#include "arch/x86_64/pure/xhci_contexts.h"
#include "target.h"
#include "tests/arch/usb_samples.h"

void fuzz_sample(blob *out)
{
    blob_add_bytes(out, receiver_configuration, sizeof receiver_configuration);
}

/* Each of the three parsers gets every input. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    byte_view view = {bytes, size};
    usb_identity identity;
    if (usb_parse_device(view, &identity))
        assert(identity.control_packet >= 8 && identity.control_packet <= 64);
    usb_hub_traits hub;
    if (usb_parse_hub(view, &hub))
        assert(hub.port_count >= 1 && hub.port_count <= 15 && hub.think_time <= 3);

    usb_configuration found;
    usb_parse_configuration(view, &found);
    assert(found.interface_count <= USB_MAX_INTERFACES);
    uint32_t numbers = 1;
    for (uint32_t i = 0; i < found.interface_count; i++) {
        static xhci_input_context input;
        usb_endpoint endpoint = found.interfaces[i].endpoint;
        assert(endpoint.number <= 15 && !(numbers >> endpoint.number & 1));
        assert(endpoint.packet >= 1 && endpoint.packet <= 1024 && endpoint.extra_bursts <= 2);
        numbers |= 1u << endpoint.number;
        xhci_describe(&input, 64, &(xhci_slot){.route.speed = SPEED_FULL + size % 3}, endpoint, 1);
        assert(input.words[16 * (1 + xhci_endpoint_index(endpoint))] >> 16 <= 15);
    }
    return 0;
}
