/* Chooses the video mode that suits the monitor. It touches no firmware, so the host tests it. */
#ifndef ARCH_UEFI_PANEL_H
#define ARCH_UEFI_PANEL_H

#include <stdbool.h>

#include "arch/x86_64/bytes.h"

typedef struct panel_size {
    uint32_t width, height;
} panel_size;

/* The size that a monitor's EDID prefers, or zero if the bytes are no EDID. */
panel_size panel_from_edid(byte_view edid);

/*
 * A guess at a monitor that says nothing, from the mode that the firmware starts in. Somebody chose
 * that, or the firmware knows better, unless it is small or is what a virtual machine comes with.
 */
panel_size panel_guess(panel_size first_mode, bool is_virtual);

/*
 * Whether `mode` suits the panel better than `best` does: its own size, then the largest of its
 * shape that fits, then the nearest in shape.
 */
bool panel_prefers(panel_size panel, panel_size mode, panel_size best);

#endif
