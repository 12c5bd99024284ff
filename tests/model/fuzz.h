#ifndef TESTS_MODEL_FUZZ_H
#define TESTS_MODEL_FUZZ_H

#include <tessera/model.h>

/* Gives a file the checksum that its other bytes call for. */
void reseal(void *file, size_t size);

/* Draws a model from the front, framed by its bounds, into PICTURE_SIDE squared pixels. */
#define PICTURE_SIDE 40
tsr_status draw_model(const tsr_model *model, tsr_settings settings, tsr_shading *shading,
                      uint32_t *pixels);

/* Reseals any bytes and opens them, then draws and poses what the validator let through. */
tsr_status open_and_draw(const uint8_t *bytes, size_t size);

/* Does that to copies of a file with a few words changed, and counts those let through. */
unsigned count_drawn_damaged(const void *file, size_t size, unsigned rounds);

#endif
