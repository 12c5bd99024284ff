#include "usb.h"

#include "arch/x86_64/machine.h"
#include "device.h"
#include "errand.h"
#include "tree.h"
#include "xhci_start.h"

/* A device that is not ready by then is finished between frames. */
#define BOOT_PATIENCE (2 * SECOND)

static xhci controllers[USB_MAX_CONTROLLERS];
static uint32_t controllers_found, controller_count;
static bool settled;

static _Noreturn void tend_forever(void)
{
    for (;;) {
        settled = !usb_tree_tend();
        errand_yield();
    }
}

static void add_controller(pci_function function)
{
    static bool has_memory;
    has_memory = has_memory || usb_devices_init();
    controllers_found++;

    const char *problem = has_memory ? "is one too many" : "cannot be given memory";
    if (has_memory && controller_count < USB_MAX_CONTROLLERS) {
        xhci *controller = &controllers[controller_count];
        *controller = (xhci){controllers_found, .on_transfer = usb_take_transfer_event};
        problem = xhci_start(controller, function);
    }
    if (problem)
        notice("USB controller %u %s and is left out", controllers_found, problem);
    else
        usb_tree_add_root(&controllers[controller_count++]);
}

void usb_init(void)
{
    pci_find(PCI_CLASS_XHCI, add_controller);
    if (controller_count == 0)
        return;
    errand_init(tend_forever);
    WAIT_UNTIL((usb_poll(), settled), BOOT_PATIENCE);
}

void usb_poll(void)
{
    for (uint32_t i = 0; i < controller_count; i++)
        xhci_poll(&controllers[i]);
    if (controller_count)
        errand_resume();
}
