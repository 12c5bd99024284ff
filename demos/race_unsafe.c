#include "race_unsafe.h"

#include "core/base.h"
#include "core/jobs.h"
#include "core/memory.h"
#include "core/sleepers.h"

#define GRID 24 /* The most tiles each way. */
#define TILES (GRID * GRID)

#define SUBPIXELS 16
#define GUARD_BAND 32768.0f
#define BATCH 128

/* A key is a depth above a triangle's number + 1. So no two tie, and order cannot matter. */
#define NUMBER_BITS 11
#define NUMBER_MASK ((1u << NUMBER_BITS) - 1)
#define DEPTH_STEPS (1 << 20)

/* a x + b y + c, at the centre of pixel (x, y). */
typedef struct plane {
    int64_t a, b, c;
} plane;

typedef struct triangle {
    plane edges[3];
    plane depth; /* With 16 bits of fraction. */
    tsr_rect box;
} triangle;

/*
 * Relaxed atomics compile to plain loads and stores. They keep the C defined, and do nothing to
 * make the test and the two writes of a pixel one step.
 */
typedef struct cell {
    _Atomic uint32_t key, color;
} cell;

typedef struct entry {
    uint32_t triangle, tile;
} entry;

static unsafe_scene scene;
static uint32_t tile_size;
static triangle triangles[UNSAFE_MAX_TRIANGLES];
static entry bins[UNSAFE_BIN_CAPACITY];
static uint8_t (*fates)[TILES]; /* For each triangle: the defect that lost each entry. */
static lock tile_locks[TILES];
static cell *shared, *owned;

void unsafe_setup(uint32_t width, uint32_t height)
{
    fates = memory_allocate(UNSAFE_MAX_TRIANGLES * sizeof *fates);
    shared = memory_allocate(sizeof(cell) * width * height);
    owned = memory_allocate(sizeof(cell) * width * height);
}

/* ---- A small rasterizer, correct as long as each pixel has one writer ---- */

static int64_t plane_at(plane p, int64_t x, int64_t y)
{
    return p.a * x + p.b * y + p.c;
}

/* There is no clipper: a triangle that leaves the depth range or the guard band is left out. */
static triangle set_up(const tsr_vec3 *corners)
{
    int64_t x[3], y[3], z[3];
    for (int i = 0; i < 3; i++) {
        tsr_vec3 p = tsr_mat4_point(scene.to_clip, corners[i]);
        p = (tsr_vec3){(1 + p.x) * scene.width / 2, (1 - p.y) * scene.height / 2, (1 + p.z) / 2};
        if (!(p.z > 0 && p.z < 1 && p.x * p.x + p.y * p.y < GUARD_BAND * GUARD_BAND))
            return (triangle){0};
        x[i] = (int64_t)(p.x * SUBPIXELS) - SUBPIXELS / 2;
        y[i] = (int64_t)(p.y * SUBPIXELS) - SUBPIXELS / 2;
        z[i] = (int64_t)(p.z * DEPTH_STEPS);
    }
    int64_t area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
    if (area == 0)
        return (triangle){0};

    triangle result = {0};
    int64_t sign = area > 0 ? 1 : -1;
    double weight = 65536.0 / (double)(sign * area);
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        plane edge = {sign * (y[j] - y[k]) * SUBPIXELS, sign * (x[k] - x[j]) * SUBPIXELS,
                      sign * (x[j] * y[k] - x[k] * y[j])};
        result.edges[i] = edge;
        result.depth.a += edge.a * z[i];
        result.depth.b += edge.b * z[i];
    }
    result.depth.a = (int64_t)((double)result.depth.a * weight);
    result.depth.b = (int64_t)((double)result.depth.b * weight);
    result.depth.c = z[0] * 65536 - plane_at(result.depth, x[0], y[0]) / SUBPIXELS;

    int32_t left = (int32_t)(MIN(x[0], MIN(x[1], x[2])) / SUBPIXELS);
    int32_t top = (int32_t)(MIN(y[0], MIN(y[1], y[2])) / SUBPIXELS);
    int32_t right = (int32_t)(MAX(x[0], MAX(x[1], x[2])) / SUBPIXELS);
    int32_t bottom = (int32_t)(MAX(y[0], MAX(y[1], y[2])) / SUBPIXELS);
    result.box = tsr_rect_intersect((tsr_rect){left, top, right - left + 1, bottom - top + 1},
                                    (tsr_rect){0, 0, scene.width, scene.height});
    return result;
}

static uint32_t key_at(uint32_t index, int64_t x, int64_t y)
{
    uint32_t depth = (uint32_t)(plane_at(triangles[index].depth, x, y) >> 16);
    return depth << NUMBER_BITS | (index + 1);
}

/* Fragments of one triangle that have passed the depth test and are not yet written. */
typedef struct batch {
    cell *cells[BATCH];
    uint32_t keys[BATCH];
    uint32_t count;
} batch;

/* Here is the race: since a pixel's test, another CPU may have written a nearer fragment. */
static void write_batch(batch *passed)
{
    for (uint32_t i = 0; i < passed->count; i++) {
        uint32_t key = passed->keys[i];
        atomic_store_explicit(&passed->cells[i]->key, key, memory_order_relaxed);
        atomic_store_explicit(&passed->cells[i]->color, key & NUMBER_MASK, memory_order_relaxed);
    }
    passed->count = 0;
}

static void test_fragment(batch *passed, cell *pixel, uint32_t key)
{
    if (key >= atomic_load_explicit(&pixel->key, memory_order_relaxed))
        return;
    passed->cells[passed->count] = pixel;
    passed->keys[passed->count++] = key;
    if (passed->count == BATCH)
        write_batch(passed);
}

static void draw_triangle(cell *cells, uint32_t index, tsr_rect clip)
{
    const triangle *shape = &triangles[index];
    tsr_rect area = tsr_rect_intersect(shape->box, clip);
    batch passed;
    passed.count = 0;

    for (int32_t y = area.y; y < area.y + area.height; y++) {
        int64_t first = area.x, end = area.x + area.width;
        for (const plane *edge = shape->edges; edge < shape->edges + 3; edge++) {
            int64_t inside = plane_at(*edge, 0, y);
            if (edge->a > 0)
                first = MAX(first, (edge->a - 1 - inside) / edge->a);
            else if (inside < 0)
                end = 0;
            else if (edge->a < 0)
                end = MIN(end, inside / -edge->a + 1);
        }
        for (int64_t x = first; x < end; x++)
            test_fragment(&passed, &cells[y * scene.width + x], key_at(index, x, y));
    }
    write_batch(&passed);
}

/* ---- What is right: one job owns a row of tiles ---- */

static void draw_owned_row(void *argument, uint32_t row)
{
    (void)argument;
    uint32_t top = row * tile_size, bottom = MIN(top + tile_size, scene.height);
    for (uint32_t i = top * scene.width; i < bottom * scene.width; i++) {
        atomic_init(&owned[i].key, UNSAFE_EMPTY);
        atomic_init(&owned[i].color, 0);
        atomic_init(&shared[i].key, UNSAFE_EMPTY);
        atomic_init(&shared[i].color, 0);
    }
    for (uint32_t i = 0; i < scene.triangle_count; i++)
        draw_triangle(owned, i, (tsr_rect){0, top, scene.width, tile_size});
}

/* ---- The unsafe way: a job for each entry ---- */

static void entry_job(void *argument, uint32_t cpu)
{
    (void)cpu;
    const entry *work = argument;
    if (!scene.defects[DEFECT_RACE])
        lock_acquire(&tile_locks[work->tile]);
    draw_triangle(shared, work->triangle,
                  (tsr_rect){work->tile % GRID * tile_size, work->tile / GRID * tile_size,
                             tile_size, tile_size});
    if (!scene.defects[DEFECT_RACE])
        lock_release(&tile_locks[work->tile]);
}

static void lose(unsafe_counts *counts, entry work, defect cause)
{
    fates[work.triangle][work.tile] = cause;
    counts->lost[cause]++;
}

static void drain_bins(unsafe_counts *counts, uint32_t filled)
{
    job_group group = {0};
    for (entry *work = bins; work < bins + filled; work++) {
        if (!scene.defects[DEFECT_DROPS])
            job_submit(&group, entry_job, work);
        else if (!job_try_submit(&group, entry_job, work))
            lose(counts, *work, DEFECT_DROPS);
    }
    job_wait(&group); /* It cannot wait for jobs that never got in. */
}

static void add_entry(unsafe_counts *counts, uint32_t *filled, entry work)
{
    counts->entries++;
    fates[work.triangle][work.tile] = DEFECT_NONE;
    if (*filled == UNSAFE_BIN_CAPACITY && !scene.defects[DEFECT_OVERFLOW]) {
        drain_bins(counts, *filled);
        *filled = 0;
    }
    if (*filled < UNSAFE_BIN_CAPACITY)
        bins[(*filled)++] = work;
    else
        lose(counts, work, DEFECT_OVERFLOW);
}

unsafe_counts unsafe_draw(const unsafe_scene *next)
{
    scene = *next;
    tile_size = MAX(scene.tile_size, (MAX(scene.width, scene.height) + GRID - 1) / GRID);
    for (uint32_t i = 0; i < scene.triangle_count; i++)
        triangles[i] = set_up(&scene.corners[3 * i]);
    job_parallel_for(draw_owned_row, NULL, (scene.height + tile_size - 1) / tile_size);

    unsafe_counts counts = {0};
    uint32_t filled = 0;
    for (uint32_t i = 0; i < scene.triangle_count; i++) {
        tsr_rect box = triangles[i].box;
        uint32_t right = box.x + box.width, bottom = box.y + box.height;
        for (uint32_t y = box.y / tile_size; box.width && y * tile_size < bottom; y++)
            for (uint32_t x = box.x / tile_size; x * tile_size < right; x++)
                add_entry(&counts, &filled, (entry){i, y * GRID + x});
    }
    drain_bins(&counts, filled);
    return counts;
}

tsr_rect unsafe_bounds(uint32_t index)
{
    return triangles[index].box;
}

uint32_t unsafe_key(uint32_t index, int32_t x, int32_t y)
{
    const triangle *shape = &triangles[index];
    bool covered = tsr_rect_intersect(shape->box, (tsr_rect){x, y, 1, 1}).width > 0;
    for (const plane *line = shape->edges; line < shape->edges + 3; line++)
        covered = covered && plane_at(*line, x, y) >= 0;
    return covered ? key_at(index, x, y) : UNSAFE_EMPTY;
}

unsafe_pixel unsafe_inspect(uint32_t x, uint32_t y)
{
    const cell *got = &shared[y * scene.width + x], *wanted = &owned[y * scene.width + x];
    unsafe_pixel pixel = {got->color, wanted->color, DEFECT_NONE};
    if (pixel.shown == pixel.correct && got->key == wanted->key)
        return pixel;

    /* If the nearest triangle's job did run, only a race can have undone its work. */
    defect fate = fates[pixel.correct - 1][y / tile_size * GRID + x / tile_size];
    pixel.cause = fate == DEFECT_NONE ? DEFECT_RACE : fate;
    return pixel;
}
