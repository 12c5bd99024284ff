/* A fuzz target. libFuzzer drives it with clang, and seeded.c with any compiler. */
#ifndef TESTS_ARCH_FUZZ_TARGET_H
#define TESTS_ARCH_FUZZ_TARGET_H

#include "tests/arch/firmware.h"

#undef NDEBUG
#include <assert.h>

/* Parses any bytes, and asserts what the kernel relies on afterwards. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A good input to start from. */
void fuzz_sample(blob *out);

#endif
