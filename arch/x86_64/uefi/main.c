/*
 * panel.efi switches the screen to the monitor's own mode, and returns. GRUB runs it just before a
 * kernel, because under UEFI it can only keep the present mode or be told a size.
 *
 * It has no variables and no addresses in its data, so it runs wherever it is loaded.
 */
#include "arch/x86_64/x86.h"
#include "panel.h"

#define EFIAPI __attribute__((ms_abi))
#define EFI_SUCCESS 0

/* Of UEFI's structures, only the fields that are used have names. */
typedef uint64_t efi_status;

typedef struct efi_guid {
    uint32_t a;
    uint16_t b, c;
    uint8_t d[8];
} efi_guid;

typedef struct efi_boot_services {
    void *before_pool[9];
    efi_status(EFIAPI *free_pool)(void *buffer);
    void *before_handles[9];
    efi_status(EFIAPI *handle_protocol)(void *handle, const efi_guid *protocol, void *interface);
    void *before_locating[19];
    efi_status(EFIAPI *locate_handle_buffer)(uint32_t search, const efi_guid *protocol, void *key,
                                             size_t *count, void ***handles);
} efi_boot_services;

typedef struct efi_system_table {
    void *header[3];
    const uint16_t *firmware_vendor;
    void *consoles[8];
    efi_boot_services *boot_services;
} efi_system_table;

typedef struct efi_mode_information {
    uint32_t version;
    panel_size size;
    uint32_t pixel_format;
} efi_mode_information;

typedef struct efi_graphics_output efi_graphics_output;
struct efi_graphics_output {
    efi_status(EFIAPI *query_mode)(efi_graphics_output *self, uint32_t number, size_t *size,
                                   efi_mode_information **information);
    efi_status(EFIAPI *set_mode)(efi_graphics_output *self, uint32_t number);
    void *blt;
    const struct {
        uint32_t max_mode, mode;
        const efi_mode_information *information;
    } * mode;
};

typedef struct efi_edid {
    uint32_t size;
    const uint8_t *bytes;
} efi_edid;

enum {
    BY_PROTOCOL = 2,
    PIXEL_BLT_ONLY = 3,
};

static const efi_guid graphics_output_protocol = {
    0x9042a9de, 0x23dc, 0x4a38, {0x96, 0xfb, 0x7a, 0xde, 0xd0, 0x80, 0x51, 0x6a}};
static const efi_guid edid_protocols[] = {
    {0xbd8c1056, 0x9f36, 0x44ec, {0x92, 0xa8, 0xa6, 0x33, 0x7f, 0x81, 0x79, 0x86}}, /* Active. */
    {0x1c0c34f6,
     0xd380,
     0x41fa,
     {0xa0, 0x49, 0x8a, 0xd0, 0x6c, 0x1a, 0x66, 0xaa}}, /* Discovered. */
};

/* Zero if that screen has no monitor to ask. */
static panel_size ask_monitor(efi_boot_services *services, void *screen)
{
    panel_size panel = {0};
    for (size_t i = 0; i < 2 && panel.width == 0; i++) {
        const efi_edid *edid;
        if (services->handle_protocol(screen, &edid_protocols[i], &edid) == EFI_SUCCESS)
            panel = panel_from_edid((byte_view){edid->bytes, edid->bytes ? edid->size : 0});
    }
    return panel;
}

/* VirtualBox may not set the flag, but its firmware is EDK II's, as QEMU's is. */
static bool is_virtual(const efi_system_table *system)
{
    const uint16_t *vendor = system->firmware_vendor;
    return (cpuid(1).ecx & CPUID_1_ECX_HYPERVISOR) ||
           (vendor && vendor[0] == 'E' && vendor[1] == 'D' && vendor[2] == 'K');
}

static void set_best_mode(efi_boot_services *services, efi_graphics_output *output,
                          panel_size panel)
{
    uint32_t present = output->mode->mode, chosen = present;
    panel_size best = output->mode->information->size;
    for (uint32_t number = 0; number < output->mode->max_mode; number++) {
        size_t size;
        efi_mode_information *mode;
        if (output->query_mode(output, number, &size, &mode) != EFI_SUCCESS)
            continue;
        if (mode->pixel_format < PIXEL_BLT_ONLY && panel_prefers(panel, mode->size, best)) {
            best = mode->size;
            chosen = number;
        }
        services->free_pool(mode);
    }
    if (chosen != present && output->set_mode(output, chosen) != EFI_SUCCESS)
        output->set_mode(output, present);
}

/*
 * GRUB may take any of the screens, so each gets a mode. One with no monitor of its own is usually
 * the firmware's console, which stands for the others, so it follows a monitor that is known.
 */
EFIAPI efi_status efi_main(void *image, const efi_system_table *system)
{
    (void)image;
    efi_boot_services *services = system->boot_services;
    size_t count;
    void **screens;
    if (services->locate_handle_buffer(BY_PROTOCOL, &graphics_output_protocol, NULL, &count,
                                       &screens) != EFI_SUCCESS)
        return EFI_SUCCESS;

    panel_size known = {0};
    for (size_t i = 0; i < count && known.width == 0; i++)
        known = ask_monitor(services, screens[i]);
    for (size_t i = 0; i < count; i++) {
        efi_graphics_output *output;
        if (services->handle_protocol(screens[i], &graphics_output_protocol, &output) !=
                EFI_SUCCESS ||
            !output->mode || !output->mode->information)
            continue;
        if (known.width == 0)
            known = panel_guess(output->mode->information->size, is_virtual(system));
        panel_size own = ask_monitor(services, screens[i]);
        set_best_mode(services, output, own.width ? own : known);
    }
    services->free_pool(screens);
    return EFI_SUCCESS;
}
