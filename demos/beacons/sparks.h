/* Glowing particles. Nothing in the rules depends on them. */
#ifndef BEACONS_SPARKS_H
#define BEACONS_SPARKS_H

#include "vectors.h"

#define MOST_SPARKS 2000

typedef struct spark {
    tsr_vec3 position, velocity;
    float lift; /* Upward acceleration. */
    float size, life, age;
    uint32_t color;
} spark;

typedef struct sparks {
    spark all[MOST_SPARKS];
    uint32_t count;
    uint32_t random;
} sparks;

/* Adds copies of `pattern`, each with up to `scatter` more speed in some direction. */
void sparks_emit(sparks *cloud, spark pattern, int count, float scatter);

void sparks_step(sparks *cloud, float seconds);

#endif
