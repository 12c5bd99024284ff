/*
 * Collects draws into the renderer's passes. A new pass begins at a clear, or where the viewport or
 * the scissor changes.
 *
 * Most frames clear depth and stencil, use them, and never look at them again. Storing them would
 * cost as much as storing the picture. So such a pass leaves them in its tiles, and is itself kept
 * until the program shows what it wants. If that is a clear, the pass is dropped. If not, it is
 * drawn again to store them, and from then on they are always stored.
 *
 *   recording --flush--> drawn, with buffers unstored --settle--> recording, and empty
 *
 * In the middle state only clears are recorded, and each takes its buffers off the unstored ones.
 * Anything else settles first. A flush that leaves nothing unstored goes straight to the end.
 */
#include "batch.h"

#include "arena.h"

#define MOST_BYTES ((size_t)32 << 20)
#define MOST_DRAWS 8192
#define MOST_PASSES 256
#define HIDDEN_BUFFERS (DEPTH_BUFFER | STENCIL_BUFFER)

typedef struct recorded_pass {
    tsr_rect viewport, area;
    uint32_t cleared, used; /* Buffers. */
    uint32_t clear_color;
    uint8_t clear_stencil;
    uint32_t first_draw, draw_count;
} recorded_pass;

typedef struct counted_draw {
    struct counted_draw *next;
    tgl_query *query;
    uint64_t samples;
} counted_draw;

/* All that depends on the surface's size. */
typedef struct sized_parts {
    void *renderer_memory;
    tsr_renderer *renderer;
    float *depths;
    uint8_t *stencils;
} sized_parts;

typedef struct tgl_batch {
    uint64_t number;
    sized_parts parts;
    tsr_stats stats;

    tgl_arena arena;
    tgl_shared *retired;
    size_t retired_bytes;
    bool is_out_of_memory;
    counted_draw *counted;

    bool is_drawn;          /* The draws and their memory are there only for `unstored_pass`. */
    uint32_t unstored;      /* The buffers that only it knows. */
    uint32_t always_stored; /* The buffers that a program has come back to. */
    recorded_pass unstored_pass;

    uint32_t pass_count, draw_count;
    recorded_pass passes[MOST_PASSES];
    tsr_pass described[MOST_PASSES];
    tsr_draw draws[MOST_DRAWS];
} tgl_batch;

static bool same_rect(tsr_rect a, tsr_rect b)
{
    return same_bytes(&a, &b, sizeof a);
}

static uint32_t wholly_cleared(const recorded_pass *pass)
{
    return same_rect(pass->area, whole_surface()) ? pass->cleared : 0;
}

/* ---- Drawing ---- */

/* `attached` are the buffers that it stores, and loads unless it clears them. */
static tsr_pass describe(const recorded_pass *pass, uint32_t attached)
{
    const uint32_t width = gl->surface.width, height = gl->surface.height;
    const uint32_t loaded = attached & ~pass->cleared;
    return (tsr_pass){
        .color = attached & COLOR_BUFFER ? gl->surface : (tsr_surface){0},
        .depth = {attached & DEPTH_BUFFER ? tgl_depths() : NULL, width, height},
        .stencil = {attached & STENCIL_BUFFER ? tgl_stencils() : NULL, width, height},
        .load_color = loaded & COLOR_BUFFER,
        .load_depth = loaded & DEPTH_BUFFER,
        .load_stencil = loaded & STENCIL_BUFFER,
        .clear_color = pass->clear_color,
        .clear_stencil = pass->clear_stencil,
        .viewport_rect = &pass->viewport,
        .scissor_rect = &pass->area,
        .view_projection = tsr_mat4_identity(),
        .draws = gl->batch->draws + pass->first_draw,
        .draw_count = pass->draw_count,
    };
}

static tsr_status render(tsr_renderer *renderer, const tsr_pass *passes, uint32_t count)
{
    const tsr_frame frame = {passes, count, gl->setup.settings, gl->setup.context,
                             .run_tasks = gl->setup.run_tasks};
    tsr_stats own, *sum = &gl->batch->stats;
    const tsr_status status = tsr_render(renderer, &frame, &own);
    sum->triangles += own.triangles;
    sum->triangles_culled += own.triangles_culled;
    sum->triangles_clipped += own.triangles_clipped;
    sum->bin_entries += own.bin_entries;
    sum->bin_bytes = MAX(sum->bin_bytes, own.bin_bytes);
    sum->bin_overflows += own.bin_overflows;
    sum->early_rejections += own.early_rejections;
    sum->fragments_shaded += own.fragments_shaded;
    sum->tile_compactions += own.tile_compactions;
    sum->target_bytes += own.target_bytes;
    sum->immediate_bytes += own.immediate_bytes;
    sum->simd = own.simd;
    check(status == TSR_OK, GL_INVALID_OPERATION);
    return status;
}

static void reset(tgl_batch *batch)
{
    for (tgl_shared *shared = batch->retired, *next; shared; shared = next) {
        next = shared->next;
        tgl_release(shared);
    }
    batch->retired = NULL;
    batch->retired_bytes = batch->draw_count = batch->unstored = 0;
    batch->is_drawn = batch->is_out_of_memory = false;
    batch->number++;
    tgl_arena_reset(&batch->arena);
    gl->style = NULL;
}

/* Ends the batch that was last flushed. Only clears can have come since. */
static void settle(tgl_batch *batch)
{
    if (!batch->is_drawn)
        return;
    if (batch->unstored) {
        /* The renderer wants a colour or a depth target, even if only the stencil is missing. */
        const tsr_pass pass = describe(&batch->unstored_pass, batch->unstored | DEPTH_BUFFER);
        render(batch->parts.renderer, &pass, 1);
        batch->always_stored |= batch->unstored;
    }
    reset(batch);
}

/* The last pass with depth or stencil can leave them unstored, if it can be drawn again. */
static void choose_unstored(tgl_batch *batch)
{
    for (uint32_t i = batch->pass_count; i-- > 0;) {
        const recorded_pass *pass = &batch->passes[i];
        const uint32_t touched = (pass->cleared | pass->used) & HIDDEN_BUFFERS;
        if (!touched)
            continue;
        if (gl->setup.has_depth && !(touched & ~wholly_cleared(pass)))
            batch->unstored = touched & ~batch->always_stored;
        batch->unstored_pass = *pass;
        return;
    }
}

static void flush(tgl_batch *batch, bool stores_all)
{
    if (!batch->pass_count && !stores_all)
        return;
    settle(batch);
    if (!stores_all)
        choose_unstored(batch);

    /* Going backward tells each pass which buffers a later one will load. */
    uint32_t wanted = HIDDEN_BUFFERS & ~batch->unstored;
    for (uint32_t i = batch->pass_count; i-- > 0;) {
        const recorded_pass *pass = &batch->passes[i];
        const uint32_t loaded = pass->used & ~pass->cleared;
        batch->described[i] = describe(pass, COLOR_BUFFER | loaded | (pass->cleared & wanted));
        wanted = (wanted & ~wholly_cleared(pass)) | loaded;
    }
    if (batch->pass_count)
        render(batch->parts.renderer, batch->described, batch->pass_count);

    for (; batch->counted; batch->counted = batch->counted->next) {
        batch->counted->query->samples += batch->counted->samples;
        batch->counted->query->waiting_draws--;
    }
    batch->pass_count = 0;
    batch->is_drawn = true;
    if (!batch->unstored)
        reset(batch);
}

void tgl_flush(void)
{
    flush(gl->batch, false);
}

void tgl_flush_for(uint32_t buffer, tsr_rect area)
{
    tgl_batch *batch = gl->batch;
    if (buffer != COLOR_BUFFER)
        settle(batch);
    for (uint32_t i = 0; i < batch->pass_count; i++) {
        const recorded_pass *pass = &batch->passes[i];
        if ((pass->cleared | pass->used) & buffer && tsr_rect_intersect(pass->area, area).width) {
            flush(batch, buffer != COLOR_BUFFER);
            return;
        }
    }
}

/* ---- Recording ---- */

void tgl_make_room(void)
{
    tgl_batch *batch = gl->batch;
    settle(batch);
    if (batch->draw_count > MOST_DRAWS - ROOM_FOR_DRAWS || batch->pass_count == MOST_PASSES ||
        batch->arena.total + batch->retired_bytes > MOST_BYTES || batch->is_out_of_memory)
        flush(batch, true);
}

void *tgl_batch_memory(size_t size)
{
    void *memory = tgl_arena_take(&gl->batch->arena, size);
    gl->batch->is_out_of_memory |= !memory;
    return memory;
}

void tgl_use_shared(tgl_shared *shared)
{
    shared->last_batch = gl->batch->number;
}

void tgl_retire(tgl_shared *shared)
{
    tgl_batch *batch = gl->batch;
    if (!shared || shared->last_batch != batch->number) {
        tgl_release(shared);
        return;
    }
    shared->next = batch->retired;
    batch->retired = shared;
    batch->retired_bytes += shared->size;
}

/* A pass that has only cleared so far can still take any viewport that leaves its area the same. */
static recorded_pass *pass_for(tsr_rect viewport, tsr_rect area, bool is_for_clear)
{
    tgl_batch *batch = gl->batch;
    recorded_pass *pass = &batch->passes[MAX(batch->pass_count, 1) - 1];
    if (!batch->pass_count || !same_rect(pass->area, area) ||
        (pass->draw_count && (is_for_clear || !same_rect(pass->viewport, viewport)))) {
        pass = &batch->passes[batch->pass_count++];
        *pass = (recorded_pass){.area = area};
    }
    pass->viewport = viewport;
    return pass;
}

void tgl_add_draw(const tsr_draw *draw, tsr_rect viewport, uint32_t buffers)
{
    tgl_batch *batch = gl->batch;
    const tsr_rect area = tsr_rect_intersect(viewport, tgl_scissored_area());
    if (!area.width)
        return;
    recorded_pass *pass = pass_for(viewport, area, false);
    if (!pass->draw_count++)
        pass->first_draw = batch->draw_count;
    pass->used |= buffers;
    tsr_draw *added = &batch->draws[batch->draw_count++];
    *added = *draw;

    counted_draw *counted = gl->query ? tgl_batch_memory(sizeof *counted) : NULL;
    if (counted) {
        *counted = (counted_draw){batch->counted, gl->query, 0};
        batch->counted = counted;
        added->visible_samples = &counted->samples;
        gl->query->waiting_draws++;
    }
}

void tgl_add_clear(uint32_t buffers, uint32_t color, uint8_t stencil)
{
    tgl_batch *batch = gl->batch;
    const tsr_rect area = tgl_scissored_area();
    if (!buffers || !area.width)
        return;
    if (batch->pass_count == MOST_PASSES)
        flush(batch, true);
    recorded_pass *pass = pass_for(area, area, true);
    pass->cleared |= buffers;
    pass->clear_color = buffers & COLOR_BUFFER ? color : pass->clear_color;
    pass->clear_stencil = buffers & STENCIL_BUFFER ? stencil : pass->clear_stencil;
    batch->unstored &= ~wholly_cleared(pass);
}

/* ---- The buffers ---- */

float *tgl_depths(void)
{
    return gl->batch->parts.depths;
}

uint8_t *tgl_stencils(void)
{
    return gl->batch->parts.stencils;
}

static void release_parts(const sized_parts *parts)
{
    tgl_release(parts->renderer_memory);
    tgl_release(parts->depths);
    tgl_release(parts->stencils);
}

/* Drawing an empty frame has the renderer check the settings. */
static bool make_parts(sized_parts *parts, const tsr_surface *surface)
{
    const tsr_gl_setup *setup = &gl->setup;
    const tsr_limits limits = {surface->width, surface->height, setup->tasks, MOST_DRAWS,
                               setup->settings.bin_bytes};
    const size_t size = tsr_renderer_size(&limits),
                 pixels = (size_t)surface->width * surface->height;
    *parts = (sized_parts){.renderer_memory = size ? tgl_allocate(size) : NULL};
    if (tsr_renderer_init(&parts->renderer, parts->renderer_memory, size, &limits) != TSR_OK ||
        render(parts->renderer, NULL, 0) != TSR_OK)
        return false;
    parts->depths = setup->has_depth ? tgl_allocate(pixels * sizeof(float)) : NULL;
    parts->stencils = setup->has_stencil ? tgl_allocate_zeroed(pixels) : NULL;
    for (size_t i = 0; parts->depths && i < pixels; i++)
        parts->depths[i] = 1;
    return !parts->depths == !setup->has_depth && !parts->stencils == !setup->has_stencil;
}

bool tgl_set_surface(const tsr_surface *surface)
{
    tgl_batch *batch = gl->batch;
    if (surface->width != gl->surface.width || surface->height != gl->surface.height) {
        sized_parts parts;
        if (!make_parts(&parts, surface)) {
            release_parts(&parts);
            return false;
        }
        reset(batch);
        release_parts(&batch->parts);
        batch->parts = parts;
    }
    gl->surface = *surface;
    return true;
}

bool tgl_create_batch(void)
{
    gl->batch = tgl_allocate(sizeof(tgl_batch));
    if (!gl->batch)
        return false;
    zero_bytes(gl->batch, offsetof(tgl_batch, passes));
    gl->batch->number = 1;
    return true;
}

void tgl_destroy_batch(void)
{
    if (!gl->batch)
        return;
    reset(gl->batch);
    release_parts(&gl->batch->parts);
    tgl_arena_destroy(&gl->batch->arena);
    tgl_release(gl->batch);
}

tsr_stats tgl_take_stats(void)
{
    tsr_stats stats = gl->batch->stats;
    stats.error_pass = stats.error_draw = TSR_NOWHERE;
    gl->batch->stats = (tsr_stats){.simd = stats.simd};
    return stats;
}
