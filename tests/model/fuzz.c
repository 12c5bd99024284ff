/* The fuzz target. libFuzzer drives it with clang, and test_model.c with any compiler. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <tessera/tsm.h>

#define MAX_DRAWS 256

void reseal(void *file, size_t size)
{
    tsr_tsm_header *header = file;
    if (size >= sizeof *header && header->file_size >= sizeof *header && header->file_size <= size)
        header->checksum = tsr_crc32(0, (char *)file + TSR_TSM_CHECKED_FROM,
                                     header->file_size - TSR_TSM_CHECKED_FROM);
}

tsr_status draw_model(const tsr_model *model, tsr_settings settings, tsr_shading *shading,
                      uint32_t *pixels)
{
    static void *memory;
    static tsr_renderer *renderer;
    if (!memory) {
        tsr_limits limits = {.width = PICTURE_SIDE, .height = PICTURE_SIDE, .draws = MAX_DRAWS};
        memory = malloc(tsr_renderer_size(&limits));
        tsr_renderer_init(&renderer, memory, tsr_renderer_size(&limits), &limits);
    }

    tsr_vec3 min = model->bounds.min, max = model->bounds.max;
    tsr_pass pass = {
        .color = {.pixels = pixels, .width = PICTURE_SIDE, .height = PICTURE_SIDE},
        .clear_color = 0xff000000,
        .view_projection = tsr_mat4_orthographic(min.x, max.x, min.y, max.y, -max.z - 1, 1 - min.z),
        .draws = model->draws,
        .draw_count = model->draw_count < MAX_DRAWS ? model->draw_count : MAX_DRAWS,
        .shading = shading,
    };
    return tsr_render(renderer,
                      &(tsr_frame){.passes = &pass, .pass_count = 1, .settings = settings}, NULL);
}

/* The checksum picks the settings, so that every path is reached and a finding repeats. */
static void draw_somehow(const tsr_model *model, uint32_t choice)
{
    static uint32_t pixels[PICTURE_SIDE * PICTURE_SIDE];
    tsr_settings settings = {.simd = 1 + choice % 4, .strategy = choice / 4 % 3, .tile_size = 16};
    if (!tsr_simd_supported(settings.simd))
        settings.simd = TSR_SIMD_AUTO;
    if (draw_model(model, settings, choice / 12 % 2 ? tsr_shading_lit : tsr_shading_unlit,
                   pixels) != TSR_OK)
        abort(); /* What the validator passes, the renderer must take. */
}

tsr_status open_and_draw(const uint8_t *bytes, size_t size)
{
    /* Both blocks have their exact sizes, so that ASan sees a step past either. */
    void *file = malloc(size ? size : 1);
    memcpy(file, bytes, size);
    reseal(file, size);

    size_t needed;
    tsr_status status = tsr_model_size(file, size, &needed);
    if (status == TSR_OK) {
        void *memory = malloc(needed);
        tsr_model model;
        status = tsr_model_open(&model, memory, needed, file, size);
        if (status == TSR_OK)
            draw_somehow(&model, ((tsr_tsm_header *)file)->checksum);
        free(memory);
    }
    free(file);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    open_and_draw(bytes, size);
    return 0;
}
