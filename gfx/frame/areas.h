/* Divides a pass that is too much for the bin pool into areas that each fit it. */
#ifndef GFX_FRAME_AREAS_H
#define GFX_FRAME_AREAS_H

#include "../bin/pool.h"

#define MOST_AREAS 512

typedef struct area_list {
    uint32_t count;
    box tiles[MOST_AREAS];
} area_list;

/* A pool no larger than the tasks' private ones gains nothing over bands. */
static inline bool suits_areas(const bin_pool *pool, uint32_t tasks)
{
    return pool->capacity > (uint64_t)tasks * PRIVATE_PACKETS;
}

/*
 * Each packet that was pushed to the pool stands for `weight` of them. Returns false if the tiles
 * are better drawn as bands.
 */
bool tsr_list_areas(area_list *areas, const bin_pool *counted, uint32_t weight, uint32_t tasks);

#endif
