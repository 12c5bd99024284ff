/*
 * CRC-32, for the hashes of pictures and the checksums of models. It takes four bytes a step. The
 * tables are on the stack, because the library has no writable globals.
 */
#include <tessera/surface.h>

#include "base.h"

#define REFLECTED_POLYNOMIAL 0xedb88320U

/* after[n][b] is what byte b leaves in the register once n more bytes have passed. */
typedef struct crc_tables {
    uint32_t after[4][256];
} crc_tables;

static void build_tables(crc_tables *tables)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 32; bit++) {
            remainder = (remainder >> 1) ^ (REFLECTED_POLYNOMIAL & -(remainder & 1));
            tables->after[bit / 8][byte] = remainder;
        }
    }
}

static uint32_t update(const crc_tables *tables, uint32_t crc, const uint8_t *bytes, size_t size)
{
    crc = ~crc;
    for (; size >= 4; size -= 4, bytes += 4) {
        uint32_t word;
        copy_bytes(&word, bytes, sizeof word);
        word ^= crc;
        crc = tables->after[3][word & 0xff] ^ tables->after[2][(word >> 8) & 0xff] ^
              tables->after[1][(word >> 16) & 0xff] ^ tables->after[0][word >> 24];
    }
    for (; size > 0; size--, bytes++)
        crc = (crc >> 8) ^ tables->after[0][(crc ^ *bytes) & 0xff];
    return ~crc;
}

uint32_t tsr_crc32(uint32_t crc, const void *bytes, size_t size)
{
    crc_tables tables;
    build_tables(&tables);
    return update(&tables, crc, bytes, size);
}

uint32_t tsr_surface_hash(const tsr_surface *surface)
{
    enum {
        RUN = 128
    };
    crc_tables tables;
    build_tables(&tables);

    uint32_t crc = 0;
    for (uint32_t y = 0; y < surface->height; y++) {
        for (uint32_t x = 0; x < surface->width; x += RUN) {
            uint32_t count = MIN(surface->width - x, RUN);
            uint32_t colors[RUN];
            uint8_t rgb[RUN][3];
            tsr_surface_read(surface, x, y, colors, count);
            for (uint32_t i = 0; i < count; i++) {
                rgb[i][0] = (uint8_t)(colors[i] >> 16);
                rgb[i][1] = (uint8_t)(colors[i] >> 8);
                rgb[i][2] = (uint8_t)colors[i];
            }
            crc = update(&tables, crc, (const uint8_t *)rgb, count * sizeof *rgb);
        }
    }
    return crc;
}
