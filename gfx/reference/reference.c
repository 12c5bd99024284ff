/*
 * The definition of the picture: serial, scalar, and one triangle after another in submission
 * order. It shares the geometry stage and the shaders with the tiled path, and nothing else. It
 * works through the target a cell at a time only so that its memory is bounded.
 */
#include "reference.h"

#include "../base/light_blend.h"
#include "../geometry/cull.h"
#include "../geometry/triangles.h"
#include "../pass/trace.h"
#include "operations.h"

/* A blended fragment. Those of a sample are composited in the order that comes_before gives. */
typedef struct fragment {
    float depth;
    uint32_t key, color;
    tsr_alpha_mode mode;
    bool in_linear_light;
} fragment;

typedef struct sample_state {
    float depth;
    uint32_t color;
    uint8_t stencil;
    uint64_t *owner;     /* The query of the draw that it shows. */
    fragment last, next; /* The last composited, and the best so far to follow it. */
    uint64_t *next_owner;
} sample_state;

/* Half a cell's rows, so that this needs no more memory than one task does. */
#define STRIP_ROWS (TSR_CELL_SIZE / 2)

typedef struct reference_state {
    const pass_plan *plan;
    tsr_stats *stats;
    uint64_t kept; /* Triangles that were not culled. */
    box pixels;
    int32_t cell_x, cell_y;
    bool blending; /* Drawing the blended triangles, rather than the others. */
    bool counting; /* This is the first walk that meets them. */

    cluster_cursor cluster;
    frustum_culler culler;
    uint32_t key;
    float planes[TSR_MOST_PLANE_FLOATS];
    uint8_t texel_scratch[TSR_TEXEL_SCRATCH_BYTES] TSR_ALIGNED;
    uint32_t shaded[TSR_CELL_SIZE * TSR_CELL_SIZE];
    sample_state samples[STRIP_ROWS][TSR_CELL_SIZE][MAX_SAMPLES];
} reference_state;

size_t tsr_reference_size(void)
{
    return sizeof(reference_state);
}

static sample_state *samples_at(reference_state *r, int32_t x, int32_t y)
{
    return r->samples[y % STRIP_ROWS][x % TSR_CELL_SIZE];
}

/* Runs the shader on one pixel of the current triangle. Returns false if a mask discards it. */
static bool shade(reference_state *r, int32_t x, int32_t y, uint32_t *color)
{
    uint32_t block = (uint32_t)((y - r->cell_y) / 4 * 16 + (x - r->cell_x) / 4);
    uint32_t pixel = (uint32_t)(y % 4 * 4 + x % 4);
    tsr_covered_block covered = {.block = (uint16_t)block, .pixels = (uint16_t)(1U << pixel)};
    const tsr_pixel_batch batch = {
        .draw = &r->cluster.state,
        .blocks = &covered,
        .block_count = 1,
        .cell_x = r->cell_x,
        .cell_y = r->cell_y,
        .planes = r->planes,
        .alpha = r->cluster.alpha,
        .texel_scratch = r->texel_scratch,
        .colors = r->shaded,
    };
    const tsr_program *program = r->cluster.draw_plan->program;
    if (r->cluster.state.material->alpha_mode == TSR_ALPHA_MASK)
        program->coverage(&batch);
    *color = 0;
    if (covered.pixels && r->plan->pass->color.pixels) {
        program->pixel(&batch);
        *color = r->shaded[block * TSR_BLOCK_PIXELS + pixel];
        r->stats->fragments_shaded++;
    }
    return covered.pixels != 0;
}

/* Far before near, and at equal depth the earlier before the later. */
static bool comes_before(fragment a, fragment b)
{
    return a.depth > b.depth || (a.depth == b.depth && a.key < b.key);
}

/* In a pass that has pipelines: OpenGL's operations on a fragment, in OpenGL's order. */
static void operate(reference_state *r, int32_t x, int32_t y, sample_state *sample, float depth)
{
    const tsr_pipeline *pipeline = r->cluster.pipeline;
    const tsr_stencil *stencil = &pipeline->stencil;
    uint32_t color;
    if (!shade(r, x, y, &color))
        return;
    const bool admitted = tsr_passes_stencil(pipeline, sample->stencil);
    const bool passed = admitted && tsr_passes(depth_test_of(pipeline), depth, sample->depth);
    const tsr_stencil_action action = passed     ? stencil->on_pass
                                      : admitted ? stencil->on_depth_fail
                                                 : stencil->on_fail;
    sample->stencil = tsr_stencil_after(stencil, action, sample->stencil);
    if (!passed)
        return;
    if (!pipeline->keeps_depth)
        sample->depth = depth;
    if (r->cluster.draw->visible_samples)
        ++*r->cluster.draw->visible_samples;
    sample->color = tsr_combined(pipeline, color, sample->color);
}

static void draw_sample(reference_state *r, int32_t x, int32_t y, sample_state *sample, float depth)
{
    r->stats->immediate_bytes += r->counting ? IMMEDIATE_SAMPLE_BYTES : 0;
    if (r->plan->has_pipelines && !r->blending) {
        operate(r, x, y, sample, depth);
        return;
    }
    if (!(depth < sample->depth))
        return;

    fragment own = {depth, r->key, 0, r->cluster.state.material->alpha_mode,
                    r->cluster.traits.in_linear_light};
    if (!r->blending) {
        if (shade(r, x, y, &own.color)) {
            sample->depth = depth;
            sample->color = own.color;
            sample->owner = r->cluster.draw->visible_samples;
        }
    } else if (comes_before(sample->last, own) && comes_before(own, sample->next)) {
        shade(r, x, y, &own.color);
        sample->next = own;
        sample->next_owner = r->cluster.draw->visible_samples;
    }
}

/* Whether the triangle holds a point, given in subpixels, by the top-left rule. */
static bool is_inside(const triangle_lanes *t, int64_t x, int64_t y)
{
    for (int i = 0; i < t->corner_count; i++) {
        /* Clockwise on the screen, so that the inside is on each edge's right-hand side. */
        int from = t->area > 0 ? i : (i + 1) % t->corner_count;
        int to = t->area > 0 ? (i + 1) % t->corner_count : i;
        int64_t dx = (int64_t)t->x[to] - (int64_t)t->x[from];
        int64_t dy = (int64_t)t->y[to] - (int64_t)t->y[from];
        int64_t side = dx * (y - (int64_t)t->y[from]) - dy * (x - (int64_t)t->x[from]);
        bool top_or_left = dy < 0 || (dy == 0 && dx > 0);
        if (side < 0 || (side == 0 && !top_or_left))
            return false;
    }
    return true;
}

static void draw_piece(reference_state *r, const triangle_lanes *t, box_lanes bounds)
{
    const pass_plan *plan = r->plan;
    for (uint32_t s = 0; s < plan->samples; s++) {
        plane_lanes depth = fit_plane(t, t->z, r->cell_x * SUBPIXELS + plan->sample_x[s],
                                      r->cell_y * SUBPIXELS + plan->sample_y[s]);
        for (int32_t y = (int32_t)bounds.top; y <= (int32_t)bounds.bottom; y++) {
            for (int32_t x = (int32_t)bounds.left; x <= (int32_t)bounds.right; x++) {
                if (is_inside(t, x * SUBPIXELS + plan->sample_x[s],
                              y * SUBPIXELS + plan->sample_y[s]))
                    draw_sample(r, x, y, &samples_at(r, x, y)[s],
                                depth_at(depth, lowest_of(t->z), (float)(x - r->cell_x),
                                         (float)(y - r->cell_y)));
            }
        }
    }
}

static void draw_triangle(reference_state *r, uint32_t triangle)
{
    cluster_cursor *cluster = &r->cluster;
    screen_triangles pieces = cluster_triangles(cluster);
    pieces.corners += triangle;
    pieces.count = 1;
    const bool clipped = assemble(&pieces, 0).unsafe;
    if (clipped)
        pieces = cluster_clip(cluster, triangle);

    const pixel_window of_pass = window_of(r->plan, r->plan->pixels);
    const pixel_window of_strip = window_of(r->plan, r->pixels);
    bool first_piece = true;
    for (uint32_t piece = 0; piece < pieces.count; piece++) {
        triangle_lanes t = assemble(&pieces, piece);
        if (has_depth_offset(cluster->pipeline))
            offset_depth(&t, cluster->pipeline);
        box_lanes whole = pixel_box(&t, &of_pass);
        if (!t.drawn || !has_pixels(whole))
            continue;
        box_lanes here = pixel_box(&t, &of_strip);
        if (has_pixels(here)) {
            /* The strip with its first piece's top-left pixel counts the triangle. */
            bool counts =
                r->counting && first_piece && here.left == whole.left && here.top == whole.top;
            r->kept += counts ? counted_triangles(cluster) : 0;
            r->stats->triangles_clipped += counts && clipped ? counted_triangles(cluster) : 0;
            cluster_write_planes(cluster, triangle, 1, r->cell_x, r->cell_y, r->planes);
            draw_piece(r, &t, here);
        }
        first_piece = false;
    }
}

/* Returns whether it passed over any of the other kind. */
static bool draw_triangles(reference_state *r)
{
    cluster_cursor *cluster = &r->cluster;
    bool passed_over = false;
    cull_begin(&r->culler, r->pixels, 0, r->plan->cluster_count);
    while (cull_next(&r->culler, cluster)) {
        if (is_blended(cluster->draw) != r->blending) {
            passed_over = true;
            continue;
        }
        cluster_select_all(cluster);
        cluster_transform(cluster, true);
        for (uint32_t i = 0; i < cluster->selected_count; i++) {
            r->key = (uint32_t)first_key_of(cluster->number) + i;
            draw_triangle(r, i);
        }
    }
    return passed_over;
}

static uint32_t composite(fragment source, uint32_t behind)
{
    if (source.in_linear_light)
        return (uint32_t)blend_as_light((int32_t)source.color, (int32_t)behind,
                                        source.mode == TSR_ALPHA_ADD);
    uint32_t alpha = source.color >> 24;
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t own = ((source.color | 0xff000000) >> shift) & 0xff;
        uint32_t kept =
            ((behind >> shift) & 0xff) * (source.mode == TSR_ALPHA_ADD ? 255 : 255 - alpha);
        result |= MIN((own * alpha + kept + 127) / 255, 255) << shift;
    }
    return result;
}

static const fragment before_all = {.depth = __builtin_inff()};
static const fragment after_all = {.depth = -1};

/* Composites each sample's next fragment, and returns whether any had one. */
static bool composite_next(reference_state *r)
{
    bool any = false;
    for (int32_t y = r->pixels.top; y <= r->pixels.bottom; y++) {
        for (int32_t x = r->pixels.left; x <= r->pixels.right; x++) {
            for (uint32_t s = 0; s < r->plan->samples; s++) {
                sample_state *sample = &samples_at(r, x, y)[s];
                if (!comes_before(sample->next, after_all))
                    continue;
                sample->color = composite(sample->next, sample->color);
                if (sample->next_owner)
                    ++*sample->next_owner;
                sample->last = sample->next;
                sample->next = after_all;
                any = true;
            }
        }
    }
    return any;
}

static float *target_depth(const tsr_pass *pass, int32_t x, int32_t y)
{
    return pass->depth.values + (size_t)y * pass->depth.width + (size_t)x;
}

static uint8_t *target_stencil(const tsr_pass *pass, int32_t x, int32_t y)
{
    return pass->stencil.values + (size_t)y * pass->stencil.width + (size_t)x;
}

static void load_pixel(reference_state *r, int32_t x, int32_t y)
{
    const tsr_pass *pass = r->plan->pass;
    sample_state start = {1,   pass->clear_color, pass->clear_stencil, NULL, before_all, after_all,
                          NULL};
    if (pass->load_color)
        tsr_surface_read(&pass->color, (uint32_t)x, (uint32_t)y, &start.color, 1);
    if (pass->load_depth)
        start.depth = __builtin_isnan(*target_depth(pass, x, y)) ? 0 : *target_depth(pass, x, y);
    if (pass->load_stencil)
        start.stencil = *target_stencil(pass, x, y);
    for (uint32_t s = 0; s < r->plan->samples; s++)
        samples_at(r, x, y)[s] = start;
}

static void store_pixel(reference_state *r, int32_t x, int32_t y)
{
    const tsr_pass *pass = r->plan->pass;
    const sample_state *samples = samples_at(r, x, y);
    const uint32_t count = r->plan->samples;
    uint32_t sums[4] = {0};
    float nearest = samples[0].depth;
    for (uint32_t s = 0; s < count; s++) {
        for (uint32_t channel = 0; channel < 4; channel++)
            sums[channel] += (samples[s].color >> (8 * channel)) & 0xff;
        nearest = MIN(samples[s].depth, nearest);
        if (samples[s].owner)
            ++*samples[s].owner;
    }

    uint32_t mean = 0;
    for (uint32_t channel = 0; channel < 4; channel++)
        mean |= (sums[channel] + count / 2) / MAX(count, 1) << (8 * channel);
    if (pass->color.pixels)
        tsr_surface_write(&pass->color, (uint32_t)x, (uint32_t)y, &mean, 1);
    if (pass->depth.values)
        *target_depth(pass, x, y) = nearest;
    if (pass->stencil.values)
        *target_stencil(pass, x, y) = samples[0].stencil;
}

static void for_each_pixel(reference_state *r, void (*visit)(reference_state *, int32_t, int32_t))
{
    for (int32_t y = r->pixels.top; y <= r->pixels.bottom; y++) {
        for (int32_t x = r->pixels.left; x <= r->pixels.right; x++)
            visit(r, x, y);
    }
}

static void draw_strip(reference_state *r)
{
    for_each_pixel(r, load_pixel);
    r->blending = false;
    r->counting = true;
    const bool has_blended = draw_triangles(r);

    /* Each walk finds every sample's farthest fragment that has yet to be composited. */
    r->blending = true;
    for (bool more = has_blended; more; more = composite_next(r)) {
        draw_triangles(r);
        r->counting = false;
    }
    for_each_pixel(r, store_pixel);
}

void tsr_draw_reference(const pass_plan *plan, void *memory, tsr_stats *stats)
{
    const tsr_pass *pass = plan->pass;
    reference_state *r = memory;
    r->plan = plan;
    r->stats = stats;
    r->kept = 0;
    cluster_begin_pass(&r->cluster, plan);

    for (int32_t y = plan->pixels.top & -STRIP_ROWS; y <= plan->pixels.bottom; y += STRIP_ROWS) {
        for (int32_t x = plan->pixels.left & -TSR_CELL_SIZE; x <= plan->pixels.right;
             x += TSR_CELL_SIZE) {
            uint64_t start = read_clock(plan->frame);
            r->cell_x = x;
            r->cell_y = y & -TSR_CELL_SIZE;
            r->pixels =
                box_intersect(plan->pixels, (box){x, y, x + TSR_CELL_SIZE - 1, y + STRIP_ROWS - 1});
            draw_strip(r);
            trace(plan,
                  (tsr_event){
                      .stage = TSR_STAGE_TILE, .start = start, .end = read_clock(plan->frame)},
                  r->pixels);
        }
    }
    stats->triangles_culled += plan->triangle_count - r->kept;
    uint32_t moves =
        !!pass->color.pixels + !!pass->depth.values + pass->load_color + pass->load_depth;
    stats->target_bytes +=
        (4ULL * moves + !!pass->stencil.values + pass->load_stencil) * box_area(plan->pixels);
}
