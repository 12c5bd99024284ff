/*
 * Collects vertices that come one at a time. Only the attributes that have changed since the first
 * are stored with each. The runs of many glBegin calls pile up here and become one mesh.
 */
#ifndef GL_MESHES_STAGING_H
#define GL_MESHES_STAGING_H

#include "source.h"

#define STAGED_VERTICES 3072
#define STAGED_RUNS 1024

typedef struct tgl_staged {
    /* The spare ones keep a vertex's attributes out of each other's cache sets. */
    float4 values[ATTRIBUTES][STAGED_VERTICES + 12];
    tgl_run runs[STAGED_RUNS];
} tgl_staged;

/* Draws or stores all of a staging's runs. The attributes that do not vary are the current ones. */
typedef void tgl_consumer(tgl_staging *staging);

static inline bool is_in_run(const tgl_staging *staging)
{
    return staging->limit;
}

/* There must be room, as `count` below `limit` says. */
ALWAYS_INLINE void stage_vertex(tgl_staging *staging, const float4 *current, float4 position)
{
    tgl_staged *staged = staging->staged;
    const uint32_t index = staging->count++;
    FOR_EACH_BIT(attribute, staging->varying)
        staged->values[attribute][index] = current[attribute];
    staged->values[POSITION][index] = position;
}

/* Starts to store an attribute. The vertices so far all had the value `old`. */
void tgl_start_varying(tgl_staging *staging, uint32_t attribute, float4 old);

/* These may hand what is staged to the consumer, to make room. */
void tgl_begin_run(tgl_staging *staging, GLenum mode, tgl_consumer *consume);
void tgl_split_run(tgl_staging *staging, tgl_consumer *consume);

void tgl_end_run(tgl_staging *staging);

/* Outside a run: hands over all that there is. */
void tgl_drain(tgl_staging *staging, tgl_consumer *consume);

/* A source of those of its attributes that are `wanted`. */
void tgl_describe_staging(const tgl_staging *staging, uint32_t wanted, tgl_source *source);

#endif
