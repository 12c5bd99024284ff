/* The fuzz target. libFuzzer drives it with clang, and the unit tests with any compiler. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <tessera/tsm.h>

#include "opened.h"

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
    tsr_shading *const shadings[] = {tsr_shading_unlit, tsr_shading_lit, tsr_shading_pbr};
    if (draw_model(model, settings, shadings[choice / 12 % 3], pixels) != TSR_OK)
        abort(); /* What the validator passes, the renderer must take. */
}

/* The choices go one past the last animation and variant, to those that do not exist. */
static void pose_somehow(opened *copy, uint32_t choice)
{
    tsr_model model = copy->model;
    const uint32_t animation = choice / 64 % (model.animation_count + 1);
    const float seconds = choice / 1024 % 64 / 16.0f - 1;
    copy->pose.variant = choice / 256 % (model.variant_count + 1);
    tsr_pose_sample(&copy->pose, animation,
                    animation < model.animation_count
                        ? tsr_animation_loop(&model.animations[animation], seconds)
                        : seconds);
    tsr_pose_blend(&copy->pose, choice >> 20 & 3, seconds, (choice >> 24) / 255.0f);
    tsr_pose_update(&copy->pose, &(tsr_frame){.settings.simd = choice % 5});

    size_t letters = 0;
    for (size_t i = 0; i < model.animation_count; i++)
        letters = MAX(letters, strlen(model.animations[i].name));
    for (size_t i = 0; i < model.variant_count; i++)
        letters = MAX(letters, strlen(model.variants[i]));
    for (size_t i = 0; i < model.camera_count; i++)
        letters = MAX(letters, strlen(copy->pose.cameras[i].name));
    if (letters >= ((const tsr_tsm_header *)copy->file)->file_size)
        abort();
    model.draws = copy->pose.draws;
    draw_somehow(&model, choice);
}

tsr_status open_and_draw(const uint8_t *bytes, size_t size)
{
    void *sealed = memcpy(malloc(size ? size : 1), bytes, size);
    reseal(sealed, size);
    opened copy;
    tsr_status status = open_copy(&copy, sealed, size);
    if (status == TSR_OK) {
        const uint32_t checksum = ((const tsr_tsm_header *)copy.file)->checksum;
        draw_somehow(&copy.model, checksum);
        pose_somehow(&copy, checksum);
    }
    close_copy(&copy);
    free(sealed);
    return status;
}

unsigned count_drawn_damaged(const void *file, size_t size, unsigned rounds)
{
    /* Edges of counts, then NaN, infinities, the largest float and 2^24. */
    static const uint32_t values[] = {0,          1,          3,          64,         65,
                                      129,        16384,      0x7fffffff, 0x80000000, 0xffffffff,
                                      0x7fc00000, 0x7f800000, 0xff800000, 0x7f7fffff, 0x4b800000};
    uint32_t *words = malloc(size);
    unsigned seed = 1, drawn = 0;
    for (unsigned round = 0; round < rounds; round++) {
        memcpy(words, file, size);
        for (unsigned changes = 1 + round % 4; changes > 0; changes--) {
            uint32_t *word = words + rand_r(&seed) % (size / 4);
            *word = rand_r(&seed) % 2 ? values[rand_r(&seed) % (sizeof values / sizeof *values)]
                                      : *word ^ 1u << rand_r(&seed) % 32;
        }
        drawn += open_and_draw((const uint8_t *)words, size) == TSR_OK;
    }
    free(words);
    return drawn;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    open_and_draw(bytes, size);
    return 0;
}
