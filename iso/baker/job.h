/* What a bake is asked to do, the limits that it keeps to, and what it gives back. */
#ifndef BAKER_JOB_H
#define BAKER_JOB_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define BAKE_MAX_TRIANGLES 50000000u        /* Stored: a mesh counts once. */
#define BAKE_MAX_DRAWN_TRIANGLES 500000000u /* Instances counted. */
#define BAKE_MAX_INSTANCES 1000000u
#define BAKE_MAX_NODE_DEPTH 1000u
#define BAKE_MAX_EXTENT 1e15       /* A camera squares distances, in floats. */
#define BAKE_MAX_BYTES 0xffffffffu /* Multiboot2 gives a module's address in 32 bits. */

typedef enum bake_up {
    BAKE_UP_FROM_FILE,
    BAKE_UP_Y,
    BAKE_UP_Z,
} bake_up;

typedef enum bake_sides {
    BAKE_SIDES_FROM_FILE,
    BAKE_SINGLE_SIDED,
    BAKE_DOUBLE_SIDED,
} bake_sides;

typedef struct bake_options {
    const char *model, *out;
    bake_up up;
    bake_sides sides;
    uint32_t max_texture; /* The longest side that is kept. 0: any. */
    FILE *progress;       /* Gets a line every few seconds during long work. NULL: none. */
} bake_options;

typedef struct bake_summary {
    uint64_t triangles, lines, points; /* Instances counted. */
    uint32_t materials, textures, animations;
    uint64_t bytes, texture_bytes;
    uint32_t longest_side; /* Of any texture. */
    uint32_t memory_mib;   /* For a virtual machine that draws the model. */
    bool suggest_pbr;
} bake_summary;

/* Texts are single lines that do not name the model. */
typedef struct bake_result {
    bake_summary summary;
    char error[1024];
    bool lacks_library; /* The error would go once a package is installed. */
    char warning[2048]; /* What was left out or corrected. Empty: nothing. */
} bake_result;

#endif
