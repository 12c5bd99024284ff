#include "xhci.h"

#include "errand.h"
#include "xhci_registers.h"

#define COMMAND_TIMEOUT SECOND
#define ABORT_TIMEOUT (5 * SECOND) /* xHCI, section 4.6.1.2. */

static void take_event(xhci *controller, xhci_trb event)
{
    switch (TRB_TYPE_OF(event)) {
    case TRB_TRANSFER_EVENT:
        controller->on_transfer(controller, event);
        break;
    case TRB_COMMAND_COMPLETION_EVENT:
        /* A stopped ring names the next command, which has not run. */
        if (event.parameter == controller->awaited_command &&
            TRB_COMPLETION_OF(event) != COMPLETION_COMMAND_RING_STOPPED) {
            controller->completion = event;
            controller->awaited_command = 0;
        }
        break;
    case TRB_PORT_STATUS_CHANGE_EVENT:
        controller->ports_changed = true;
        break;
    default:
        break;
    }
}

void xhci_poll(xhci *controller)
{
    xhci_ring *events = &controller->events;
    uint32_t taken = 0;
    for (xhci_trb event; taken < XHCI_EVENT_TRBS && xhci_ring_pop_event(events, &event); taken++)
        take_event(controller, event);
    if (taken)
        xhci_write64(&controller->runtime[ERDP], (uintptr_t)&events->trbs[events->next] | ERDP_EHB);
}

void xhci_ring_doorbell(xhci *controller, uint8_t slot, uint8_t endpoint_index)
{
    /* The CPU keeps stores in order, so only the compiler needs a fence. */
    __asm__ volatile("" : : : "memory");
    controller->doorbells[slot] = endpoint_index;
}

static bool command_is_done(void *argument)
{
    xhci *controller = argument;
    xhci_poll(controller);
    return controller->awaited_command == 0;
}

static bool commands_have_stopped(void *argument)
{
    const xhci *controller = argument;
    return !(controller->operational[CRCR] & CRCR_CRR);
}

bool xhci_command(xhci *controller, uint64_t parameter, uint32_t control)
{
    if (controller->dead)
        return false;
    xhci_ring *ring = &controller->commands;
    controller->awaited_command = xhci_ring_push(ring, (xhci_trb){parameter, 0, control});
    xhci_ring_doorbell(controller, 0, 0);
    if (errand_wait(command_is_done, controller, COMMAND_TIMEOUT))
        return TRB_COMPLETION_OF(controller->completion) == COMPLETION_SUCCESS;

    /* A device that never answers would hold up every later command. */
    xhci_write64(&controller->operational[CRCR], xhci_ring_position(ring) | CRCR_CA);
    controller->dead = !errand_wait(commands_have_stopped, controller, ABORT_TIMEOUT) ||
                       (controller->operational[USBSTS] & USBSTS_HCH);
    return false;
}
