#include "dispi.h"

#include "x86.h"

enum {
    VBE_DISPI_IOPORT_INDEX = 0x1ce,
    VBE_DISPI_IOPORT_DATA = 0x1cf,
};
enum {
    INDEX_ID = 0,
    INDEX_XRES = 1,
    INDEX_YRES = 2,
    INDEX_BPP = 3,
    INDEX_ENABLE = 4,
    INDEX_VIRT_WIDTH = 6,
    INDEX_VIRT_HEIGHT = 7,
    INDEX_Y_OFFSET = 9,
};
enum {
    VBE_DISPI_ID0 = 0xb0c0, /* Later versions count up from it. */
    VBE_DISPI_ENABLED = 1,
};

static uint16_t read_register(uint16_t index)
{
    out16(VBE_DISPI_IOPORT_INDEX, index);
    return in16(VBE_DISPI_IOPORT_DATA);
}

bool dispi_adopt(boot_screen *mode)
{
    if (mode->kind != SCREEN_PIXELS || (read_register(INDEX_ID) & ~15) != VBE_DISPI_ID0 ||
        !(read_register(INDEX_ENABLE) & VBE_DISPI_ENABLED))
        return false;
    uint32_t width = read_register(INDEX_XRES), row = read_register(INDEX_VIRT_WIDTH);
    if (read_register(INDEX_YRES) != mode->height || read_register(INDEX_BPP) != mode->bits ||
        mode->width - width >= 8 || width == 0 || row < width)
        return false;
    mode->width = width;
    mode->pitch = row * mode->format.bytes;
    dispi_show(0);
    return read_register(INDEX_VIRT_HEIGHT) >= 2 * mode->height;
}

void dispi_show(uint32_t first_row)
{
    out16(VBE_DISPI_IOPORT_INDEX, INDEX_Y_OFFSET);
    out16(VBE_DISPI_IOPORT_DATA, first_row);
}
