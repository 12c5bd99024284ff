#include "staging.h"

#include <xmmintrin.h>

void tgl_start_varying(tgl_staging *staging, uint32_t attribute, float4 old)
{
    for (uint32_t i = 0; i < staging->count; i++)
        staging->staged->values[attribute][i] = old;
    staging->varying |= 1U << attribute;
}

void tgl_drain(tgl_staging *staging, tgl_consumer *consume)
{
    if (staging->count)
        consume(staging);
    staging->count = staging->run_count = staging->varying = 0;
}

void tgl_begin_run(tgl_staging *staging, GLenum mode, tgl_consumer *consume)
{
    tgl_run *runs = staging->staged->runs;
    if (staging->run_count == STAGED_RUNS ||
        (staging->run_count && primitive_of(runs[0].mode) != primitive_of(mode)))
        tgl_drain(staging, consume);
    runs[staging->run_count++] = (tgl_run){.mode = mode, .first = staging->count};
    staging->limit = STAGED_VERTICES;
}

void tgl_end_run(tgl_staging *staging)
{
    tgl_run *run = &staging->staged->runs[staging->run_count - 1];
    run->count = staging->count - run->first;
    staging->limit = 0;
}

/* The next run starts with the vertices that its first primitive shares with this one's last. */
void tgl_split_run(tgl_staging *staging, tgl_consumer *consume)
{
    /* By mode: the vertices that it takes to make progress, and those that are then used again. */
    static const uint8_t steps[] = {1, 2, 1, 1, 3, 2, 1, 4, 2, 1},
                         overlaps[] = {0, 0, 2, 1, 0, 2, 2, 0, 2, 2};
    tgl_staged *staged = staging->staged;
    tgl_end_run(staging);
    tgl_run *run = &staged->runs[staging->run_count - 1];
    const uint32_t spare = run->count % steps[run->mode],
                   kept = MIN(overlaps[run->mode] + spare, run->count);
    const bool has_hub =
        run->mode == GL_LINE_LOOP || run->mode == GL_TRIANGLE_FAN || run->mode == GL_POLYGON;
    run->count -= spare;
    run->pauses = true;
    const tgl_run next = {.mode = run->mode, .resumes = run->resumes || primitives_in(run)};

    consume(staging);
    FOR_EACH_BIT(attribute, staging->varying | 1 << POSITION) {
        for (uint32_t i = 0; i < kept; i++)
            staged->values[attribute][i] =
                staged
                    ->values[attribute][has_hub && i == 0 ? run->first : staging->count - kept + i];
    }
    staged->runs[0] = next;
    *staging = (tgl_staging){kept, STAGED_VERTICES, staging->varying, 1, staged};
}

/* Leaves out the last components, as far as they all have their defaults. */
static uint32_t components_used(const float4 *values, uint32_t count)
{
    __m128 differs = _mm_setzero_ps();
    for (uint32_t i = 0; i < count; i++)
        differs = _mm_or_ps(differs, _mm_cmpneq_ps((__m128)values[i], (__m128)DEFAULT_COMPONENTS));
    return 32 - (uint32_t)__builtin_clz((uint32_t)_mm_movemask_ps(differs) | 2);
}

void tgl_describe_staging(const tgl_staging *staging, uint32_t wanted, tgl_source *source)
{
    source->attributes = (staging->varying & wanted) | 1 << POSITION;
    FOR_EACH_BIT(attribute, source->attributes) {
        const float4 *values = staging->staged->values[attribute];
        const uint32_t size = attribute == NORMAL ? 3 : components_used(values, staging->count);
        source->arrays[attribute] =
            (tgl_array){(const char *)values, sizeof *values, GL_FLOAT, size, 1, SIZE_MAX};
    }
    source->indices = NULL;
    source->runs = staging->staged->runs;
    source->run_count = staging->run_count;
}
