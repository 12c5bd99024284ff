#include "core/app/output.h"

#include "core/app/enlarge.h"
#include "core/app/hud.h"
#include "core/app/pointer.h"
#include "core/jobs.h"
#include "core/memory.h"
#include "core/platform.h"

#define ROWS_PER_RUN 32

static tsr_surface full, reduced;
static const tsr_surface *centred;
static bool always_apart;
static const input_state *shown_pointer;

/* Rows start on cache lines, so that no two tiles share one. */
static tsr_surface describe(void *pixels, uint32_t width, uint32_t height, uint32_t scale)
{
    width = MAX(width * scale / 100, 1);
    height = MAX(height * scale / 100, 1);
    return (tsr_surface){pixels, width, height, .pitch = (width + 15) / 16 * 16 * sizeof(uint32_t)};
}

static size_t size_at(uint32_t width, uint32_t height, uint32_t scale)
{
    tsr_surface surface = describe(NULL, width, height, scale);
    return surface.pitch * surface.height;
}

size_t output_memory(uint32_t width, uint32_t height, uint32_t scale_apart)
{
    return size_at(width, height, 100) + (scale_apart ? size_at(width, height, scale_apart) : 0);
}

void output_init(uint32_t width, uint32_t height, uint32_t scale_apart)
{
    full = describe(memory_allocate(size_at(width, height, 100)), width, height, 100);
    always_apart = scale_apart == 100;
    if (scale_apart)
        reduced.pixels = memory_allocate(size_at(width, height, scale_apart));
}

void output_announce(const char *message)
{
    const tsr_surface *screen = &platform_describe()->screen;
    if (!screen->pixels)
        return;
    hud display = hud_on(screen);
    hud_text(&display, (int32_t)screen->width / 2, (int32_t)screen->height / 2, HUD_CENTER, HUD_DIM,
             "%s", message);
    platform_present();
}

tsr_surface output_target(uint32_t scale)
{
    void *pixels = scale == 100 && !always_apart ? full.pixels : reduced.pixels;
    return describe(pixels, full.width, full.height, scale);
}

typedef struct rows_job {
    const tsr_surface *surface;
    output_rows *work;
} rows_job;

static void do_run(void *argument, uint32_t index)
{
    const rows_job *job = argument;
    uint32_t top = index * ROWS_PER_RUN;
    job->work(job->surface, top, MIN(top + ROWS_PER_RUN, job->surface->height));
}

void output_for_rows(const tsr_surface *surface, output_rows *work)
{
    job_parallel_for(do_run, &(rows_job){surface, work},
                     (surface->height + ROWS_PER_RUN - 1) / ROWS_PER_RUN);
}

static void enlarge_reduced(const tsr_surface *surface, uint32_t top, uint32_t bottom)
{
    enlarge_rows(surface, &reduced, top, bottom);
}

const tsr_surface *output_enlarge(const tsr_surface *picture)
{
    if (picture->pixels != full.pixels) {
        reduced = *picture;
        output_for_rows(&full, enlarge_reduced);
    }
    return &full;
}

tsr_rect output_place_of(const tsr_surface *picture)
{
    uint32_t width = picture->width, height = picture->height;
    if (width && height && (width > full.width || height > full.height)) {
        width = CLAMP(picture->width * full.height / picture->height, 1, full.width);
        height = CLAMP(picture->height * full.width / picture->width, 1, full.height);
    }
    return (tsr_rect){(int32_t)(full.width - width) / 2, (int32_t)(full.height - height) / 2,
                      (int32_t)width, (int32_t)height};
}

static void centre_rows(const tsr_surface *surface, uint32_t top, uint32_t bottom)
{
    tsr_rect place = output_place_of(centred);
    uint32_t width = (uint32_t)place.width, height = (uint32_t)place.height;
    uint32_t step = (centred->width << 16) / MAX(width, 1);
    uint32_t row_step = (centred->height << 16) / MAX(height, 1);
    for (uint32_t y = top; y < bottom; y++) {
        uint32_t *to = tsr_surface_at(surface, 0, y), row = y - (uint32_t)place.y;
        __builtin_memset(to, 0, surface->width * sizeof *to);
        if (row >= height)
            continue;
        const uint32_t *from = tsr_surface_at(centred, 0, row * row_step >> 16);
        for (uint32_t x = 0; x < width; x++)
            to[(uint32_t)place.x + x] = from[x * step >> 16];
    }
}

const tsr_surface *output_centre(const tsr_surface *picture)
{
    centred = picture;
    output_for_rows(&full, centre_rows);
    return &full;
}

static void present_rows(const tsr_surface *surface, uint32_t top, uint32_t bottom)
{
    const tsr_surface *screen = &platform_describe()->screen;
    for (uint32_t y = top; y < bottom; y++)
        tsr_surface_write(screen, 0, y, tsr_surface_at(surface, 0, y), surface->width);

    /* At once, or on a screen that does not flip it would flicker. */
    if (shown_pointer)
        pointer_draw(screen, shown_pointer, (int32_t)top, (int32_t)bottom);
}

void output_present(const tsr_surface *surface, const input_state *pointer)
{
    shown_pointer = pointer && pointer_is_shown(pointer) ? pointer : NULL;
    if (!platform_describe()->screen.pixels)
        return;
    output_for_rows(surface, present_rows);
    platform_present();
}
