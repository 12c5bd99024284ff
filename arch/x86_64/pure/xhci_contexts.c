#include "xhci_contexts.h"

#include "core/base.h"

enum {
    SLOT_HUB = 1 << 26,
    EP_TYPE_CONTROL = 4,
    EP_TYPE_INTERRUPT_IN = 7,
    ERROR_RETRIES = 3,
    SETUP_PACKET_SIZE = 8,
};

usb_route usb_route_through(usb_route hub, uint8_t hub_slot, uint8_t port, usb_speed speed)
{
    usb_route route = hub;
    route.speed = speed;
    route.hub_ports |= (uint32_t)port << 4 * route.depth++;
    if (hub.speed == SPEED_HIGH && speed != SPEED_HIGH) {
        route.translator_slot = hub_slot;
        route.translator_port = port;
    }
    return route;
}

/* The controller polls every 125 us times two to this power. Slow devices count in milliseconds. */
static uint32_t interval_exponent(usb_speed speed, uint8_t interval)
{
    if (speed == SPEED_HIGH)
        return CLAMP(interval, 1, 16) - 1;
    return 3 + 31 - __builtin_clz(MAX(interval, 1));
}

static void describe_slot(uint32_t *context, const xhci_slot *slot)
{
    const usb_route *route = &slot->route;
    uint32_t think_time = route->speed == SPEED_HIGH ? slot->hub.think_time : 0;
    context[0] = route->hub_ports | route->speed << 20 | (slot->hub.port_count ? SLOT_HUB : 0) |
                 (uint32_t)slot->last_endpoint << 27;
    context[1] = route->root_port << 16 | slot->hub.port_count << 24;
    context[2] = route->translator_slot | route->translator_port << 8 | think_time << 16;
}

static void describe_endpoint(uint32_t *context, usb_speed speed, usb_endpoint endpoint,
                              uint64_t ring_position)
{
    bool control = endpoint.number == 0;
    uint32_t bursts = speed == SPEED_HIGH ? endpoint.extra_bursts : 0;
    uint32_t payload = endpoint.packet * (1 + bursts); /* The most bytes in one interval. */
    context[0] = control ? 0 : interval_exponent(speed, endpoint.interval) << 16;
    context[1] = ERROR_RETRIES << 1 | (control ? EP_TYPE_CONTROL : EP_TYPE_INTERRUPT_IN) << 3 |
                 bursts << 8 | (uint32_t)endpoint.packet << 16;
    context[2] = (uint32_t)ring_position;
    context[3] = ring_position >> 32;
    context[4] = control ? SETUP_PACKET_SIZE : payload | payload << 16;
}

void xhci_describe(xhci_input_context *input, uint32_t context_size, const xhci_slot *slot,
                   usb_endpoint endpoint, uint64_t ring_position)
{
    uint32_t stride = context_size / sizeof(uint32_t), index = xhci_endpoint_index(endpoint);
    memset(input->words, 0, sizeof input->words);
    input->words[1] = 1 | 1u << index; /* The first context has a bit for each that counts. */
    describe_slot(&input->words[stride], slot);
    describe_endpoint(&input->words[stride * (1 + index)], slot->route.speed, endpoint,
                      ring_position);
}
