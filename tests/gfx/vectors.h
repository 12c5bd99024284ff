/* Every operation of simd.h and vmath.h as a loop over arrays, compiled once for each width. */
#ifndef TESTS_GFX_VECTORS_H
#define TESTS_GFX_VECTORS_H

#include <stdbool.h>
#include <stdint.h>

#define VECTOR_VALUES 4096

typedef union word {
    float f;
    int32_t i;
} word;

typedef struct operands {
    word a[VECTOR_VALUES], b[VECTOR_VALUES], c[VECTOR_VALUES], d[VECTOR_VALUES];
} operands;

typedef struct vector_operation {
    const char *name; /* NULL ends the list. */
    bool gives_floats;
    void (*run)(const operands *in, word *out);
} vector_operation;

extern const vector_operation operations_scalar[], operations_sse2[], operations_avx2[],
    operations_avx512[];

#endif
