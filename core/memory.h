/* Memory for the life of the program: zeroed, aligned to 64 bytes, never freed. Boot CPU only. */
#ifndef CORE_MEMORY_H
#define CORE_MEMORY_H

#include <stddef.h>

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)

/* Returns NULL if there is not enough. */
void *memory_try_allocate(size_t size);

/* If there is not enough, fails with a message that says what is needed and what there is. */
void *memory_allocate(size_t size);

/* So that the message can give a total: `size` more bytes will be wanted later, or right now. */
void memory_expect(size_t size);
void memory_require(size_t size);

/* The bytes taken from the platform so far. */
size_t memory_used(void);

#endif
