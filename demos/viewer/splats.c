/*
 * Each point goes to one cell, which keeps the least word of depth and colour. So the order of the
 * work changes nothing. A pixel then takes the least of a square of cells.
 */
#include "demos/viewer/splats.h"

#include "core/jobs.h"

#define EMPTY UINT64_MAX
#define BAND_ROWS 16
#define RUN 128 /* Pixels that are resolved at once. */
#define LARGEST_SIDE 64

typedef float floats __attribute__((vector_size(16), aligned(4)));
typedef int32_t integers __attribute__((vector_size(16)));
#define LANES 4

static uint64_t *cells;
static float *depths;
static uint32_t side;

typedef struct canvas {
    const tsr_draw *draws;
    const tsr_pass *pass;
    uint32_t columns, rows; /* Of cells. */
    tsr_mat4 world_to_cells;
} canvas;

void splats_set_up(const tsr_surface *largest, uint32_t point_side)
{
    side = MIN(point_side, LARGEST_SIDE);
    cells = memory_allocate(sizeof *cells * (largest->width + side) * (largest->height + side));
    depths = memory_allocate(sizeof *depths * largest->width * largest->height);
}

bool splats_can_draw(const tsr_draw *draw)
{
    return draw->primitive == TSR_PRIMITIVE_POINTS && !draw->material->texture &&
           draw->material->alpha_mode == TSR_ALPHA_OPAQUE;
}

static void clear_band(void *argument, uint32_t band)
{
    const canvas *picture = argument;
    const size_t first = (size_t)band * BAND_ROWS, rows = MIN(BAND_ROWS, picture->rows - first);
    __builtin_memset(cells + first * picture->columns, 0xff,
                     rows * picture->columns * sizeof *cells);
}

/* ---- Points ---- */

/* A model's meshes keep each component in an array of its own. */
static const float *component(const tsr_attribute *attribute, size_t index)
{
    return (const float *)attribute->data + index * attribute->component_stride / sizeof(float);
}

/* As `lit` shades it. `sun` is in the mesh's space, or NULL for no light. */
static uint32_t color_of(const tsr_draw *draw, const tsr_vec3 *sun, size_t point)
{
    const tsr_mesh *mesh = draw->mesh;
    float light = 1;
    if (sun) {
        const tsr_vec3 normal = {component(&mesh->normals, 0)[point],
                                 component(&mesh->normals, 1)[point],
                                 component(&mesh->normals, 2)[point]};
        const float cosine = tsr_vec3_dot(tsr_vec3_normalize(normal), *sun);
        light = 0.65f + 0.35f * (cosine > -1 ? MIN(cosine, 1) : -1);
    }
    const uint32_t own = mesh->colors.data ? ((const uint32_t *)mesh->colors.data)[point] : ~0u;
    const tsr_color *tint = draw->material->base_color;
    return (uint32_t)((float)(own >> 16 & 0xff) * tint->r * light + 0.5f) << 16 |
           (uint32_t)((float)(own >> 8 & 0xff) * tint->g * light + 0.5f) << 8 |
           (uint32_t)((float)(own & 0xff) * tint->b * light + 0.5f);
}

static void keep_least(uint64_t *cell, uint64_t word)
{
    uint64_t held = __atomic_load_n(cell, __ATOMIC_RELAXED);
    while (word < held && !__atomic_compare_exchange_n(cell, &held, word, true, __ATOMIC_RELAXED,
                                                       __ATOMIC_RELAXED))
        continue;
}

static floats row_times(const tsr_mat4 *matrix, size_t row, floats x, floats y, floats z)
{
    const float *m = matrix->m + row;
    return (m[0] * x + m[4] * y) + (m[8] * z + m[12]);
}

/* Whether all the corners of a box lie beyond one side of the view. */
static bool is_out_of_view(const canvas *picture, const tsr_mat4 *to_cells, tsr_bounds box)
{
    const floats x = {box.min.x, box.max.x, box.min.x, box.max.x};
    const floats y = {box.min.y, box.min.y, box.max.y, box.max.y};
    const float ends[3] = {(float)picture->columns, (float)picture->rows, 1};
    uint32_t beyond = ~0u;
    for (size_t face = 0; face < 2; face++) {
        const floats z = (floats){0} + (face ? box.max.z : box.min.z);
        const floats w = row_times(to_cells, 3, x, y, z);
        for (size_t axis = 0; axis < 3; axis++) {
            const floats at = row_times(to_cells, axis, x, y, z);
            for (size_t i = 0; i < LANES; i++)
                beyond &= ~((at[i] >= 0) << axis | (at[i] <= ends[axis] * w[i]) << (3 + axis));
        }
    }
    return beyond & 0x3f;
}

/* The arrays are padded, so the last vector may be read whole. */
static void splat_instance(const canvas *picture, const tsr_draw *draw, tsr_mat4 to_cells,
                           const tsr_vec3 *sun)
{
    const tsr_attribute *positions = &draw->mesh->positions;
    const float *xs = component(positions, 0), *ys = component(positions, 1),
                *zs = component(positions, 2);
    const size_t count = draw->mesh->vertex_count, columns = picture->columns;
    const float right = (float)columns, bottom = (float)picture->rows;
    for (size_t first = 0; first < count; first += LANES) {
        const floats x = *(const floats *)(xs + first), y = *(const floats *)(ys + first),
                     z = *(const floats *)(zs + first);
        const floats scale = 1 / row_times(&to_cells, 3, x, y, z);
        const floats across = row_times(&to_cells, 0, x, y, z) * scale;
        const floats down = row_times(&to_cells, 1, x, y, z) * scale;
        const floats depth = row_times(&to_cells, 2, x, y, z) * scale;
        const integers seen = (scale > 0) & (across >= 0) & (across < right) & (down >= 0) &
                              (down < bottom) & (depth > 0) & (depth < 1);
        for (size_t i = 0; i < LANES && first + i < count; i++) {
            if (!seen[i])
                continue;
            uint64_t *cell = &cells[(size_t)(int32_t)down[i] * columns + (int32_t)across[i]];
            const uint64_t word = (uint64_t)((integers)depth)[i] << 32;
            if (word <= __atomic_load_n(cell, __ATOMIC_RELAXED))
                keep_least(cell, word | color_of(draw, sun, first + i));
        }
    }
}

static void splat_draw(void *argument, uint32_t index)
{
    const canvas *picture = argument;
    const tsr_draw *draw = &picture->draws[index];
    const bool is_lit = draw->mesh->normals.data && picture->pass->shading != tsr_shading_unlit;
    for (uint32_t i = 0; i < *draw->instances; i++) {
        const tsr_mat4 to_cells = tsr_mat4_multiply(picture->world_to_cells, draw->transforms[i]);
        if (is_out_of_view(picture, &to_cells, draw->mesh->bounds))
            continue;
        tsr_mat4 to_mesh = tsr_mat4_inverse(draw->transforms[i]);
        to_mesh.m[12] = to_mesh.m[13] = to_mesh.m[14] = 0;
        const tsr_vec3 sun = tsr_vec3_normalize(tsr_mat4_point(to_mesh, tsr_lit_sun()));
        splat_instance(picture, draw, to_cells, is_lit ? &sun : NULL);
    }
}

/* ---- Pixels ---- */

static void resolve_run(const canvas *picture, uint32_t x, uint32_t y, size_t count)
{
    const tsr_pass *pass = picture->pass;
    const uint64_t *row = cells + (size_t)y * picture->columns + x;
    const size_t size = side, reach = count + size - 1;
    uint64_t least[RUN + LARGEST_SIDE];
    __builtin_memcpy(least, row, reach * sizeof *least);
    for (size_t below = 1; below < size; below++) {
        row += picture->columns;
        for (size_t i = 0; i < reach; i++)
            least[i] = MIN(least[i], row[i]);
    }
    for (size_t beside = 1; beside < size; beside++) {
        for (size_t i = 0; i < reach - beside; i++)
            least[i] = MIN(least[i], least[i + 1]);
    }

    uint32_t *colors = tsr_surface_at(&pass->color, x, y);
    const uint32_t background = pass->clear_color;
    for (size_t i = 0; i < count; i++)
        colors[i] = least[i] == EMPTY ? background : 0xff000000 | (uint32_t)least[i];
    for (size_t i = 0; pass->load_depth && i < count; i++) {
        const uint32_t one = 0x3f800000, bits = MIN((uint32_t)(least[i] >> 32), one);
        __builtin_memcpy(&depths[(size_t)y * pass->color.width + x + i], &bits, sizeof bits);
    }
}

static void resolve_band(void *argument, uint32_t band)
{
    const canvas *picture = argument;
    const tsr_surface *target = &picture->pass->color;
    for (uint32_t y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, target->height); y++) {
        for (uint32_t x = 0; x < target->width; x += RUN)
            resolve_run(picture, x, y, MIN(RUN, target->width - x));
    }
}

void splats_draw(const tsr_draw *draws, uint32_t count, tsr_pass *pass)
{
    const uint32_t width = pass->color.width, height = pass->color.height;
    pass->load_color = true;
    pass->load_depth = pass->draw_count;
    if (pass->load_depth)
        pass->depth = (tsr_depth_surface){depths, width, height};
    else
        pass->samples = 1;

    /* A point's cell is the last pixel whose centre its square covers. */
    canvas picture = {draws, pass, .columns = width + side - 1, .rows = height + side - 1};
    const tsr_vec3 scale = {0.5f * (float)width, -0.5f * (float)height, 0.5f};
    const tsr_vec3 middle = {0.5f * (float)picture.columns, 0.5f * (float)picture.rows, 0.5f};
    picture.world_to_cells =
        tsr_mat4_multiply(tsr_mat4_multiply(tsr_mat4_translation(middle), tsr_mat4_scaling(scale)),
                          pass->view_projection);

    const uint32_t bands = (picture.rows + BAND_ROWS - 1) / BAND_ROWS;
    job_parallel_for(clear_band, &picture, bands);
    job_parallel_for(splat_draw, &picture, count);
    job_parallel_for(resolve_band, &picture, bands);
}
