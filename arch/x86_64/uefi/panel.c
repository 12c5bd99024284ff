#include "panel.h"

#include "core/base.h"

#define EDID_HEADER 0x00ffffffffffff00ull
#define EDID_SIZE 128
#define EDID_FIRST_TIMING 54
#define TIMING_INTERLACED 0x80

#define LARGEST_SIDE 8192 /* That a kernel draws. */
#define SAME_SHAPE 2      /* Percent. It makes 1366x768 and 1360x768 count as 16:9. */

panel_size panel_from_edid(byte_view edid)
{
    byte_view timing = view_part(edid, EDID_FIRST_TIMING, 18);
    bool has_pixel_clock = view_read(timing, 0, 2);
    if (edid.size < EDID_SIZE || view_read(edid, 0, 8) != EDID_HEADER || !has_pixel_clock)
        return (panel_size){0};
    const uint8_t *bytes = timing.data;
    uint32_t fields = bytes[17] & TIMING_INTERLACED ? 2 : 1;
    return (panel_size){bytes[2] | (bytes[4] >> 4) << 8,
                        fields * (bytes[5] | (bytes[7] >> 4) << 8)};
}

panel_size panel_guess(panel_size first_mode, bool is_virtual)
{
    bool qemu_default = is_virtual && first_mode.width == 1280 && first_mode.height == 800;
    if (first_mode.width > 1024 && !qemu_default)
        return first_mode;
    return is_virtual ? (panel_size){1280, 720} : (panel_size){1920, 1080};
}

static bool fits(panel_size panel, panel_size mode)
{
    return mode.width > 0 && mode.width <= MIN(panel.width, LARGEST_SIDE) && mode.height > 0 &&
           mode.height <= MIN(panel.height, LARGEST_SIDE);
}

/* By how many percent the panel would stretch the mode one way more than the other. */
static uint64_t distortion(panel_size panel, panel_size mode)
{
    uint64_t a = (uint64_t)mode.width * panel.height, b = (uint64_t)mode.height * panel.width;
    uint64_t percent = 100 * MAX(a, b) / MIN(a, b) - 100;
    return percent < SAME_SHAPE ? 0 : percent;
}

bool panel_prefers(panel_size panel, panel_size mode, panel_size best)
{
    if (!fits(panel, mode) || !fits(panel, best))
        return fits(panel, mode);
    if (distortion(panel, mode) != distortion(panel, best))
        return distortion(panel, mode) < distortion(panel, best);
    return mode.width * mode.height > best.width * best.height;
}
