/* x86 keeps stores in order, and loads too, so `volatile` is the only fence that a ring needs. */
#include "xhci_rings.h"

static void hand_over(volatile xhci_trb *place, xhci_trb trb, bool cycle)
{
    place->parameter = trb.parameter;
    place->status = trb.status;
    place->control = trb.control | cycle; /* Last, since it is what hands the rest over. */
}

xhci_ring xhci_ring_in(xhci_ring_memory *memory)
{
    for (uint32_t i = 0; i < XHCI_RING_TRBS; i++)
        memory->trbs[i].control = 0;
    return (xhci_ring){memory->trbs, .cycle = true};
}

uint64_t xhci_ring_push(xhci_ring *ring, xhci_trb trb)
{
    volatile xhci_trb *place = &ring->trbs[ring->next++];
    hand_over(place, trb, ring->cycle);
    if (ring->next == XHCI_RING_TRBS - 1) {
        xhci_trb link = {(uintptr_t)ring->trbs, 0, TRB_TYPE(TRB_LINK) | TRB_TOGGLE_CYCLE};
        hand_over(place + 1, link, ring->cycle);
        ring->next = 0;
        ring->cycle = !ring->cycle;
    }
    return (uintptr_t)place;
}

uint64_t xhci_ring_position(const xhci_ring *ring)
{
    return (uintptr_t)&ring->trbs[ring->next] | ring->cycle;
}

bool xhci_ring_pop_event(xhci_ring *ring, xhci_trb *event)
{
    const volatile xhci_trb *place = &ring->trbs[ring->next];
    event->control = place->control;
    if ((event->control & TRB_CYCLE) != ring->cycle)
        return false;
    event->parameter = place->parameter;
    event->status = place->status;
    ring->next = (ring->next + 1) % XHCI_EVENT_TRBS;
    ring->cycle ^= ring->next == 0;
    return true;
}
