/* The things that a program makes and knows by number. */
#ifndef GL_STATE_OBJECTS_H
#define GL_STATE_OBJECTS_H

#include "../shaders/uniforms.h"

/* The start of every object. */
typedef struct tgl_object {
    struct tgl_object *next; /* In its bucket. */
    GLuint name;
} tgl_object;

typedef struct tgl_table {
    tgl_object **buckets;
    uint32_t bucket_count, object_count;
    GLuint highest_name;
    size_t object_size;
    void (*empty)(tgl_object *object); /* Releases all that it owns. It may be NULL. */
} tgl_table;

/* The start of some memory that draws point into, and which therefore has to outlive their batch.
 */
typedef struct tgl_shared {
    struct tgl_shared *next; /* Once it is retired. */
    size_t size;
    uint64_t last_batch;
} tgl_shared;

/* ---- Textures ---- */

#define CUBE_FACES 6

typedef struct tgl_level {
    GLint internal_format;
    GLenum format;                /* The base one, such as GL_RGB. */
    int32_t sizes[3], borders[3]; /* The sizes leave the borders out. */
    uint32_t texels[];            /* As in tgl_sampler. */
} tgl_level;

/* All of a texture in one piece. A change makes a new one, so waiting draws still see the old. */
typedef struct tgl_packed_texture {
    tgl_shared shared;
    tgl_sampler sampler;
    uint32_t texels[];
} tgl_packed_texture;

typedef struct tgl_texture {
    tgl_object object;
    GLenum target; /* 0 until it is first bound. */
    tgl_sampling sampling;
    tgl_level *levels[CUBE_FACES][TEXTURE_LEVELS];
    tgl_packed_texture *packed; /* NULL until a draw needs it. */
} tgl_texture;

static inline size_t stored_size(const tgl_level *level, size_t axis)
{
    return (size_t)level->sizes[axis] + 2 * (size_t)level->borders[axis];
}

static inline size_t texels_in(const tgl_level *level)
{
    return stored_size(level, 0) * stored_size(level, 1) * stored_size(level, 2);
}

/* ---- The others ---- */

typedef struct tgl_list {
    tgl_object object;
    struct tgl_command *commands;
} tgl_list;

typedef struct tgl_buffer {
    tgl_object object;
    uint8_t *data;
    size_t size;
    GLenum usage, access; /* 0 until it is first bound. */
    bool is_mapped;
} tgl_buffer;

typedef struct tgl_query {
    tgl_object object;
    bool was_begun;
    uint64_t samples;
    uint32_t waiting_draws;
} tgl_query;

#endif
