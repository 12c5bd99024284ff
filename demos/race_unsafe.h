/*
 * How not to rasterize in parallel: one job for each triangle in each tile, over one shared depth
 * buffer. Nothing but the race demo uses this. Its three defects are real, and are only observed.
 */
#ifndef DEMOS_RACE_UNSAFE_H
#define DEMOS_RACE_UNSAFE_H

#include <tessera/tessera.h>

#define UNSAFE_MAX_TRIANGLES 2047
#define UNSAFE_BIN_CAPACITY 4096
#define UNSAFE_EMPTY (~(uint32_t)UNSAFE_MAX_TRIANGLES)

typedef enum defect {
    DEFECT_RACE,     /* Jobs in one tile run at once. Off: they take the tile's lock. */
    DEFECT_DROPS,    /* A job that the full queue refuses is forgotten. Off: it runs on the spot. */
    DEFECT_OVERFLOW, /* Entries that find the bins full are forgotten. Off: the bins are drained. */
    DEFECT_COUNT,
    DEFECT_NONE = DEFECT_COUNT,
} defect;

typedef struct unsafe_scene {
    const tsr_vec3 *corners; /* Three for each triangle. */
    uint32_t triangle_count;
    tsr_mat4 to_clip;
    uint32_t width, height;
    uint32_t tile_size; /* At least. */
    bool defects[DEFECT_COUNT];
} unsafe_scene;

typedef struct unsafe_counts {
    uint32_t entries;            /* Pairs of a triangle and a tile. */
    uint32_t lost[DEFECT_COUNT]; /* Those that never ran. The race loses none. */
} unsafe_counts;

typedef struct unsafe_pixel {
    uint32_t shown, correct; /* A triangle's number + 1, or 0 for the background. */
    defect cause;            /* Why the pixel or its depth is wrong. */
} unsafe_pixel;

/* Takes the memory for pictures up to this size. */
void unsafe_setup(uint32_t width, uint32_t height);

/* Draws the scene unsafely, and again with one owner for each pixel, to know what is right. */
unsafe_counts unsafe_draw(const unsafe_scene *next);

/* The pixels that a triangle of the latest picture may cover. */
tsr_rect unsafe_bounds(uint32_t index);

/* Its key at a pixel, which is less for a nearer fragment, or UNSAFE_EMPTY if it is not there. */
uint32_t unsafe_key(uint32_t index, int32_t x, int32_t y);

/* Any CPU: what became of a pixel in the latest picture. */
unsafe_pixel unsafe_inspect(uint32_t x, uint32_t y);

#endif
