/* Sorts lamps into tiles, by which of the planes between the tiles each one's reach crosses. */
#include <tessera/effects.h>

typedef struct tsr_binned_lamp binned_lamp;

static tsr_lamp_bins empty_bins(const tsr_pass *pass, uint32_t lamp_count)
{
    return (tsr_lamp_bins){
        .columns = (pass->color.width + TSR_LAMP_TILE - 1) / TSR_LAMP_TILE,
        .rows = (pass->color.height + TSR_LAMP_TILE - 1) / TSR_LAMP_TILE,
        .words = lamp_count / 32 + 1,
    };
}

size_t tsr_lamp_bins_size(const tsr_pass *pass, uint32_t lamp_count)
{
    const tsr_lamp_bins bins = empty_bins(pass, lamp_count);
    return lamp_count * sizeof(binned_lamp) +
           sizeof(uint32_t) * bins.columns * bins.rows * bins.words;
}

/* The cone's factor is the cosine times a scale, plus an offset, clamped: 1 everywhere without one.
 */
static binned_lamp prepare(const tsr_lamp *lamp)
{
    binned_lamp ready = {
        lamp->position,      lamp->light, lamp->direction, lamp->range * lamp->range, 0, 1,
        lamp->inverse_square};
    if (lamp->outer_angle > 0) {
        const float outer = tsr_cos(lamp->outer_angle), width = tsr_cos(lamp->inner_angle) - outer;
        ready.cone_scale = 1 / (width > 0.001f ? width : 0.001f);
        ready.cone_offset = -outer * ready.cone_scale;
    }
    return ready;
}

/* One row of the camera's matrix, less `share` of the row for w: a plane through the eye. */
static float plane_distance(const tsr_mat4 *camera, size_t row, float share, tsr_vec3 point)
{
    const float *m = camera->m;
    const tsr_vec3 normal = {m[row] - share * m[3], m[row + 4] - share * m[7],
                             m[row + 8] - share * m[11]};
    return (tsr_vec3_dot(normal, point) + m[row + 12] - share * m[15]) / tsr_vec3_length(normal);
}

/* The columns of tiles (`row` 0) or their rows (1) whose two sides do not shut the lamp out. */
static void find_span(const tsr_pass *pass, const tsr_lamp *lamp, size_t row, uint32_t tiles,
                      uint32_t *first, uint32_t *end)
{
    const tsr_rect whole = {0, 0, (int32_t)pass->color.width, (int32_t)pass->color.height};
    const tsr_rect view = pass->viewport_rect ? *pass->viewport_rect : whole;
    const float start = (float)(row ? view.y : view.x),
                size = (float)(row ? view.height : view.width);
    const float sign = row ? -1.0f : 1.0f, reach = 1.01f * lamp->range;

    *first = *end = 0;
    float before = 0;
    for (uint32_t side = 0; side <= tiles; side++) {
        const float share = sign * (2 * ((float)(side * TSR_LAMP_TILE) - start) / size - 1);
        const float beyond =
            sign * plane_distance(&pass->view_projection, row, share, lamp->position);
        if (side > 0 && before > -reach && beyond < reach) {
            *first = *end ? *first : side - 1;
            *end = side;
        }
        before = beyond;
    }
}

tsr_status tsr_bin_lamps(tsr_lamp_bins *bins, void *memory, size_t size, const tsr_pass *pass,
                         const tsr_lamp *lamps, uint32_t lamp_count)
{
    if (!bins || !memory || !pass || (lamp_count && !lamps))
        return TSR_ERROR_NULL_ARGUMENT;
    if (size < tsr_lamp_bins_size(pass, lamp_count))
        return TSR_ERROR_MEMORY_TOO_SMALL;

    *bins = empty_bins(pass, lamp_count);
    binned_lamp *ready = memory;
    uint32_t *masks = (uint32_t *)(ready + lamp_count);
    __builtin_memset(masks, 0, sizeof *masks * bins->columns * bins->rows * bins->words);
    bins->lamps = ready;
    bins->masks = masks;

    for (uint32_t i = 0; i < lamp_count; i++) {
        ready[i] = prepare(&lamps[i]);
        const bool behind =
            plane_distance(&pass->view_projection, 2, -1, lamps[i].position) < -lamps[i].range;
        if (behind || !(lamps[i].range > 0))
            continue;
        uint32_t left, right, top, bottom;
        find_span(pass, &lamps[i], 0, bins->columns, &left, &right);
        find_span(pass, &lamps[i], 1, bins->rows, &top, &bottom);
        for (size_t y = top; y < bottom; y++)
            for (size_t x = left; x < right; x++)
                masks[(y * bins->columns + x) * bins->words + i / 32] |= 1U << i % 32;
    }
    return TSR_OK;
}
