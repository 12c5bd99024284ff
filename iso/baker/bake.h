/* Turns a model file into a .tsm file. docs/models.md says what is read, and how. */
#ifndef BAKER_BAKE_H
#define BAKER_BAKE_H

#include "job.h"

/* Bakes in a child process, so call it before starting threads. A failure leaves `out` alone. */
bool bake(const bake_options *options, bake_result *result);

/* Whether `out` leads to the model's own file. `bake` refuses that. */
bool bake_would_replace_model(const bake_options *options);

/* Validates a baked file as the kernel does. */
bool bake_check(const char *path, bake_result *result);

#endif
